import { expect, test } from "vitest";
import type { Edit } from "../../api/outbox";
import { viewsWith, type Views } from "./changes";

const ALL = {
  name: "All jobs",
  layout: "table",
  filters: [],
  groups: [],
  sort: null,
  descending: false,
  hidden: null,
  widths: {},
};
const READ = {
  views: { all: { ...ALL, sort: "score" } },
  built_in: ["all"],
  as_shipped: { all: ALL },
  active_view: "all",
  columns: { old: { label: "Old" } },
  order: [],
  usually_hidden: ["closes", "url"],
  reserved_fields: [],
} as unknown as Views;

const EDITS = [
  { name: "set_view", request: { id: "mine", view: { ...ALL, name: "Mine" }, activate: true } },
  { name: "set_view", request: { id: "mine", changes: { show: ["closes"], hide: ["company"] } } },
  { name: "set_view", request: { id: "mine", changes: { sort: "salary" } } },
  { name: "set_view", request: { id: "all", remove: true } },
  { name: "set_view", request: { id: "gone", changes: { name: "Gone" } } },
  { name: "set_column", request: { id: "bonus", column: { label: "Bonus", type: "amount", currency: "EUR" } } },
  { name: "set_column", request: { id: "old", column: null } },
] as Edit[];

test("edits show at once, and the same when what was read has them already", () => {
  const once = EDITS.reduce(viewsWith, READ);
  expect(once.views).toEqual({ all: ALL, mine: { ...ALL, name: "Mine", sort: "salary", hidden: ["url", "company"] } });
  expect([once.active_view, Object.keys(once.columns)]).toEqual(["mine", ["bonus"]]);
  for (const at of EDITS.keys()) expect(EDITS.slice(at).reduce(viewsWith, once)).toEqual(once);
});
