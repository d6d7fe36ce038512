import { expect, test } from "vitest";
import type { Rule } from "../../api/operations";
import { filtered, grouped, inLanes } from "./filtering";
import { JOBS, TERMS, titlesOf } from "./samples";

test.each<[string, Rule["test"], string, string | null, string]>([
  ["salary", "at_least", "150k", "USD", "Boston Hourly Bare"],
  ["salary", "at_least", "150k", "JPY", "Tokyo"],
  ["salary", "at_most", "100,000", "USD", "Austin"],
  ["salary", "at_least", "150000", null, "Boston Hourly Bare"],
  ["salary", "at_least", "¥5m", null, "Tokyo"],
  ["salary", "contains", "jpy", null, "Tokyo"],
  ["salary", "is", "gs-13", null, "Grade"],
  ["salary", "at_least", "", "USD", titlesOf(JOBS)],
  ["salary", "at_least", "lots", "USD", titlesOf(JOBS)],
  ["closes", "after", "2027-01-01", null, "Boston"],
  ["closes", "before", "0027-01-01", null, "Austin"],
  ["closes", "at_least", "01/01/2027", null, "Tokyo Boston"],
  ["bonus", "at_least", "10k", null, "Boston"],
  ["call", "before", "2027-01-31", null, "Boston"],
  ["pay", "not_empty", "", null, "Grade"],
  ["next_action_date", "not_empty", "", null, "Hourly"],
  ["terminal", "is", "true", null, "Bare"],
  ["position", "is_not", "tokyo", null, "Austin Boston Hourly Bare Grade"],
])("%s %s “%s” in %s leaves %s", (field, comparison, value, currency, titles) => {
  expect(titlesOf(filtered(JOBS, [{ field, test: comparison, value, currency }], TERMS))).toBe(titles);
});

test("a job is in the first group that it fits, and the rest are under Other", () => {
  const groups = ["200k", "100k"].map((value) => ({
    label: value,
    tone: "good" as const,
    rules: [{ field: "salary", test: "at_least" as const, value, currency: "USD" }],
  }));
  expect(grouped(JOBS, groups, TERMS).map(({ label, jobs }) => `${label}: ${titlesOf(jobs)}`)).toEqual([
    "200k: Hourly",
    "100k: Boston Bare",
    "Other: Tokyo Austin Grade",
  ]);
});

test("a status that only a job has gets a lane after the others", () => {
  expect(inLanes(JOBS, ["Offer", "Applied", "New"]).map(({ label, jobs }) => [label, jobs.length])).toEqual([
    ["Offer", 0],
    ["Applied", 1],
    ["New", 4],
    ["Rejected", 1],
  ]);
});
