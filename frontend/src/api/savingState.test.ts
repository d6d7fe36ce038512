import { expect, test } from "vitest";
import { savingState } from "./savingState";

const quiet = { isConnected: true, failed: 0, waiting: 0, typing: 0, drafts: 0 };

test.each([
  [{}, "Saved"],
  [{ drafts: 1 }, "Draft"],
  [{ typing: 1, drafts: 1 }, "Editing"],
  [{ waiting: 1, typing: 1 }, "Saving"],
  [{ failed: 1, waiting: 1 }, "Not saved"],
  [{ isConnected: false }, "Offline"],
])("with %o the header says %s", (now, text) => expect(savingState({ ...quiet, ...now }).text).toBe(text));
