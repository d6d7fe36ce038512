import { hrefOf } from "../ui/route";
import { counted } from "../ui/words";
import type { Remedy, Wordings } from "./notice";
import { MENDED_ELSEWHERE, ONLY_INFORMS, openCareer, openJob, openPage, openSettings, type Where } from "./remedies";

/** Where a person changes a file of this kind. */
function openItsPage(kind: string): Remedy[] {
  if (["career", "quarry", "overrides"].includes(kind)) return openCareer("Open your career");
  if (kind === "letter") return openCareer("Open your letter", "letter");
  if (kind === "preferences") return openCareer("Open your preferences", "preferences");
  if (kind === "notes") return openPage("Open your notes", "notes");
  return ["settings", "board"].includes(kind) ? openSettings() : MENDED_ELSEWHERE;
}

/** Of the history and undo. */
export const HISTORY: Wordings = {
  undo_blocked: ({ first_id, words, others }: { first_id: number; words: string; others: number }) => ({
    text:
      `A later change is in the way: ${words}. Undo that one first.` +
      (others ? ` The same goes for ${counted(others, "other change")}.` : ""),
    remedies: [{ label: "Show that change", href: hrefOf("activity", { change: String(first_id) }) }],
  }),
  undo_out_of_reach: ({ kind, tracker }: { kind: string } & Where) => ({
    text: "The same place has changed since, in a way that cannot be undone. Change it back by hand.",
    remedies: tracker ? openJob({ tracker }) : openItsPage(kind),
  }),
  undone_already: () => ({ text: "It is undone already.", remedies: ONLY_INFORMS }),
  no_such_change: () => ({ text: "It is no longer in the history.", remedies: ONLY_INFORMS }),
  nothing_to_undo: () => ({ text: "There is nothing to undo.", remedies: ONLY_INFORMS }),
  upgrade_stays: (_, { message }) => ({
    text: "An upgrade cannot be undone. A backup was made before it.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
};
