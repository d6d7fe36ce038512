import { useMemo } from "react";
import { rows, scores, useMirror } from "../api/mirrors";
import type { TableRow as Row, Salary, Scored, Status } from "../api/operations";
import { outbox, type Edit } from "../api/outbox";
import { useStore } from "../api/store";
import { useBoard } from "../settings/useBoard";
import { reachedAfter } from "./funnel";
import { payInWords, yearlyPay } from "./pay";

/** `known` is null until the job is scored. */
export type Job = Row & Omit<Scored, "tracker_path" | "known"> & { known: number | null };
export type Value = string | number | boolean | null;

const UNSCORED = { score: null, match: null, known: null, is_known_fit: false, knockouts: [], values: {} };
const NO_STATUSES: Status[] = [];

export const titleOf = (job: Pick<Row, "position" | "company" | "url" | "tracker_path">) =>
  job.position ?? job.company ?? job.url ?? job.tracker_path;

export const useStatuses = () => useBoard().data?.statuses ?? NO_STATUSES;

/** Every job, the newest first, with the edits that are on their way. */
export function useJobs() {
  const table = useMirror(rows);
  const scored = useMirror(scores, table.isComplete);
  const [edits, statuses] = [useStore(outbox), useStatuses()];
  const sorted = useMemo(() => [...table.items.values()].sort(newestFirst), [table.items]);
  const jobs = useMemo(() => {
    const byName = new Map(statuses.map((status) => [status.name, status]));
    return sorted.map((row): Job => {
      const edited: Job = withEdits({ ...UNSCORED, ...scored.items.get(row.tracker_path), ...row }, edits);
      const job = edits.reduce((now, edit) => withConsequences(now, edit, statuses), edited);
      const { sent, terminal } = byName.get(job.status) ?? row;
      return Object.assign(job, { sent, terminal });
    });
  }, [sorted, scored.items, edits, statuses]);
  return { jobs, table, scored };
}

function newestFirst(a: Row, b: Row): number {
  const [first, second] = [a.added ?? "", b.added ?? ""];
  if (first !== second) return first < second ? 1 : -1;
  return (b.job_db_id ?? 0) - (a.job_db_id ?? 0) || (a.tracker_path < b.tracker_path ? -1 : 1);
}

export function withEdits<T extends { tracker_path: string; custom: object; values?: object }>(
  job: T,
  edits: Edit[],
): T {
  return edits.reduce((now, edit) => {
    if (!("tracker_path" in edit.request) || edit.request.tracker_path !== job.tracker_path) return now;
    if (edit.name === "update_tracker_status") return { ...now, status: edit.request.target_status };
    if (edit.name === "set_job_fields") {
      const { pay, custom, ...fields } = edit.request;
      return { ...now, ...fields, ...(pay && { salary: pay }), custom: { ...now.custom, ...custom } };
    }
    if (edit.name !== "evaluate_job") return now;
    const given = (edit.request.evaluations ?? []).map((one) => [one.criterion, one.value] as const);
    return { ...now, values: { ...now.values, ...Object.fromEntries(given) } };
  }, job);
}

/** What the server works out from an edit, for as long as it has not. */
function withConsequences(job: Job, edit: Edit, statuses: Status[]): Job {
  if (!("tracker_path" in edit.request) || edit.request.tracker_path !== job.tracker_path) return job;
  if (edit.name === "update_tracker_status")
    return { ...job, reached: reachedAfter(job.reached, edit.request.target_status, statuses) };
  const salary = edit.name === "set_job_fields" ? (edit.request.pay ?? edit.request.salary) : null;
  if (salary === null || salary === undefined) return job;
  if (typeof salary === "string") return { ...job, salary, pay: null, yearly_pay: null, pay_is_estimate: false };
  const pay = salary as Salary;
  return { ...job, salary: payInWords(pay), pay, yearly_pay: yearlyPay(pay), pay_is_estimate: false };
}
