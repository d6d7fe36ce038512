import { useState } from "react";
import { canEdit } from "../api/identity";
import { outbox, sendThen, undoing } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import { ScoreMark, ValueEditor } from "../jobs/Cell";
import { useColumns } from "../jobs/columns";
import { titleOf, withEdits } from "../jobs/model";
import { jobsHref } from "../jobs/views/useShownView";
import { Notes } from "../live/Notes";
import { useTexts } from "../live/useTexts";
import { OpenConflicts } from "../career/Conflicts";
import { Proposals } from "../proposals/Proposals";
import { Card, Tabs } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { Loading, Pill, Warnings } from "../ui/Notice";
import { useTitle } from "../ui/route";
import { notify } from "../ui/toasts";
import { webAddress } from "../ui/words";
import { Attachments } from "./Attachments";
import { Details, Scoring } from "./Details";
import { Documents, SAID_ELSEWHERE } from "./Documents";
import { Evidence } from "./evidence/Evidence";
import { History } from "./History";
import { Models } from "./Models";
import { NextStep } from "./next/NextStep";
import { Posting } from "./Posting";

const TABS = ["Posting", "Match", "History"] as const;

export function JobPage({ path }: { path: string }) {
  const { data, error } = useRead("get_job", { tracker_path: path });
  const state = useRead("get_job_states", { tracker_paths: [path] }).data?.states[path];
  const notes = useTexts({ tracker_path: path, notes: true });
  const status = useColumns().find((column) => column.id === "status");
  const edits = useStore(outbox);
  const [tab, setTab] = useState<(typeof TABS)[number]>("Posting");
  useTitle(data ? titleOf(data.job) : "Job");
  const back = (
    <a className="back" href={jobsHref()}>
      <Icon name="back" /> Jobs
    </a>
  );
  if (!data || (error && !("retryable" in error && error.retryable)))
    return (
      <div className="page">
        {back}
        <Loading error={error} />
      </div>
    );
  const job = withEdits(data.job, edits);
  const link = webAddress(job.url);

  function remove() {
    sendThen("delete_job", { tracker_path: path }, (reply) =>
      notify(`Deleted ${titleOf(job)}.`, { action: undoing(reply) }),
    );
    location.hash = jobsHref();
  }

  return (
    <div className="page">
      {back}
      <header className="row wrap">
        <div className="grow title">
          <h1>{titleOf(job)}</h1>
          <p className="muted row wrap">
            {[job.company, job.location].filter(Boolean).join(" · ")}
            {link && (
              <a href={link} target="_blank" rel="noreferrer">
                The posting <Icon name="link" />
              </a>
            )}
            {job.closed && <Pill tone="bad">Closed</Pill>}
          </p>
        </div>
        <ScoreMark {...data.score} />
        <span className="boxed">{status && <ValueEditor column={status} path={path} value={job.status} />}</span>
        {canEdit && <IconButton icon="remove" label="Delete the job" onClick={remove} />}
      </header>
      <OpenConflicts profileId={job.profile} />
      <Warnings of={data.warnings} without={SAID_ELSEWHERE} />
      <div className="two-columns">
        <div className="stack">
          {canEdit ? <NextStep job={job} built={state?.documents} /> : <Proposals path={path} />}
          <Documents path={path} job={job} built={state?.documents ?? []} />
          <section className="card" aria-label={tab}>
            <Tabs of={TABS} chosen={tab} choose={setTab} />
            {tab === "Posting" && <Posting job={job} />}
            {tab === "Match" && <Evidence key={path} path={path} />}
            {tab === "History" && <History tracker={path} />}
          </section>
          <Card title="Notes">
            {notes && <Notes texts={notes} placeholder="Who you spoke to, what to ask, what comes next…" />}
          </Card>
        </div>
        <div className="stack">
          <Scoring path={path} {...data} />
          <Details {...data} job={job} />
          <Attachments job={job} />
          {canEdit && <Models path={path} requests={state?.requests ?? []} />}
        </div>
      </div>
    </div>
  );
}
