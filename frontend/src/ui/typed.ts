const SCALES: Record<string, number> = { "": 1, k: 1e3, m: 1e6 };
const AMOUNT = /^(-?\d[\d.,]*?)([km]?)$/i;
const CURRENCY_MARK = /[A-Z]{0,3}\p{Sc}|(?<![A-Z])[A-Z]{3}(?![A-Z])/gu;

/** Reads `150k`, `$150,000`, `150.000 EUR` and `1,5m`. Null for anything else. */
export function amountIn(text: string): number | null {
  const [, digits, scale = ""] = AMOUNT.exec(text.replace(CURRENCY_MARK, "").replace(/[\s'’]/g, "")) ?? [];
  if (!digits) return null;
  const parts = /^(-?[1-9]\d{0,2}(?:[.,]\d{2,3})*[.,]\d{3}|-?\d+)(?:[.,](\d+))?$/.exec(digits);
  if (!parts) return null;
  const isDecimal = !!scale && /^-?\d+\.\d+$/.test(digits);
  const number = isDecimal ? Number(digits) : Number(`${parts[1]?.replace(/[.,]/g, "")}.${parts[2] ?? 0}`);
  return Number((number * (SCALES[scale.toLowerCase()] ?? 1)).toFixed(4));
}

/** Unlike an amount, a number may have three decimals. */
export const numberIn = (text: string) => (text.trim() && isFinite(Number(text)) ? Number(text) : amountIn(text));

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const EARLIEST_YEAR = 1900;

/**
 * A day as YYYY-MM-DD, or null. The year 27 is 2027, also where a browser's date field gives it as 0027.
 * `01/05/27` could be two days, and is read only if `order` says which.
 */
export function dayIn(typed: string, order?: "day first" | "month first"): string | null {
  const text = typed.trim().toLowerCase();
  const [first = NaN, second = NaN, third = NaN] = (text.match(/\d+/g) ?? []).map(Number);
  if (/^\d{4}([-/.])\d\d?\1\d\d?(?!\d)/.test(text)) return asDay(first, second, third);
  if (/^\d\d?([-/.]) ?\d\d?\1 ?(\d\d|\d{4})$/.test(text)) {
    const isDayFirst = text.includes(".") || first > 12 || first === second;
    if (!isDayFirst && second <= 12 && !order) return null;
    const [day, month] = isDayFirst || (second <= 12 && order === "day first") ? [first, second] : [second, first];
    return asDay(third, month, day);
  }
  const month = MONTHS.findIndex((name) => text.includes(name)) + 1;
  return month && first <= 31 && isNaN(third) ? asDay(second, month, first) : null;
}

function asDay(typedYear: number, month: number, day: number): string | null {
  const year = typedYear < 100 ? 2000 + typedYear : typedYear;
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists && year >= EARLIEST_YEAR && year <= 9999 ? date.toISOString().slice(0, 10) : null;
}

/** As this browser's date fields have it. */
export const LOCAL_ORDER =
  new Intl.DateTimeFormat().formatToParts()[0]?.type === "day" ? ("day first" as const) : ("month first" as const);

/** As a date field's `max`, it keeps the year to four digits. */
export const LAST_DAY = "9999-12-31";
