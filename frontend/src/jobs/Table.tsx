import { useVirtualizer } from "@tanstack/react-virtual";
import { useMemo, useRef, useState, type CSSProperties, type PointerEvent } from "react";
import { canEdit } from "../api/identity";
import { Icon } from "../ui/Icon";
import { Pill } from "../ui/Notice";
import { useIsNarrow } from "../ui/route";
import type { Grouped } from "./arranging/filtering";
import type { Place } from "./arranging/useManualOrder";
import { useColumns, type Column } from "./columns";
import type { Job } from "./model";
import { TableRow } from "./TableRow";
import { useStates } from "./useStates";
import { NARROWEST, WIDEST } from "./views/address";
import type { View } from "./views/changes";

interface Props {
  groups: Grouped[];
  columns: Column[];
  view: View;
  change: (view: View) => void;
  place: Place;
}

/** A column whose edge is being dragged. */
interface Resized {
  id: string;
  width: number;
}

const ON_A_PHONE = ["position", "company", "status", "score", "progress"];

export function Table({ groups, columns, view, change, place }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const isNarrow = useIsNarrow();
  const [dragged, setDragged] = useState<Job | null>(null);
  const [resized, setResized] = useState<Resized | null>(null);
  const all = useColumns();
  const shown = isNarrow ? all.filter(({ id }) => ON_A_PHONE.includes(id)) : columns;
  const lines = useMemo(
    () =>
      groups.flatMap((group): { group: Grouped; job?: Job }[] => [
        ...(group.label ? [{ group }] : []),
        ...group.jobs.map((job) => ({ group, job })),
      ]),
    [groups],
  );
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => (isNarrow ? 104 : 42),
    overscan: 6,
  });
  const items = list.getVirtualItems();
  const states = useStates(items.flatMap(({ index }) => lines[index]?.job?.tracker_path ?? []));
  // Spare room goes to the first column, and to the company's until it is given a width.
  const tracks = shown.map(({ id, width }, at) => {
    const own = resized?.id === id ? resized.width : view.widths[id];
    const share = at === 0 ? 3 : id === "company" && !own ? 2 : 0;
    return share ? `minmax(${own ?? width}px, ${share}fr)` : `${own ?? width}px`;
  });
  const canOrder = canEdit && !view.sort;

  return (
    <div className="table-scroller" ref={scroller}>
      <div
        role="table"
        aria-label="Jobs"
        aria-rowcount={lines.length + 1}
        className="table"
        style={{ "--columns": tracks.join(" ") } as CSSProperties}
      >
        <div role="row" className="line head" aria-rowindex={1}>
          {shown.map((column) => (
            <Heading key={column.id} {...{ column, view, change }} resize={setResized} />
          ))}
        </div>
        <div role="rowgroup" className="lines" style={{ height: list.getTotalSize() }} key={String(isNarrow)}>
          {items.map(({ index, start }) => {
            const { group, job } = lines[index] ?? {};
            const row = { role: "row", "aria-rowindex": index + 2, "data-index": index, ref: list.measureElement };
            const style = { transform: `translateY(${start}px)` };
            if (!group) return null;
            const put = (one: Job, at: number) =>
              place(
                one,
                group.jobs.filter((other) => other.key !== one.key),
                at,
              );
            const isAmong = !!dragged && group.jobs.some((other) => other.key === dragged.key);
            return job ? (
              <div
                key={job.tracker_path}
                {...row}
                style={style}
                className={`line ${job.terminal || job.closed ? "over" : ""}`}
                onDragOver={(event) => isAmong && event.preventDefault()}
                onDrop={() => dragged && put(dragged, group.jobs.indexOf(job))}
              >
                <TableRow
                  job={job}
                  columns={shown}
                  state={states?.[job.tracker_path]}
                  drag={canOrder ? setDragged : undefined}
                  step={(by) => put(job, Math.max(0, group.jobs.indexOf(job) + by))}
                />
              </div>
            ) : (
              <div key={`group ${index}`} {...row} style={style} className="line group">
                <div role="rowheader">
                  <Pill tone={group.tone}>{group.label}</Pill> <span className="muted">{group.jobs.length}</span>
                </div>
              </div>
            );
          })}
        </div>
      </div>
      {groups.every((group) => !group.jobs.length) && <p className="empty">No job fits the search and the filters.</p>}
    </div>
  );
}

interface HeadingProps extends Pick<Props, "view" | "change"> {
  column: Column;
  resize: (resized: Resized | null) => void;
}

function Heading({ column, view, change, resize }: HeadingProps) {
  const isSorted = view.sort === column.id;
  const startsDown = ["number", "amount", "pay"].includes(column.type);

  function sort() {
    if (isSorted && view.descending !== startsDown) change({ ...view, sort: null, descending: false });
    else change({ ...view, sort: column.id, descending: isSorted ? !startsDown : startsDown });
  }

  return (
    <div role="columnheader" aria-sort={isSorted ? (view.descending ? "descending" : "ascending") : undefined}>
      {column.id === "progress" ? (
        <span className="read">{column.label}</span>
      ) : (
        <button type="button" className="value" onClick={sort}>
          <span className="cut">{column.label}</span>
          {isSorted && <Icon name={view.descending ? "down" : "up"} />}
        </button>
      )}
      <span
        className="resizer"
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) && resize({ id: column.id, width: widthAt(event) })
        }
        onPointerUp={(event) =>
          event.currentTarget.hasPointerCapture(event.pointerId) &&
          change({ ...view, widths: { ...view.widths, [column.id]: widthAt(event) } })
        }
        onLostPointerCapture={() => resize(null)}
      />
    </div>
  );
}

function widthAt(event: PointerEvent<HTMLElement>): number {
  const width = event.clientX - (event.currentTarget.parentElement?.getBoundingClientRect().left ?? 0);
  return Math.round(Math.min(WIDEST, Math.max(NARROWEST, width)));
}
