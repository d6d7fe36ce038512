import { useVirtualizer } from "@tanstack/react-virtual";
import { useMemo, useRef, useState, type CSSProperties, type PointerEvent } from "react";
import { canEdit } from "../api/identity";
import type { View } from "../api/operations";
import { Icon } from "../ui/Icon";
import { Pill } from "../ui/Notice";
import { useIsNarrow } from "../ui/route";
import { grouped, type Grouped } from "./arranging";
import { hiddenIn, type Column } from "./columns";
import type { Job } from "./model";
import { TableRow } from "./TableRow";
import { useStates } from "./useStates";

export type Move = (job: Job, others: Job[], index: number) => void;

interface Props {
  jobs: Job[];
  columns: Column[];
  view: View;
  change: (view: View) => void;
  move: Move;
}

const ON_A_PHONE = ["position", "company", "status", "score", "progress"];

export function Table({ jobs, columns, view, change, move }: Props) {
  const scroller = useRef<HTMLDivElement>(null);
  const isNarrow = useIsNarrow();
  const [dragged, setDragged] = useState<Job | null>(null);
  const shown = useMemo(() => {
    const hidden = hiddenIn(view, columns);
    return columns.filter(({ id }) => (isNarrow ? ON_A_PHONE.includes(id) : id === "position" || !hidden.includes(id)));
  }, [columns, view, isNarrow]);
  const lines = useMemo(
    () =>
      grouped(jobs, view).flatMap((group): { group: Grouped; job?: Job }[] => [
        ...(group.label ? [{ group }] : []),
        ...group.jobs.map((job) => ({ group, job })),
      ]),
    [jobs, view],
  );
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => (isNarrow ? 104 : 42),
    overscan: 6,
  });
  const items = list.getVirtualItems();
  const states = useStates(items.flatMap(({ index }) => lines[index]?.job?.tracker_path ?? []));
  const widths = shown.map(({ id, width }) => `${view.widths[id] ?? width}px`);
  const canOrder = canEdit && !view.sort;

  return (
    <div className="table-scroller" ref={scroller}>
      <div
        role="table"
        aria-label="Jobs"
        aria-rowcount={lines.length + 1}
        className="table"
        style={{ "--columns": `minmax(${widths[0]}, 1fr) ${widths.slice(1).join(" ")}` } as CSSProperties}
      >
        <div role="row" className="line head" aria-rowindex={1}>
          {shown.map((column) => (
            <Heading key={column.id} column={column} view={view} change={change} />
          ))}
        </div>
        <div role="rowgroup" className="lines" style={{ height: list.getTotalSize() }} key={String(isNarrow)}>
          {items.map(({ index, start }) => {
            const { group, job } = lines[index] ?? {};
            const place = { role: "row", "aria-rowindex": index + 2, "data-index": index, ref: list.measureElement };
            const style = { transform: `translateY(${start}px)` };
            if (!group) return null;
            const put = (one: Job, at: number) =>
              move(
                one,
                group.jobs.filter((other) => other.key !== one.key),
                at,
              );
            const isAmong = !!dragged && group.jobs.some((other) => other.key === dragged.key);
            return job ? (
              <div
                key={job.tracker_path}
                {...place}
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
              <div key={`group ${index}`} {...place} style={style} className="line group">
                <div role="rowheader">
                  <Pill tone={group.tone}>{group.label}</Pill> <span className="muted">{group.jobs.length}</span>
                </div>
              </div>
            );
          })}
        </div>
      </div>
      {!jobs.length && <p className="empty">No job fits the search and the filters.</p>}
    </div>
  );
}

function Heading({ column, view, change }: Pick<Props, "view" | "change"> & { column: Column }) {
  const isSorted = view.sort === column.id;
  const startsDown = column.type === "number" || column.id === "salary";

  function sort() {
    if (isSorted && view.descending !== startsDown) change({ ...view, sort: null, descending: false });
    else change({ ...view, sort: column.id, descending: isSorted ? !startsDown : startsDown });
  }
  function resize(event: PointerEvent<HTMLElement>) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const width = event.clientX - (event.currentTarget.parentElement?.getBoundingClientRect().left ?? 0);
    change({ ...view, widths: { ...view.widths, [column.id]: Math.round(Math.min(1000, Math.max(60, width))) } });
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
        onPointerMove={resize}
      />
    </div>
  );
}
