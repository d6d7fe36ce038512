import { expect, test } from "vitest";
import type { Edit } from "../api/outbox";
import { kindsUnder, ordered, withEdits, type Node } from "./tree";

const which = { tracker_path: "a.md", document: "resume" } as const;
const edit = (name: Edit["name"], request: object) => ({ id: "", name, request: { ...which, ...request } }) as Edit;
const bullet = (id: string): Node => ({ id, kind: "bullet", data: { text: id } });
const role: Node = { id: "role", kind: "entry", selection: { active: ["a"] }, children: ["a", "b"].map(bullet) };

test("a line that is added, ticked, moved or deleted shows at once, and only once", () => {
  const edits = [
    edit("create_node", { parent_id: "role", id: "c", kind: "bullet", data: { text: "c" }, active: true }),
    edit("set_selection", { id: "role", add: ["b"], remove: ["a"] }),
    edit("delete_node", { id: "a" }),
    edit("move_node", { id: "c", index: 0 }),
  ];
  const shown = withEdits(role, which, edits);
  expect([ordered(shown).map(({ id }) => id), shown.selection?.active]).toEqual([
    ["c", "b"],
    ["c", "b"],
  ]);
  expect(withEdits(shown, which, edits)).toEqual(shown);
});

test.each([
  { tracker_path: "b.md" },
  { document: "cv" },
  { format: "uk" },
  { language: "de" },
  { profile_id: "nurse" },
])("an edit of another document, with %o, does not show", (other) =>
  expect(withEdits(role, which, [edit("delete_node", { id: "a", ...other })])).toBe(role),
);

test("an empty section of education takes an entry", () =>
  expect(kindsUnder({ id: "s", kind: "section", data: { type: "education" } })).toEqual(["entry"]));
