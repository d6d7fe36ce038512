import { hrefOf } from "../ui/route";
import { counted } from "../ui/words";
import type { Wordings } from "./notice";

/** Of editing, settings and profiles. */
export const EDITING: Wordings = {
  typed_before_tailoring_again: () => ({
    text: "The document was tailored again, or changed its language, after this was typed. Copy what you still want.",
  }),
  typed_in_a_deleted_line: () => ({ text: "Its line has been deleted. Copy what you still want." }),
  typing_kept_in_history: () => ({
    text: "A line was deleted or replaced while it was being typed in. Its last words are under Activity.",
    remedies: [{ label: "Open Activity", href: hrefOf("activity") }],
  }),
  document_moved: () => ({
    text: "This document has changed its format or language.",
    remedies: [{ label: "Load it again", act: () => location.reload() }],
  }),
  format_has_its_own_edits: () => ({
    text: "You have edited this document in this format before, so it shows those edits. The other format keeps its own.",
  }),
  too_long_for_a_preview: () => ({ text: "The text is too long to be shown as a page. Shorten it." }),
  new_line_is_empty: () => ({ text: "A new line needs some words." }),
  ticked_line_is_gone: () => ({ text: "The line has been moved or deleted meanwhile." }),
  outdated_in_the_career: () => ({
    text: "This wording is out of date for every job, so it is confirmed in your career.",
    remedies: [{ label: "Open your career", href: hrefOf("career") }],
  }),
  status_not_added: ({ name, exists }: { name: string; exists: boolean }) => ({
    text: exists ? `There is a status “${name}” already.` : `The status that “${name}” was to follow is gone.`,
  }),
  status_in_use: ({ name, count }: { name: string; count: number }) => ({
    text: `“${name}” is the status of ${counted(count, "job")}. Remove it again, and say where they go.`,
    remedies: [{ label: "Open the settings", href: hrefOf("settings") }],
  }),
};
