import { useDeferredValue, useMemo, useState } from "react";
import type { ReplyOf } from "../api/client";
import { AddJob } from "../adding/AddJob";
import { Watching } from "../adding/Watching";
import { canEdit } from "../api/identity";
import type { View } from "../api/operations";
import { outbox, send } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import { Welcome } from "../profile/Welcome";
import { useStillWhileDragging } from "../ui/dragging";
import { Icon } from "../ui/Icon";
import { Loading, Warnings } from "../ui/Notice";
import { useTitle } from "../ui/route";
import { counted } from "../ui/words";
import { arranged, inManualOrder, orderAfterMove, searched } from "./arranging";
import { ORIGINS } from "./Cell";
import { useColumns } from "./columns";
import { Kanban } from "./Kanban";
import { useJobs, useStatuses } from "./model";
import { FollowUps, Funnel } from "./Overview";
import { Table, type Move } from "./Table";
import { Toolbar } from "./views/Toolbar";
import { useSettled } from "./useStates";

const PLAIN: View = {
  name: "All jobs",
  layout: "table",
  filters: [],
  groups: [],
  sort: null,
  descending: false,
  hidden: null,
  widths: {},
};
const NO_VIEWS: ReplyOf<"list_views"> = {
  views: { all: PLAIN },
  built_in: ["all"],
  active_view: "all",
  columns: {},
  order: [],
};

function useViews() {
  const [{ data = NO_VIEWS, error, isPending }, edits] = [useRead("list_views", {}), useStore(outbox)];
  const views = useMemo(
    () =>
      edits.reduce((now, { name, request }) => {
        if (name !== "set_view") return now;
        const saved = request.id && request.view ? { [request.id]: request.view as View } : {};
        return { ...now, order: request.order ?? now.order, views: { ...now.views, ...saved } };
      }, data),
    [data, edits],
  );
  return { views, error, isPending };
}

/** The server also looks in descriptions and notes. Its hits for only some of the words are left out. */
function useTextHits(query: string): Set<string> {
  const settled = useSettled(query.trim(), 200);
  const { data } = useRead("search_jobs", { query: settled, limit: 100 }, { when: /[\p{L}\d]/u.test(settled) });
  return useMemo(() => new Set(data?.has_all_words ? data.jobs.map((job) => job.tracker_path) : []), [data]);
}

export function JobsPage({ viewId }: { viewId: string | null }) {
  useTitle("Jobs");
  const { jobs, table, scored } = useJobs();
  const { views, error, isPending } = useViews();
  const [columns, statuses] = [useColumns(), useStatuses()];
  const [isWatching, setWatching] = useState(false);
  const [isAdding, setAdding] = useState(false);
  const [query, search] = useState("");
  const [unsaved, setUnsaved] = useState<Record<string, View | null>>({});
  const id = useStillWhileDragging(viewId && Object.hasOwn(views.views, viewId) ? viewId : views.active_view);
  const view = unsaved[id] ?? views.views[id] ?? PLAIN;
  const [words, hits] = [useDeferredValue(query), useTextHits(query)];
  const ordered = useMemo(() => inManualOrder(jobs, views.order), [jobs, views.order]);
  const shown = useMemo(
    () =>
      arranged(
        searched(ordered, words, hits),
        view,
        statuses.map((status) => status.name),
      ),
    [ordered, words, hits, view, statuses],
  );

  const change = (changed: View | null) => setUnsaved({ ...unsaved, [id]: changed });
  const move: Move = (job, others, index) => {
    const order = orderAfterMove(ordered, views.order, job, others, index);
    if (order) void send("set_view", { order });
  };

  return (
    <div className="page full">
      <header className="row">
        <h1 className="grow">Jobs</h1>
        {canEdit && (
          <span className="row">
            <button onClick={() => setWatching(true)}>Watched employers</button>
            <button className="primary" onClick={() => setAdding(true)}>
              <Icon name="add" /> Add a job
            </button>
          </span>
        )}
      </header>
      <Warnings of={[table.error, error?.message]} tone="bad" />
      <Warnings of={table.warnings.slice(0, 3)} />
      {!table.isLoaded && !table.error && <Loading />}
      {table.isComplete && jobs.length < 3 && <Welcome job={jobs[0]} addJob={() => setAdding(true)} />}
      {jobs.length > 0 && !isPending && (
        <>
          <div className="overview">
            <Funnel jobs={jobs} />
            <FollowUps when={table.isComplete} />
          </div>
          <Toolbar {...{ views, id, view, change, query, search }} />
          {view.layout === "kanban" ? (
            <Kanban jobs={shown} move={view.sort ? undefined : move} />
          ) : (
            <Table jobs={shown} {...{ columns, view, change, move }} />
          )}
          <footer className="row wrap legend">
            <span className="grow" role="status">
              {shown.length < jobs.length ? `${shown.length.toLocaleString("en")} of ` : ""}
              {counted(jobs.length, "job")}
              {!table.isComplete ? ", and reading more…" : scored.isComplete || scored.error ? "" : ", being scored…"}
            </span>
            {view.layout === "table" &&
              Object.entries(ORIGINS).map(([origin, who]) => (
                <span key={origin} className="row tight for-desktop">
                  <span className="swatch" data-origin={origin} /> From {who}
                </span>
              ))}
          </footer>
        </>
      )}
      {isWatching && <Watching close={() => setWatching(false)} />}
      {isAdding && <AddJob close={() => setAdding(false)} />}
    </div>
  );
}
