import type { Rule, ViewChanges } from "../../api/operations";

// The address holds how the table differs from its saved view:
// `filter=salary:at_least:150k:USD,closes:after:2027-01-01&sort=-salary&show=closes&hide=location&widths=company:200`

const NONE = "-";
const NO_SEARCH = "\n"; // It cannot be typed into the search field.
const TESTS: Rule["test"][] = [
  "is",
  "is_not",
  "contains",
  "at_least",
  "at_most",
  "after",
  "before",
  "empty",
  "not_empty",
];
export const MOST_RULES = 20;
export const [NARROWEST, WIDEST] = [60, 1000];

const escaped = (text: string) => text.replace(/[%:,]/g, encodeURIComponent);
const unescaped = (text: string) => text.replace(/%(25|3A|2C)/g, decodeURIComponent);

const packed = (items: string[][]) => items.map((parts) => parts.map(escaped).join(":")).join(",");
const unpacked = (text: string) => text.split(",").map((item) => item.split(":").map(unescaped));

export function asAddress({ search, filters, sort, descending, show, hide, widths }: ViewChanges) {
  const partsOf = ({ field, test = "is", value = "", currency }: NonNullable<typeof filters>[number]) =>
    currency ? [field, test, value, currency] : [field, test, value];
  return {
    q: search === "" ? NO_SEARCH : search,
    filter: filters && (packed(filters.map(partsOf)) || NONE),
    sort: sort === "" ? NONE : sort && `${descending ? "-" : ""}${sort}`,
    show: show && packed(show.map((id) => [id])),
    hide: hide && packed(hide.map((id) => [id])),
    widths: widths && packed(Object.entries(widths).map(([id, width]) => [id, String(width)])),
  };
}

/** What cannot be read is left out. */
export function changesIn(address: URLSearchParams): ViewChanges {
  const changes: ViewChanges = {};
  const [search, filter, sort, widths] = ["q", "filter", "sort", "widths"].map((name) => address.get(name));
  if (search) changes.search = search === NO_SEARCH ? "" : search.slice(0, 200);
  if (filter) changes.filters = unpacked(filter).flatMap(asRule).slice(0, MOST_RULES);
  if (sort) Object.assign(changes, { sort: sort.replace(/^-/, ""), descending: sort !== NONE && sort.startsWith("-") });
  for (const name of ["show", "hide"] as const) {
    const ids = address.get(name);
    if (ids) changes[name] = unpacked(ids).flat().filter(Boolean);
  }
  if (widths) changes.widths = Object.fromEntries(unpacked(widths).flatMap(asWidth));
  return changes;
}

function asRule([field, typedTest, value = "", currency = ""]: string[]): Rule[] {
  const test = TESTS.find((one) => one === typedTest);
  return field && test ? [{ field, test, value, currency: /^[A-Z]{3}$/.test(currency) ? currency : null }] : [];
}

function asWidth([id, typed]: string[]): [string, number][] {
  const width = Math.round(Number(typed));
  return id && width >= NARROWEST && width <= WIDEST ? [[id, width]] : [];
}
