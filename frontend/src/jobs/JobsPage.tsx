import { useDeferredValue, useMemo, useState } from "react";
import { AddJob } from "../adding/AddJob";
import { Watching } from "../adding/Watching";
import { canEdit } from "../api/identity";
import { useRead } from "../api/queries";
import { Welcome } from "../career/Welcome";
import { Icon } from "../ui/Icon";
import { Loading, Warnings } from "../ui/Notice";
import { useTitle } from "../ui/route";
import { counted } from "../ui/words";
import { filtered, grouped, inLanes, searched } from "./arranging/filtering";
import { byCurrency, sorted } from "./arranging/sorting";
import { useManualOrder } from "./arranging/useManualOrder";
import { ORIGINS } from "./Cell";
import { shownIn, useColumns } from "./columns";
import { ExportMenu } from "./exporting/ExportMenu";
import { Kanban } from "./Kanban";
import { useJobs, useStatuses } from "./model";
import { FollowUps, Funnel } from "./Overview";
import { currenciesOf } from "./pay";
import { Table } from "./Table";
import { useSettled } from "./useStates";
import { fieldNamed } from "./values";
import { Toolbar } from "./views/Toolbar";
import { useShownView } from "./views/useShownView";
import { useViews } from "./views/useViews";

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
  const shownView = useShownView(views, viewId);
  const { view, query, change } = shownView;
  const [words, hits] = [useDeferredValue(query), useTextHits(query)];
  const { ordered, place } = useManualOrder(jobs, views.order);
  const terms = useMemo(
    () => ({ columns, statuses: statuses.map(({ name }) => name), currencies: currenciesOf(jobs) }),
    [columns, statuses, jobs],
  );
  const shown = useMemo(
    () => sorted(filtered(searched(ordered, words, hits), view.filters, terms), view, terms),
    [ordered, words, hits, view, terms],
  );
  const groups = useMemo(() => {
    if (view.layout === "kanban") return inLanes(shown, terms.statuses);
    const isByPay = fieldNamed(view.sort ?? "", terms.columns).type === "pay" && terms.currencies.length > 1;
    return isByPay && !view.groups.length ? byCurrency(shown, terms) : grouped(shown, view.groups, terms);
  }, [shown, view, terms]);
  const shownColumns = useMemo(() => shownIn(view, columns), [view, columns]);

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
      <Warnings of={[table.error, error]} tone="bad" />
      <Warnings of={table.warnings.slice(0, 3)} />
      {!table.isLoaded && !table.error && <Loading />}
      {table.isComplete && jobs.length < 3 && <Welcome job={jobs[0]} addJob={() => setAdding(true)} />}
      {jobs.length > 0 && !isPending && (
        <>
          <div className="overview">
            <Funnel jobs={jobs} />
            <FollowUps jobs={jobs} when={table.isComplete} />
          </div>
          <Toolbar views={views} shown={shownView} currencies={terms.currencies}>
            {canEdit && <ExportMenu view={view} groups={groups} columns={shownColumns} />}
          </Toolbar>
          {view.layout === "kanban" ? (
            <Kanban lanes={groups} place={view.sort ? undefined : place} />
          ) : (
            <Table columns={shownColumns} {...{ groups, view, change, place }} />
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
