import { useMemo } from "react";
import { useRead } from "../api/queries";
import { Message, Pill } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { dayOf } from "../ui/words";
import { funnelOf } from "./funnel";
import { titleOf, useStatuses, type Job } from "./model";

export function Funnel({ jobs }: { jobs: Job[] }) {
  const statuses = useStatuses();
  const steps = useMemo(() => funnelOf(jobs, statuses), [jobs, statuses]);
  return (
    <section className="card funnel" aria-label="Funnel">
      {steps.map(([name, count]) => (
        <div key={name}>
          <span className="muted">{name}</span> <b>{count.toLocaleString("en")}</b>
          <span className="meter">
            <span style={{ width: `${(100 * count) / (jobs.length || 1)}%` }} />
          </span>
        </div>
      ))}
    </section>
  );
}

const MOST_SHOWN = 50;

export function FollowUps({ jobs, when }: { jobs: Job[]; when: boolean }) {
  const { data } = useRead("get_follow_ups", { days_ahead: 3 }, { when });
  // A move to an end shows here at once, before the server has it.
  const ended = new Set(jobs.filter((job) => job.terminal).map((job) => job.tracker_path));
  const followUps = data?.follow_ups.filter((due) => !ended.has(due.tracker_path)) ?? [];
  const unclear = data?.warnings.filter(({ code }) => code === "date_unclear") ?? [];
  return (
    <section className="card follow-ups" aria-label="Follow-ups">
      <span className="muted">Follow-ups {followUps.length ? `(${followUps.length})` : ""}</span>
      {data && !followUps.length && !unclear.length && <p>Nothing is due in the next three days.</p>}
      <ul className="plain">
        {data &&
          followUps.slice(0, MOST_SHOWN).map((due) => (
            <li key={due.tracker_path} className="row">
              <Pill tone={due.due < data.today ? "bad" : "warn"}>
                {due.due === data.today ? "Today" : dayOf(due.due)}
              </Pill>
              <a className="cut" href={hrefOf("job", { path: due.tracker_path })}>
                {due.company ?? titleOf(due)}: <Message text={due.action} />
              </a>
            </li>
          ))}
        {unclear.map((notice) => (
          <li key={notice.message} className="row">
            <Pill tone="warn">Unclear</Pill>
            <a className="cut" href={hrefOf("job", { path: notice.fields.tracker_path as string })}>
              <Message text={notice} />
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
