import type { View } from "../../api/operations";
import type { Job } from "../model";
import { comparableOf, compare, fieldNamed } from "../values";
import { currencyOf, type Grouped, type Terms } from "./filtering";

/**
 * Whichever way it sorts, jobs with no value come last, and pay is sorted within each currency. By score, a known fit
 * is above every other job.
 */
export function sorted(jobs: Job[], { sort, descending }: Pick<View, "sort" | "descending">, terms: Terms): Job[] {
  if (!sort) return jobs;
  const field = fieldNamed(sort, terms.columns);
  const keyed = jobs.map((job) => ({
    job,
    key: sort === "status" ? terms.statuses.indexOf(job.status) : comparableOf(job, field),
    currency: field.type === "pay" ? terms.currencies.indexOf(currencyOf(job, terms) ?? "") : 0,
    fit: Number(sort === "score" && job.is_known_fit),
  }));
  keyed.sort((a, b) =>
    a.key === null || b.key === null
      ? Number(a.key === null) - Number(b.key === null)
      : a.currency - b.currency || (a.fit - b.fit || compare(a.key, b.key)) * (descending ? -1 : 1),
  );
  return keyed.map(({ job }) => job);
}

/** Jobs that are sorted by pay, under a heading for each currency. */
export function byCurrency(jobs: Job[], terms: Terms): Grouped[] {
  const groups: Grouped[] = [];
  for (const job of jobs) {
    const label = job.yearly_pay === null ? "No yearly amount" : `Pay in ${currencyOf(job, terms)}`;
    if (groups.at(-1)?.label !== label) groups.push({ label, tone: "neutral", jobs: [] });
    groups.at(-1)?.jobs.push(job);
  }
  return groups;
}
