import { expect, test } from "vitest";
import { funnelOf, reachedAfter } from "./funnel";

const STATUSES = [
  "New",
  "Withdrawn",
  "Applied",
  "Interview",
  "Second round",
  "Offer",
  "Rejected",
  "Ghosted",
  "On hold",
].map((name) => ({
  name,
  known: true,
  sent: !["New", "Withdrawn", "On hold"].includes(name),
  terminal: ["Withdrawn", "Rejected", "Ghosted"].includes(name),
}));

test.each([
  [["New"], [1, 0, 0, 0]],
  [
    ["Applied", "Interview", "Rejected"],
    [1, 1, 1, 0],
  ],
  [["Rejected"], [1, 1, 0, 0]],
  [["Offer"], [1, 1, 1, 1]],
  [
    ["Second round", "Withdrawn"],
    [1, 1, 1, 0],
  ],
  [
    ["Offer", "Interview", "Ghosted"],
    [1, 1, 1, 0],
  ],
  [
    ["Interview", "New"],
    [1, 0, 0, 0],
  ],
  [["On hold"], [1, 0, 0, 0]],
  [
    ["Interview", "On hold"],
    [1, 1, 1, 0],
  ],
])("a job that moved through %j counts %j", (moves, counts) => {
  const moved = (from: string[]) => moves.reduce((now, target) => reachedAfter(now, target, STATUSES), from);
  const sent = STATUSES.some((status) => status.name === moves.at(-1) && status.sent);
  for (const reached of [moved([]), moved(moved([]))])
    expect(funnelOf([{ reached, sent }], STATUSES).map(([, count]) => count)).toEqual(counts);
});
