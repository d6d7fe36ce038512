import { useState } from "react";
import { call } from "../api/client";
import { canEdit } from "../api/identity";
import { outbox, send } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import { useAction } from "../api/useAction";
import { ScoreMark, ValueEditor } from "../jobs/Cell";
import { useColumns } from "../jobs/columns";
import { titleOf, withEdits } from "../jobs/model";
import { Notes } from "../live/Notes";
import { useTexts } from "../live/useTexts";
import { OpenConflicts, withoutConflicts } from "../profile/Conflicts";
import { Proposals } from "../proposals/Proposals";
import { Card, Tabs } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { Loading, Pill, Warnings } from "../ui/Notice";
import { go, hrefOf, useTitle } from "../ui/route";
import { notify } from "../ui/toasts";
import { webAddress } from "../ui/words";
import { Attachments } from "./Attachments";
import { Details, Scoring } from "./Details";
import { Documents } from "./Documents";
import { Evidence } from "./evidence/Evidence";
import { Questions } from "./evidence/Questions";
import { Guesses } from "./Guesses";
import { History } from "./History";
import { Models } from "./Models";
import { Posting } from "./Posting";

const TABS = ["Posting", "Match", "History"] as const;

export function JobPage({ path }: { path: string }) {
  const { data, error } = useRead("get_job", { tracker_path: path });
  const state = useRead("get_job_states", { tracker_paths: [path] }).data?.states[path];
  const notes = useTexts({ tracker_path: path, notes: true });
  const status = useColumns().find((column) => column.id === "status");
  const edits = useStore(outbox);
  const [tab, setTab] = useState<(typeof TABS)[number]>("Posting");
  const { run } = useAction();
  useTitle(data ? titleOf(data.job) : "Job");
  const back = (
    <a className="back" href={hrefOf("jobs")}>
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

  async function remove() {
    const { change_id } = await call("delete_job", { tracker_path: path });
    notify(`Deleted ${titleOf(job)}.`, { action: { label: "Undo", act: () => void send("undo", { change_id }) } });
    go("jobs");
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
        {canEdit && <IconButton icon="remove" label="Delete the job" onClick={() => run(remove)} />}
      </header>
      <OpenConflicts />
      <Warnings of={withoutConflicts(data.warnings)} />
      <div className="two-columns">
        <div className="stack">
          {canEdit && <Guesses key={`guesses ${path}`} job={job} />}
          <Proposals key={`proposals ${path}`} path={path} />
          <Documents path={path} job={job} built={state?.documents ?? []} />
          {canEdit && <Questions key={path} path={path} />}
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
