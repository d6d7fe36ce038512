import type { Group, Rule } from "../../api/operations";
import { amountIn, dayIn, LOCAL_ORDER } from "../../ui/typed";
import { folded } from "../../ui/words";
import type { Job, Value } from "../model";
import { currencyIn } from "../pay";
import { comparableOf, compare, fieldNamed, typed, valueOf, type Field } from "../values";

/** What gives the names and values in a view their meaning. */
export interface Terms {
  columns: Field[];
  statuses: string[];
  /** Those that the jobs pay in. Pay with no currency is taken to be in the first, the most usual one. */
  currencies: string[];
}

export const currencyOf = (job: Job, { currencies }: Terms) => job.pay?.currency ?? currencies[0] ?? null;

export const currencyOfRule = (rule: Rule, [usual]: string[]) =>
  rule.currency ?? currencyIn(rule.value, usual ?? null) ?? usual ?? null;

/** A rule's value, in its field's type. Null while it is empty or cannot be read. */
export function wantedBy({ value }: Rule, field: Field): Value {
  if (!value.trim()) return null;
  if (field.type === "date") return dayIn(value, LOCAL_ORDER);
  return field.type === "pay" ? amountIn(value) : typed(value, field);
}

const BY_DIFFERENCE = {
  is: (difference: number) => difference === 0,
  is_not: (difference: number) => difference !== 0,
  at_least: (difference: number) => difference >= 0,
  at_most: (difference: number) => difference <= 0,
  after: (difference: number) => difference > 0,
  before: (difference: number) => difference < 0,
};

/** A rule that is not complete holds for every job. */
function testOf(rule: Rule, terms: Terms): (job: Job) => boolean {
  const [{ test, value }, field] = [rule, fieldNamed(rule.field, terms.columns)];
  const textOf = (job: Job) => folded(String(valueOf(job, field) ?? ""));
  if (test === "empty" || test === "not_empty") return (job) => (valueOf(job, field) === null) === (test === "empty");
  if (test === "contains") return (job) => textOf(job).includes(folded(value));
  const wanted = wantedBy(rule, field);
  if (wanted === null) {
    const isOfWords = !!value.trim() && (test === "is" || test === "is_not");
    return (job) => !isOfWords || (textOf(job) === folded(value)) === (test === "is");
  }
  const currency = currencyOfRule(rule, terms.currencies);
  return (job) => {
    const isComparable = field.type !== "pay" || (currencyOf(job, terms) ?? currency) === currency;
    const found = isComparable ? comparableOf(job, field) : null;
    return found === null ? test === "is_not" : BY_DIFFERENCE[test](compare(found, wanted));
  };
}

function testOfAll(rules: Rule[], terms: Terms): (job: Job) => boolean {
  const tests = rules.map((rule) => testOf(rule, terms));
  return (job) => tests.every((test) => test(job));
}

export const filtered = (jobs: Job[], rules: Rule[], terms: Terms) => jobs.filter(testOfAll(rules, terms));

export interface Grouped extends Pick<Group, "label" | "tone"> {
  jobs: Job[];
}

/** With no groups there is one, which has no label. */
export function grouped(jobs: Job[], wanted: Group[], terms: Terms): Grouped[] {
  const groups = wanted.map((group) => ({ ...group, fits: testOfAll(group.rules, terms), jobs: [] as Job[] }));
  const rest: Grouped = { label: groups.length ? "Other" : "", tone: "neutral", jobs: [] };
  for (const job of jobs) (groups.find((group) => group.fits(job)) ?? rest).jobs.push(job);
  return rest.jobs.length ? [...groups, rest] : groups;
}

/** The kanban's: one for each status, and for each that only a job has. */
export function inLanes(jobs: Job[], statuses: string[]): Grouped[] {
  const lanes = new Map(statuses.map((status) => [status, [] as Job[]]));
  for (const job of jobs) {
    if (!lanes.has(job.status)) lanes.set(job.status, []);
    lanes.get(job.status)?.push(job);
  }
  return [...lanes].map(([label, jobs]) => ({ label, tone: "neutral", jobs }));
}

/** `inTheText` are those in whose description or notes the server found the words. */
export function searched(jobs: Job[], query: string, inTheText: Set<string>): Job[] {
  const words = folded(query).split(/\s+/).filter(Boolean);
  if (!words.length) return jobs;
  return jobs.filter((job) => {
    const fields = [job.position, job.company, job.location, job.status, job.next_action, ...Object.values(job.custom)];
    const text = folded(fields.join(" "));
    return inTheText.has(job.tracker_path) || words.every((word) => text.includes(word));
  });
}
