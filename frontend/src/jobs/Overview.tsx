import { useRead } from "../api/queries";
import { Pill } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { dayOf } from "../ui/words";
import { titleOf, useStatuses, type Job } from "./model";

/** A job counts for each step up to its status. One that has ended counts as far as it surely came. */
export function Funnel({ jobs }: { jobs: Job[] }) {
  const names = useStatuses().map((status) => status.name);
  const reached = (step: string) =>
    jobs.filter((job) => job.status === step || (!job.terminal && names.indexOf(job.status) > names.indexOf(step)))
      .length;
  const steps: [string, number][] = [
    ["Tracked", jobs.length],
    ["Applied", jobs.filter((job) => job.sent).length],
    ["Interview", reached("Interview")],
    ["Offer", reached("Offer")],
  ];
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

export function FollowUps({ when }: { when: boolean }) {
  const { data } = useRead("get_follow_ups", { days_ahead: 3 }, { when });
  return (
    <section className="card follow-ups" aria-label="Follow-ups">
      <span className="muted">Follow-ups {data?.follow_ups.length ? `(${data.follow_ups.length})` : ""}</span>
      {data?.follow_ups.length === 0 && <p>Nothing is due in the next three days.</p>}
      <ul className="plain">
        {data?.follow_ups.slice(0, MOST_SHOWN).map((due) => (
          <li key={due.tracker_path} className="row">
            <Pill tone={due.due < data.today ? "bad" : "warn"}>
              {due.due === data.today ? "Today" : dayOf(due.due)}
            </Pill>
            <a className="cut" href={hrefOf("job", { path: due.tracker_path })}>
              {due.company ?? titleOf(due)}: {due.action}
            </a>
          </li>
        ))}
      </ul>
    </section>
  );
}
