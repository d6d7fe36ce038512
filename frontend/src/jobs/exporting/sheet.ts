import type { Heading, JobState, Table } from "../../api/operations";
import type { Grouped } from "../arranging/filtering";
import { markOf, resumeOf } from "../built";
import type { Column } from "../columns";
import type { Job, Value } from "../model";
import { payInWords } from "../pay";
import { typed, valueInWords, valueOf } from "../values";

interface SheetColumn extends Heading {
  cellOf: (job: Job, group: Grouped) => Value;
}

/** An estimate is no stated pay, so it has no amounts here. */
const statedPay = (job: Job) => (job.pay_is_estimate ? null : job.pay);

const PAY_IN_PARTS: SheetColumn[] = [
  { text: "Pay from", cellOf: (job) => statedPay(job)?.min ?? null },
  { text: "Pay to", cellOf: (job) => statedPay(job)?.max ?? null },
  { text: "Currency", cellOf: (job) => statedPay(job)?.currency ?? null },
  { text: "Pay period", cellOf: (job) => statedPay(job)?.period ?? null },
];

function cellOf(job: Job, column: Column, states: Record<string, JobState>): Value {
  if (column.id === "progress") return markOf(resumeOf(states[job.tracker_path])).text;
  if (column.type === "pay" && job.pay) return payInWords(job.pay) + (job.pay_is_estimate ? ", estimated" : "");
  const value = valueOf(job, column);
  return column.type === "choice" ? valueInWords(value, column) || null : (typed(value, column) ?? value);
}

/** The rows and columns as they show. A range of pay is no number, so its parts follow them, and then the group. */
export function sheetOf(
  groups: Grouped[],
  columns: Column[],
  states: Record<string, JobState>,
  namesGroups: boolean,
): Table {
  const all = columns.map((column): SheetColumn => ({
    text: column.currency ? `${column.label} (${column.currency})` : column.label,
    is_date: column.type === "date",
    cellOf: (job) => cellOf(job, column, states),
  }));
  if (columns.some(({ type }) => type === "pay")) all.push(...PAY_IN_PARTS);
  if (namesGroups) all.push({ text: "Group", cellOf: (_, group) => group.label });
  return {
    headings: all.map(({ text, is_date }) => ({ text, is_date })),
    rows: groups.flatMap((group) => group.jobs.map((job) => all.map((column) => column.cellOf(job, group)))),
  };
}
