import { expect, test } from "vitest";
import { JOBS, TERMS } from "../arranging/samples";
import type { Column } from "../columns";
import { sheetOf } from "./sheet";

test("a sheet has the groups' jobs in order, with typed cells, and what cannot be typed as it was written", () => {
  const columns = TERMS.columns
    .filter(({ id }) => ["position", "salary", "bonus", "call"].includes(id))
    .map((field) => ({ ...field, label: field.id }) as Column);
  const groups = [2, 0].map((at) => ({ label: `Group ${at}`, tone: "good" as const, jobs: JOBS.slice(at, at + 1) }));
  const { headings, rows } = sheetOf(groups, columns, {}, true);
  expect(headings.map(({ text }) => text).join()).toBe(
    "position,salary,bonus (USD),call,Pay from,Pay to,Currency,Pay period,Group",
  );
  expect(rows).toEqual([
    ["Boston", "$160,000 per year", 20_000, "2027-01-05", 160_000, 160_000, "USD", "year", "Group 2"],
    ["Tokyo", "¥9,000,000 per year", "¥500,000", "soon", 9_000_000, 9_000_000, "JPY", "year", "Group 0"],
  ]);
});
