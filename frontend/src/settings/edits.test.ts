import { expect, test } from "vitest";
import type { ReplyOf } from "../api/client";
import type { Edit } from "../api/outbox";
import { changesBetween, whyItCannotCount } from "./criterion";
import { boardWith, lookWith, NEW_PROVIDER, providersWith, type Board } from "./edits";

const edit = (name: Edit["name"], request: object) => ({ id: "", name, request }) as Edit;
const statuses = (...names: string[]) => names.map((name) => ({ name }));
const team = { type: "number", weight: 1, best: 20, knockout: true, minimum: 10 } as const;
const board = {
  statuses: statuses("Applied", "Screen", "Task", "Offer"),
  own_statuses: statuses("Screen", "Task"),
  industries: [],
  criteria: { team },
  own_values: { team },
} as unknown as Board;

test("waiting edits of the board add up, and change nothing more once the board shows them", () => {
  const edits = [
    edit("set_board", { remove_status: "Screen" }),
    edit("set_board", { remove_status: "Task" }),
    edit("set_board", { add_status: { name: "Trial day", after: "Applied" } }),
    edit("set_score_criterion", { id: "team", clear: ["minimum"] }),
  ];
  const shown = edits.reduce(boardWith, board);
  expect(shown.statuses.map(({ name }) => name)).toEqual(["Applied", "Trial day", "Offer"]);
  expect(shown.criteria.team).toEqual({ ...team, minimum: null });
  expect(edits.reduce(boardWith, shown)).toEqual(shown);
  expect(board.statuses).toHaveLength(4);
});

test("an edit of the look touches its own field alone", () => {
  const look = { theme: "classic", design: { font: "Lato", links: "plain" } } as unknown as ReplyOf<"get_look">;
  const shown = lookWith(look, edit("set_look", { design: { font: null, color: "#123456" } }));
  expect(shown).toEqual({ theme: "classic", design: { links: "plain", color: "#123456" } });
});

test("a criterion's form sends what changed, and names what was emptied", () => {
  expect(changesBetween(team, team)).toEqual({});
  expect(changesBetween(team, { ...team, knockout: false, minimum: null })).toEqual({
    knockout: false,
    clear: ["minimum"],
  });
});

test("a criterion that can never count says why", () => {
  expect(whyItCannotCount(team)).toBe("");
  expect(whyItCannotCount({ type: "number", weight: 1 })).toContain("best value");
  expect(whyItCannotCount({ ...team, weight: 0, knockout: false })).toContain("weight is 0");
});

test("waiting edits of providers add up, and change nothing more once the list shows them", () => {
  const listed = { providers: ["a", "b"].map((name) => ({ ...NEW_PROVIDER, name })), log: [], warnings: [] };
  const edits = [
    edit("set_provider", { name: "c", kind: "google", model: "m" }),
    edit("set_provider", { name: "c", position: 0 }),
    edit("set_provider", { name: "a", remove: true }),
    edit("set_provider", { name: "b", model: "n" }),
  ];
  const shown = edits.reduce(providersWith, listed);
  expect(shown.providers.map(({ name, kind, model }) => `${name} ${kind} ${model}`)).toEqual([
    "c google m",
    "b openai n",
  ]);
  expect(edits.reduce(providersWith, shown)).toEqual(shown);
});
