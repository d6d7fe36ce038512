import { expect, test } from "vitest";
import type { Move } from "../../api/operations";
import { inManualOrder, moveTo, orderWith } from "./ordering";

const keyed = (keys: string) => [...keys].map((key) => ({ key }));
const ALL = keyed("abcde");
const shown = (order: string[]) =>
  inManualOrder(ALL, order)
    .map(({ key }) => key)
    .join("");
const moving = (key: string, others: string, index: number, all = ALL) =>
  moveTo(all, { key }, keyed(others), index) as Move;

test("a move names only the jobs that it passes, and those that do not show keep their places", () => {
  expect(moving("e", "ac", 0)).toEqual({ job: "e", past: ["c", "a"], direction: "up" });
  expect(shown(orderWith(ALL, [], [moving("e", "ac", 0)], 0))).toBe("ebadc");
  expect(moving("e", "ac", 3)).toBeNull();
});

test("two people's moves of different jobs both land, whichever comes first", () => {
  const moves = [moving("a", "bcde", 4), moving("d", "abce", 2)];
  expect([moves, moves.toReversed()].map((both) => shown(orderWith(ALL, [], both, 0)))).toEqual(["bdcea", "bdcea"]);
});

test("moves that the server has already made are not made again", () => {
  const moves = [moving("a", "bcde", 1), moving("b", "acde", 2, keyed("bacde"))];
  for (const landed of [0, 1, 2]) {
    const read = orderWith(ALL, [], moves.slice(0, landed), 0);
    expect(shown(orderWith(ALL, read, moves, 2))).toBe("acbde");
  }
});
