import type { ReplyOf } from "../api/client";
import type { ScorePart as Part, Salary } from "../api/operations";
import { useRead } from "../api/queries";
import { tintOf, ValueEditor } from "../jobs/Cell";
import { BUILT_IN_CRITERIA, ofACriterion, useColumns } from "../jobs/columns";
import { valueOf, type Job } from "../jobs/model";
import { Card } from "../ui/Dialog";
import { Message, Pill } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { inWords } from "../ui/words";

type Read = ReplyOf<"get_job">;

function payOf(pay: Salary | string | null): string {
  if (typeof pay === "string" || !pay) return pay ?? "";
  const amounts = [...new Set([pay.min, pay.max])].flatMap((amount) => amount?.toLocaleString("en") ?? []).join(" - ");
  return [amounts, pay.currency, pay.period && `per ${pay.period}`].filter(Boolean).join(" ");
}

export function Details({ job, origins, commute }: Read) {
  const columns = useColumns().filter(
    ({ id, save, origin }) => save && id !== "status" && !origin?.startsWith("evaluations"),
  );
  const row = { ...job, salary: payOf(job.salary) || job.salary_text, values: {} } as unknown as Job;
  const estimate = !job.salary && job.salary_estimate;
  return (
    <Card title="Details">
      <dl className="details">
        {columns.map((column) => (
          <div key={column.id}>
            <dt>{column.label}</dt>
            <dd {...tintOf(origins[column.origin ?? ""])}>
              <ValueEditor column={column} path={job.tracker_path} value={valueOf(row, column.id)} />
            </dd>
          </div>
        ))}
        {estimate && (
          <div>
            <dt>Pay, estimated</dt>
            <dd className="read" {...tintOf(origins.salary_estimate)}>
              {payOf(estimate.pay)} ({estimate.confidence} confidence). {estimate.reason}
            </dd>
          </div>
        )}
        <div>
          <dt>Commute</dt>
          <dd className="read">
            {commute ? (
              `About ${commute.minutes} minutes (${commute.km} km)`
            ) : job.remote === "remote" ? (
              "None"
            ) : (
              <NoCommute />
            )}
          </dd>
        </div>
      </dl>
    </Card>
  );
}

function NoCommute() {
  const home = useRead("get_preferences", {}).data?.preferences.home;
  return home ? (
    <span className="muted">Its place is not known</span>
  ) : (
    <a href={hrefOf("profile")}>Set your home address to see it</a>
  );
}

export function Scoring({ path, score, origins }: Read & { path: string }) {
  const criteria = useRead("get_board", {}).data?.criteria ?? {};
  const shown = (part: Part) => part.weight > 0 || part.knocks_out || !BUILT_IN_CRITERIA.includes(part.criterion);
  return (
    <Card title="Your score">
      <ul className="plain ruled">
        {score.parts.filter(shown).map((part) => {
          const criterion = !BUILT_IN_CRITERIA.includes(part.criterion) && criteria[part.criterion];
          return (
            <li key={part.criterion} className="part">
              <span>
                {part.label} {part.knocks_out && <Pill tone="bad">Knockout</Pill>}
              </span>
              {criterion ? (
                <span className="boxed" {...tintOf(origins[`evaluations.${part.criterion}`])}>
                  <ValueEditor column={ofACriterion(part.criterion, criterion)} path={path} value={part.value} />
                </span>
              ) : part.share === null ? (
                <span className="muted">not known</span>
              ) : (
                <span className="meter" role="img" aria-label={`${Math.round(part.share * 100)}%`}>
                  <span style={{ width: `${part.share * 100}%` }} />
                </span>
              )}
              {part.reason && (
                <small>
                  <Message text={part.criterion === "match" ? inWords(part.reason.toLowerCase()) : part.reason} />
                </small>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
