import { counted, inWords } from "../ui/words";
import type { Wordings } from "./notice";

const listed = (names: string[]) => names.map((name) => inWords(name).toLowerCase()).join(", ") || "nothing";

/** Of models and their answers. */
export const MODELS: Wordings = {
  models_not_installed: (_, { message }) => ({
    text: "Models need a part of tailor that is not installed. Everything else works without it.",
    details: message,
  }),
  no_model_needed: () => ({ text: "None is set up, and none is needed." }),
  models_in_use: ({ count, waiting, failed }: { count: number; waiting: number; failed: number }) => ({
    text: `${counted(count, "provider")}, with ${counted(waiting, "request")} open and ${failed} failed.`,
  }),
  model_proposed: ({ count }: { count: number }) => ({
    text: count
      ? `Proposed ${counted(count, "wording")}. Nothing prints until you approve it.`
      : "Proposed nothing new.",
  }),
  wordings_dropped: ({ count }: { count: number }) => ({
    text: `${counted(count, "wording")} did not pass the checks, and ${count === 1 ? "was" : "were"} dropped.`,
  }),
  letter_is_edited: () => ({
    text: "You have edited this letter, so it is kept. To start afresh, tailor it again in the editor.",
  }),
  model_filled: ({ names }: { names: string[] }) => ({ text: `Filled in ${listed(names)}.` }),
  model_evaluated: ({ names, unknown }: { names: string[]; unknown: string[] }) => ({
    text: `Judged ${listed(names)}.${unknown.length ? ` Still unknown: ${listed(unknown)}.` : ""}`,
  }),
  model_judged: ({ count, kept }: { count: number; kept: number }, { message }) => ({
    text: `Judged ${counted(count, "requirement")}.${kept ? ` Kept ${kept} as you or an agent judged.` : ""}`,
    details: message,
  }),
  model_made_entries: ({ count }: { count: number }) => ({
    text: `Added ${count === 1 ? "an entry" : `${count} entries`} to your career. Check that all is right.`,
  }),
  model_mended: ({ count }: { count: number }) => ({
    text: `Corrected ${counted(count, "value")} that the CV gives otherwise.`,
  }),
};
