import type { Name } from "./client";
import { rows, scores } from "./mirrors";
import { readAgain } from "./queries";
import { Store } from "./store";

const OF_ALL_JOBS: Name[] = ["get_job_states", "get_follow_ups", "search_jobs", "get_history"];
const OF_A_TREE: Name[] = [
  "get_tree",
  "explain_tailoring",
  "get_job_states",
  "get_history",
  "list_pdfs",
  "get_proposals",
];

/** The files of the latest change; null where any may have changed. */
export const changed = new Store<{ paths: string[] | null }>({ paths: null });

const PAUSE_MILLISECONDS = 1200;
const LONGEST_WAIT_MILLISECONDS = 5000;
let typing: { paths: string[]; since: number; timer: number } | null = null;

/** Read again what rests on these files. */
export function refresh(paths: string[] | null): Promise<void> {
  changed.set({ paths });
  return readWhatRestsOn(paths);
}

/** Typed words show by themselves, and the preview follows at once. All else waits for a pause in the typing. */
export function refreshAfterTyping(paths: string[]): void {
  changed.set({ paths });
  clearTimeout(typing?.timer);
  const [all, since] = [[...new Set([...(typing?.paths ?? []), ...paths])], typing?.since ?? Date.now()];
  const read = () => {
    typing = null;
    void readWhatRestsOn(all);
  };
  const wait = Math.min(PAUSE_MILLISECONDS, since + LONGEST_WAIT_MILLISECONDS - Date.now());
  typing = { paths: all, since, timer: setTimeout(read, wait) };
}

async function readWhatRestsOn(paths: string[] | null): Promise<void> {
  const notes = paths?.filter((path) => /^trackers\/.*\.md$/i.test(path)) ?? [];
  const others = paths?.filter((path) => !notes.includes(path));
  if (others?.every((path) => /^data\/(applications|documents)(\/|$)/.test(path))) {
    void scores.refresh(notes);
    await Promise.all([
      rows.refresh(notes),
      readAgain(
        (name, request) =>
          (notes.length > 0 && (OF_ALL_JOBS.includes(name) || notes.includes(request.tracker_path ?? ""))) ||
          (others.length > 0 && OF_A_TREE.includes(name)),
      ),
    ]);
  } else {
    const isOfTheCareer = others?.every((path) =>
      /^data\/(quarry|evidence|profiles|templates|preferences)(\/|$)/.test(path),
    );
    void scores.refresh();
    await Promise.all([rows.refresh(isOfTheCareer ? notes : undefined), readAgain(() => true)]);
  }
}
