import type { Salary } from "../api/operations";

export type Period = NonNullable<Salary["period"]>;

export const PERIODS_IN_A_YEAR: Record<Period, number> = {
  year: 1,
  month: 12,
  "half-month": 24,
  fortnight: 26,
  week: 52,
  day: 230,
  hour: 2000,
};

/** The top of the range. The server works it out too; this is for an edit that it has not answered. */
export const yearlyPay = ({ min, max, period }: Salary) => (max ?? min ?? 0) * PERIODS_IN_A_YEAR[period ?? "year"];

/** The currencies that these jobs pay in, the most usual first. */
export function currenciesOf(jobs: Iterable<{ pay: Salary | null }>): string[] {
  const counts = new Map<string, number>();
  for (const { pay } of jobs) if (pay?.currency) counts.set(pay.currency, (counts.get(pay.currency) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || a.localeCompare(b)).map(([currency]) => currency);
}

export const ALL_CURRENCIES = Intl.supportedValuesOf("currency");
const SIGNS = { US$: "USD", CA$: "CAD", C$: "CAD", A$: "AUD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR" };
const DOLLARS = ["USD", "CAD", "AUD", "NZD", "SGD", "HKD"];

/** The one that a text names. A bare `$` is the `usual` currency, if that is a dollar. */
export function currencyIn(text: string, usual: string | null): string | null {
  const code = /[A-Z]{3}/.exec(text)?.[0] ?? Object.entries(SIGNS).find(([sign]) => text.includes(sign))?.[1];
  return code ?? (!text.includes("$") ? null : usual && DOLLARS.includes(usual) ? usual : "USD");
}

const formats = new Map<string, Intl.NumberFormat>();

export function amountInWords(amount: number, currency: string | null, notation: "standard" | "compact" = "standard") {
  const key = `${currency} ${notation}`;
  const format =
    formats.get(key) ??
    new Intl.NumberFormat("en", {
      ...(currency && { style: "currency", currency }),
      notation,
      maximumFractionDigits: 2,
      trailingZeroDisplay: "stripIfInteger",
    });
  formats.set(key, format);
  return format.format(amount).replace(/K$/, "k");
}

function rangeInWords({ min, max }: Salary, first: (amount: number) => string, second = first): string {
  if (min && max) return min === max ? first(min) : `${first(min)}–${second(max)}`;
  return min ? `from ${first(min)}` : `up to ${first(max ?? 0)}`;
}

export const payInWords = (pay: Salary) =>
  rangeInWords(pay, (amount) => amountInWords(amount, pay.currency)) + (pay.period ? ` per ${pay.period}` : "");

export function payInBrief(pay: Salary): string {
  const range = rangeInWords(
    pay,
    (amount) => amountInWords(amount, pay.currency, "compact"),
    (amount) => amountInWords(amount, null, "compact"),
  );
  return pay.period && pay.period !== "year" ? `${range} / ${pay.period}` : range;
}
