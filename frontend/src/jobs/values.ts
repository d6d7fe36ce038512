import { amountIn, dayIn, numberIn } from "../ui/typed";
import { dayOf, inWords } from "../ui/words";
import type { Column } from "./columns";
import type { Job, Value } from "./model";
import { amountInWords, currencyIn } from "./pay";

export type Field = Pick<Column, "id" | "type" | "currency" | "isOwn">;

/** As it was written. Nothing is due for a job that has ended. */
export function valueOf(job: Pick<Job, "custom" | "values"> & { terminal?: boolean }, { id, isOwn }: Field): Value {
  const holders: Record<string, unknown>[] = isOwn ? [job.custom, job.values] : [job, job.custom, job.values];
  const value = holders.find((one) => Object.hasOwn(one, id))?.[id];
  if (value === undefined || value === null || value === "") return null;
  if ((id === "remote" && value === "unknown") || (id === "next_action_date" && job.terminal)) return null;
  if (Array.isArray(value)) return value.join(", ") || null;
  return typeof value === "object" ? JSON.stringify(value) : (value as Value);
}

/** As its field's type has it. Null where it cannot be read so, as an amount in another currency cannot. */
export function typed(value: Value, { type, currency }: Field): Value {
  if (value === null) return null;
  const text = String(value);
  if (type === "number") return numberIn(text);
  if (type === "amount") return (currencyIn(text, currency) ?? currency) === currency ? amountIn(text) : null;
  if (type === "date") return dayIn(text);
  return type === "boolean" ? isYes(value) : value;
}

/** What cannot be read in its field's type shows as it was written. */
export function valueInWords(value: Value, field: Field): string {
  const read = typed(value, field);
  if (read === null) return String(value ?? "");
  if (typeof read === "boolean") return read ? "Yes" : "No";
  if (field.type === "amount") return amountInWords(Number(read), field.currency);
  if (field.type === "date") return dayOf(String(read));
  return field.type === "choice" ? inWords(String(read)) : String(read);
}

/** What sorts and filters compare. For pay it is the top of the range, for a year, in the job's own currency. */
export const comparableOf = (job: Job, field: Field) =>
  field.type === "pay" ? job.yearly_pay : typed(valueOf(job, field), field);

export const isYes = (value: Value) => /^(true|yes|y|on|1|ja|oui)$/i.test(String(value));

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

export function compare(a: Value, b: Value): number {
  const difference = Number(a) - Number(b);
  return isNaN(difference) ? collator.compare(String(a), String(b)) : difference;
}

const OF_THE_STATE = ["sent", "terminal", "closed"];

/** A rule or a sort can also name a field that has no column. */
export const fieldNamed = (id: string, columns: Field[]): Field =>
  columns.find((column) => column.id === id) ?? {
    id,
    type: OF_THE_STATE.includes(id) ? "boolean" : id === "yearly_pay" ? "pay" : "text",
    currency: null,
  };
