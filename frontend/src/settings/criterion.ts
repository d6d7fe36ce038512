import type { RequestOf } from "../api/client";
import type { Criterion } from "../api/operations";

export type Values = Partial<Criterion>;
type Changes = Omit<RequestOf<"set_score_criterion">, "id">;

const CLEARABLE = ["worst", "best", "choices", "minimum", "penalty"] as const;

/** Only what differs from the values that the form opened with, so that others' changes to the rest stay. */
export function changesBetween(opened: Values, now: Values): Changes {
  const differs = (name: keyof Values) => JSON.stringify(now[name] ?? null) !== JSON.stringify(opened[name] ?? null);
  const given = Object.entries(now).filter(([name, value]) => value !== null && differs(name as keyof Values));
  const clear = CLEARABLE.filter((name) => now[name] === null && differs(name));
  return { ...Object.fromEntries(given), ...(clear.length && { clear }) };
}

/** Why no job's value can change its score, or an empty text. */
export function whyItCannotCount({ type, weight, knockout, best, minimum, penalty }: Values): string {
  if (type === "number" && typeof best !== "number" && typeof minimum !== "number")
    return "It cannot count until it has a best value or a limit.";
  if (!weight && !(knockout && penalty !== 1)) return "It does not count, because its weight is 0.";
  return "";
}
