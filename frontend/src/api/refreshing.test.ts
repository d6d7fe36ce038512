import { beforeEach, expect, test, vi } from "vitest";
import { rows } from "./mirrors";
import { changed, refreshAfterTyping } from "./refreshing";

vi.mock("./mirrors", () => ({ rows: { refresh: vi.fn() }, scores: { refresh: vi.fn() } }));
vi.mock("./queries", () => ({ readAgain: vi.fn() }));

const read = () => vi.mocked(rows).refresh.mock.calls.map(([paths]) => paths);

beforeEach(() => void vi.useFakeTimers().clearAllMocks());

test("what was typed into is read again in one go, after a pause", () => {
  for (const path of ["trackers/a.md", "trackers/b.md", "trackers/a.md"]) {
    refreshAfterTyping([path]);
    expect(changed.get().paths).toEqual([path]);
    vi.advanceTimersByTime(500);
  }
  expect(read()).toEqual([]);
  vi.runAllTimers();
  expect(read()).toEqual([["trackers/a.md", "trackers/b.md"]]);
});

test("typing that never pauses does not keep a page stale", () => {
  for (let count = 0; count < 21; count++) {
    refreshAfterTyping(["trackers/a.md"]);
    vi.advanceTimersByTime(500);
  }
  expect(read()).toHaveLength(2);
});
