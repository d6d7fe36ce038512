import { counted } from "../ui/words";
import type { Wordings } from "./notice";
import { quoted } from "./phrases";
import { openCareer, openEditor, openJob, type Where } from "./remedies";

/** Of the career and its wordings. */
export const CAREER: Wordings = {
  open_conflicts: ({ count, profile }: { count: number; profile: string }) => ({
    text: `Your sources disagree on ${counted(count, "fact")}. Until you settle that, documents keep the earlier value.`,
    remedies: openCareer("Settle", "sources", profile),
  }),
  outdated_wording: ({ words, changed, ...where }: { words: string; changed: string[] } & Where) => ({
    text: `“${words}” does not print, because your career no longer says ${quoted(changed)}.`,
    remedies: openEditor(where, "Reword or confirm it"),
  }),
  wordings_waiting: ({ count, ...where }: { count: number } & Where) => ({
    text: `The documents lack ${counted(count, "new wording")} that you have not approved yet.`,
    remedies: openJob(where, "Review the wordings"),
  }),
  letter_lacks_why: (where: Where) => ({
    text: "The letter does not say why you want to work for this employer.",
    remedies: openJob(where, "Give your reason"),
  }),
};
