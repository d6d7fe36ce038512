import { expect, test } from "vitest";
import { JOBS, TERMS, titlesOf } from "./samples";
import { byCurrency, sorted } from "./sorting";

test.each([
  ["salary", true, "Hourly Boston Bare Austin Tokyo Grade"],
  ["salary", false, "Austin Bare Boston Hourly Tokyo Grade"],
  ["closes", true, "Boston Tokyo Austin Hourly Bare Grade"],
  ["bonus", true, "Boston Austin Tokyo Hourly Bare Grade"],
  ["call", false, "Boston Austin Tokyo Hourly Bare Grade"],
  ["status", true, "Bare Hourly Tokyo Austin Boston Grade"],
])("by %s, descending %s: %s", (sort, descending, titles) => {
  expect(titlesOf(sorted(JOBS, { sort, descending }, TERMS))).toBe(titles);
});

test("each currency has its heading", () => {
  const groups = byCurrency(sorted(JOBS, { sort: "salary", descending: true }, TERMS), TERMS);
  expect(groups.map(({ label, jobs }) => [label, jobs.length])).toEqual([
    ["Pay in USD", 4],
    ["Pay in JPY", 1],
    ["No yearly amount", 1],
  ]);
});
