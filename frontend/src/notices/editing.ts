import { counted } from "../ui/words";
import type { Wordings } from "./notice";
import { CORRECTED_IN_PLACE, ONLY_INFORMS, openCareer, openSettings, seeActivity } from "./remedies";

const CRITERION_FAULTS: Record<string, string> = {
  shares: "has a share or a penalty that is less than nothing, or more than the whole",
  range: "needs a best value that differs from its worst",
  choices: "needs at least one choice",
};

/** Of editing, settings and profiles. */
export const EDITING: Wordings = {
  typed_before_tailoring_again: () => ({
    text: "The document was tailored again, or changed its language, after this was typed. Copy what you still want.",
    remedies: CORRECTED_IN_PLACE,
  }),
  typed_in_a_deleted_line: () => ({
    text: "Its line has been deleted. Copy what you still want.",
    remedies: CORRECTED_IN_PLACE,
  }),
  typing_kept_in_history: () => ({
    text: "A line was deleted or replaced while it was being typed in. Its last words are under Activity.",
    remedies: seeActivity(),
  }),
  document_moved: () => ({
    text: "This document has changed its format or language.",
    remedies: [{ label: "Load it again", act: () => location.reload() }],
  }),
  format_has_its_own_edits: () => ({
    text: "You have edited this document in this format before, so it shows those edits. The other format keeps its own.",
    remedies: ONLY_INFORMS,
  }),
  too_long_for_a_preview: () => ({
    text: "The text is too long to be shown as a page. Shorten it.",
    remedies: CORRECTED_IN_PLACE,
  }),
  text_too_long: () => ({ text: "The text is too long to be kept. Shorten it.", remedies: CORRECTED_IN_PLACE }),
  new_line_is_empty: () => ({ text: "A new line needs some words.", remedies: CORRECTED_IN_PLACE }),
  ticked_line_is_gone: () => ({ text: "The line has been moved or deleted meanwhile.", remedies: seeActivity() }),
  outdated_in_the_career: () => ({
    text: "This wording is out of date for every job, so it is confirmed in your career.",
    remedies: openCareer("Open your career"),
  }),
  status_not_added: ({ name, exists }: { name: string; exists: boolean }) => ({
    text: exists ? `There is a status “${name}” already.` : `The status that “${name}” was to follow is gone.`,
    remedies: openSettings(),
  }),
  criterion_unusable: ({ name, fault }: { name: string; fault: string }, { message }) => ({
    text: `The criterion “${name}” ${CRITERION_FAULTS[fault] ?? "cannot be used"}.`,
    remedies: openSettings("Correct it"),
    details: message,
  }),
  status_in_use: ({ name, count }: { name: string; count: number }) => ({
    text: `“${name}” is the status of ${counted(count, "job")}. Remove it again, and say where they go.`,
    remedies: openSettings(),
  }),
};
