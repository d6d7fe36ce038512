import { expect, test } from "vitest";
import { isEmpty, nextStep, type Progress, type Situation } from "./steps";

const added: Situation = {
  lacksSomething: false,
  hasDoubts: true,
  questions: 2,
  wordings: 1,
  page: "1",
  isSent: false,
};
const downloaded: Progress = { check: "yes", questions: "yes", wordings: "1", look: "1", download: "1" };

test("the steps come in their order", () => {
  const passed = Object.entries(downloaded);
  const steps = passed.map((_, count) => nextStep(added, Object.fromEntries(passed.slice(0, count))));
  expect([...steps, nextStep(added, downloaded)]).toEqual([...Object.keys(downloaded), "send"]);
});

test("a step with nothing in it is passed over", () =>
  expect(nextStep({ ...added, hasDoubts: false, questions: 0, wordings: 0 }, {})).toBe("look"));

test("a step that never had anything in it is empty, and one that was worked off is not", () => {
  const clear = { ...added, questions: 0, wordings: 0 };
  const empty = (now: Situation, progress: Progress) =>
    (["check", "questions", "wordings"] as const).filter((step) => isEmpty(step, now, progress));
  expect(empty(added, {})).toEqual([]);
  expect(empty({ ...clear, isSent: true }, { wordings: "0" })).toEqual(["questions", "wordings"]);
  expect(empty(clear, { "had wordings": "yes" })).toEqual(["questions"]);
});

test.each([
  [{ page: "2" }, "look"],
  [{ wordings: 2 }, "wordings"],
  [{ lacksSomething: true }, "check"],
  [{ page: "2", isSent: true }, "send"],
])("after the download, %o leads to %s", (change, step) =>
  expect(nextStep({ ...added, ...change }, downloaded)).toBe(step),
);
