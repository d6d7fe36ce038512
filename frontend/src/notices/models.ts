import { counted, inWords } from "../ui/words";
import type { Wordings } from "./notice";
import {
  checkReading,
  CORRECTED_IN_PLACE,
  MENDED_ELSEWHERE,
  ONLY_INFORMS,
  openEditor,
  openSettings,
  seeActivity,
  type Where,
} from "./remedies";

const TOO_SMALL = "The model cannot take in that much text.";
const BUSY = "The provider is busy, so try again later.";
const UNUSABLE = "Its reply could not be used.";

const WHY_NO_ANSWER: Record<string, string> = {
  rate_limited: BUSY,
  overloaded: BUSY,
  no_credit: "Your account has no credit left.",
  context_too_small: TOO_SMALL,
  prompt_cut: TOO_SMALL,
  timeout: "It took too long.",
  unreachable: "The provider cannot be reached.",
  unauthorized: "The key was not accepted.",
  not_found: "The provider does not know that model.",
  refused: "The provider refused the request.",
  server_error: "The provider has a fault of its own.",
  bad_reply: UNUSABLE,
  rejected: UNUSABLE,
};

const listed = (names: string[]) => names.map((name) => inWords(name).toLowerCase()).join(", ") || "nothing";

/** Of models and their answers. */
export const MODELS: Wordings = {
  models_not_installed: (_, { message }) => ({
    text: "Models need a part of tailor that is not installed. Everything else works without it.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  no_model_needed: () => ({ text: "None is set up, and none is needed.", remedies: ONLY_INFORMS }),
  models_in_use: ({ count, waiting, failed }: { count: number; waiting: number; failed: number }) => ({
    text: `${counted(count, "provider")}, with ${counted(waiting, "request")} open and ${failed} failed.`,
    remedies: ONLY_INFORMS,
  }),
  model_proposed: ({ count }: { count: number }) => ({
    text: count
      ? `Proposed ${counted(count, "wording")}. Nothing prints until you approve it.`
      : "Proposed nothing new.",
    remedies: ONLY_INFORMS,
  }),
  wordings_dropped: ({ count }: { count: number }) => ({
    text: `${counted(count, "wording")} did not pass the checks, and ${count === 1 ? "was" : "were"} dropped.`,
    remedies: ONLY_INFORMS,
  }),
  letter_is_edited: (where: Where) => ({
    text: "You have edited this letter, so it is kept. To start afresh, tailor it again in the editor.",
    remedies: openEditor(where),
  }),
  model_filled: ({ names }: { names: string[] }) => ({ text: `Filled in ${listed(names)}.`, remedies: ONLY_INFORMS }),
  model_evaluated: ({ names, unknown }: { names: string[]; unknown: string[] }) => ({
    text: `Judged ${listed(names)}.${unknown.length ? ` Still unknown: ${listed(unknown)}.` : ""}`,
    remedies: ONLY_INFORMS,
  }),
  model_judged: ({ count, kept }: { count: number; kept: number }, { message }) => ({
    text: `Judged ${counted(count, "requirement")}.${kept ? ` Kept ${kept} as you or an agent judged.` : ""}`,
    remedies: ONLY_INFORMS,
    details: message,
  }),
  model_made_entries: ({ count }: { count: number }) => ({
    text: `Added ${count === 1 ? "an entry" : `${count} entries`} to your career. Check that all is right.`,
    remedies: checkReading(),
  }),
  model_mended: ({ count }: { count: number }) => ({
    text: `Corrected ${counted(count, "value")} that the CV gives otherwise.`,
    remedies: checkReading(),
  }),

  models_failed: ({ outcomes }: { outcomes: string[] }, { message }) => ({
    text: ["No model gave an answer.", ...new Set(outcomes.flatMap((one) => WHY_NO_ANSWER[one] ?? []))].join(" "),
    remedies: openSettings("Check the models"),
    details: message,
  }),
  no_provider: () => ({ text: "No model is set up.", remedies: openSettings("Set one up") }),
  request_answered: () => ({
    text: "The model has answered already. You can undo its change.",
    remedies: seeActivity(),
  }),
  no_such_request: () => ({
    text: "That request is no longer known.",
    remedies: ONLY_INFORMS,
  }),
  request_broken_off: () => ({
    text: "The request was broken off several times, or a newer version of tailor made it. Ask again.",
    remedies: CORRECTED_IN_PLACE,
  }),
  no_such_provider: ({ name }: { name: string }) => ({
    text: `The provider “${name}” has been removed.`,
    remedies: openSettings("Add it again"),
  }),
  keys_would_be_in_workspace: (_, { message }) => ({
    text: "The key was not stored, because the folder for keys lies inside your workspace, which may be shared.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  provider_works: () => ({ text: "It works: the model answered.", remedies: ONLY_INFORMS }),
  provider_needs_model: () => ({ text: "Give the name of the model.", remedies: CORRECTED_IN_PLACE }),
  provider_address_unusable: (_, { message }) => ({
    text: "That is not the address of a model's server.",
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  provider_address_needs_terminal: (_, { message }) => ({
    text: "For your safety, a provider at an address of its own can only be set up in a terminal.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  key_would_travel_in_clear: () => ({
    text: "That provider is not reached by a secure connection, so it is given no key.",
    remedies: MENDED_ELSEWHERE,
  }),
};
