import type { ReplyOf } from "../api/client";
import { canEdit } from "../api/identity";
import type { ScorePart as Part, Salary } from "../api/operations";
import { send } from "../api/outbox";
import { useRead } from "../api/queries";
import { DEFAULT_PROFILE, useProfiles } from "../career/useProfile";
import { tintOf, ValueEditor } from "../jobs/Cell";
import { BUILT_IN_CRITERIA, ofACriterion, useColumns } from "../jobs/columns";
import { Choice } from "../jobs/editors/Choice";
import { PayEditor } from "../jobs/editors/PayEditor";
import { payInWords } from "../jobs/pay";
import { valueOf } from "../jobs/values";
import { useBoard } from "../settings/useBoard";
import { Card } from "../ui/Dialog";
import { Finding, Pill } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { dayOf } from "../ui/words";

type Read = ReplyOf<"get_job">;

export function Details({ job, origins, commute }: Read) {
  const columns = useColumns().filter(
    ({ id, save, origin }) => save && id !== "status" && !origin?.startsWith("evaluations"),
  );
  const [path, row] = [job.tracker_path, { ...job, values: {} }];
  // An edit that is on its way can hold words in the place of the amounts.
  const salary: Salary | string | null = job.salary ?? job.salary_text;
  const [pay, words] = typeof salary === "string" ? [null, salary] : [salary, null];
  const estimate = !job.salary && job.salary_estimate;
  const stages = Object.entries(job.status_dates).filter(([status]) => status !== "Applied");
  return (
    <Card title="Details">
      <dl className="details">
        <Profile path={path} chosen={job.profile} />
        {columns.map((column) => (
          <div key={column.id}>
            <dt>{column.label}</dt>
            <dd {...tintOf(origins[column.origin ?? ""])}>
              {column.type === "pay" ? (
                <PayEditor {...{ path, pay, words }} />
              ) : (
                <ValueEditor column={column} path={path} value={valueOf(row, column)} />
              )}
            </dd>
          </div>
        ))}
        {stages.map(([status, day]) => (
          <div key={status}>
            <dt>{status}</dt>
            <dd className="read">{day ? dayOf(day) : <span className="muted">Its day is not known</span>}</dd>
          </div>
        ))}
        {estimate && (
          <div>
            <dt>Pay, estimated</dt>
            <dd className="read" {...tintOf(origins.salary_estimate)}>
              {payInWords(estimate.pay)} ({estimate.confidence} confidence). {estimate.reason}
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
              <NoCommute profile={job.profile} />
            )}
          </dd>
        </div>
      </dl>
    </Card>
  );
}

/** Whose career the job's documents are made from. With one profile there is nothing to choose. */
function Profile({ path, chosen }: { path: string; chosen: string | null }) {
  const { ids: profiles, nameOf } = useProfiles();
  const value = chosen || DEFAULT_PROFILE;
  if (!profiles.some((id) => id !== value)) return null;
  const save = (id: string) =>
    void send("set_job_fields", { tracker_path: path, profile: id === DEFAULT_PROFILE ? "" : id });
  return (
    <div>
      <dt>Profile</dt>
      <dd>
        {canEdit ? (
          <Choice label="Profile" value={value} of={profiles} name={nameOf} save={save} />
        ) : (
          <span className="read">{nameOf(value)}</span>
        )}
      </dd>
    </div>
  );
}

function NoCommute({ profile }: { profile: string | null }) {
  const home = useRead("get_preferences", profile ? { profile_id: profile } : {}).data?.preferences.home;
  return home ? (
    <span className="muted">Its place is not known</span>
  ) : (
    <a href={hrefOf("career", { part: "preferences", profile })}>Set your home address to see it</a>
  );
}

export function Scoring({ path, score, origins }: Read & { path: string }) {
  const criteria = useBoard().data?.criteria ?? {};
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
                  <Finding of={part.reason} />
                </small>
              )}
            </li>
          );
        })}
      </ul>
    </Card>
  );
}
