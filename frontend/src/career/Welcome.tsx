import type { ReactNode } from "react";
import { canEdit } from "../api/identity";
import { useRead } from "../api/queries";
import { titleOf, type Job } from "../jobs/model";
import { Icon } from "../ui/Icon";
import { hrefOf } from "../ui/route";
import { counted } from "../ui/words";
import { FirstProfile } from "./FirstProfile";
import { useProfile } from "./useProfile";

export function Welcome({ job, addJob }: { job: Job | undefined; addJob: () => void }) {
  const { data, exists } = useProfile();
  const heldBack = data?.held_back.length ?? 0;
  const pdfs = useRead("list_pdfs", {}).data?.pdfs;
  if (!canEdit) return job ? null : <p className="empty">There are no jobs yet.</p>;
  if (exists === undefined || !pdfs || (job && pdfs.length)) return null;

  return (
    <section className="welcome" aria-label="First steps">
      <h2>Three steps to your first tailored PDF</h2>
      <ol className="plain">
        <Step number={1} title="Bring your career" isDone={exists}>
          {exists ? (
            <p>
              It is read. <a href={hrefOf("career", { part: heldBack ? "sources" : null })}>Look it over</a>, because
              nothing prints that it does not say.
              {heldBack > 0 && ` ${counted(heldBack, "commented-out line")} there will print only if you say so.`}
            </p>
          ) : (
            <FirstProfile />
          )}
        </Step>
        <Step number={2} title="Add a job" isDone={!!job}>
          <p>{job ? `${titleOf(job)} is added.` : "Paste a posting's link or its text."}</p>
          {!job && (
            <button className={`start ${exists ? "primary" : ""}`} onClick={addJob}>
              Add your first job
            </button>
          )}
        </Step>
        <Step number={3} title="Get its resume" isDone={false}>
          <p>One page, chosen from your career for what this job asks.</p>
          {job && exists && (
            <a className="button primary start" href={hrefOf("job", { path: job.tracker_path })}>
              Go to the job
            </a>
          )}
        </Step>
      </ol>
    </section>
  );
}

function Step({
  number,
  title,
  isDone,
  children,
}: {
  number: number;
  title: string;
  isDone: boolean;
  children: ReactNode;
}) {
  return (
    <li className="card">
      <h3 className="row">
        <span className={`step ${isDone ? "good" : "info"}`}>{isDone ? <Icon name="check" /> : number}</span> {title}
      </h3>
      {children}
    </li>
  );
}
