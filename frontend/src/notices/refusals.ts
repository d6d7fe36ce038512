import { DEFAULT_PROFILE } from "../career/useProfile";
import { inWords } from "../ui/words";
import type { Wordings } from "./notice";
import { factName } from "./phrases";
import { CORRECTED_IN_PLACE, ONLY_INFORMS, openCareer, seeActivity } from "./remedies";

/** By the kind of the problem, as pydantic names it. */
function whatIsWrong(kind: string, limit: number | null): string | undefined {
  const most = limit?.toLocaleString("en");
  if (kind === "missing" || (kind.endsWith("too_short") && limit === 1)) return "must not be empty";
  if (kind === "string_too_long") return `can have at most ${most} characters`;
  if (kind === "too_long") return `can have at most ${most} entries`;
  if (kind === "greater_than_equal") return `must be at least ${most}`;
  if (kind === "greater_than") return `must be more than ${most}`;
  if (kind === "less_than_equal") return `must be at most ${most}`;
  if (kind === "less_than") return `must be less than ${most}`;
  if (kind.startsWith("int_")) return "must be a whole number";
  if (kind.startsWith("float_")) return "must be a number";
  return undefined;
}

/** Of an edit or a request that was not carried out. */
export const REFUSALS: Wordings = {
  invalid_value: ({ field, kind, limit }: { field: string; kind: string; limit: number | null }, { message }) => {
    const name = field ? `“${inWords(field)}”` : "A value";
    const wrong = whatIsWrong(kind, limit);
    return wrong
      ? { text: `${name} ${wrong}.`, remedies: CORRECTED_IN_PLACE }
      : { text: `${name} cannot be used as it is written.`, remedies: CORRECTED_IN_PLACE, details: message };
  },
  value_unusable: ({ path }: { path: string }, { message }) => ({
    text: `That cannot be used as the ${factName(path)}.${/(start|end)$/.test(path) ? " Give a year and a month, such as March 2021." : ""}`,
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  name_needed: () => ({ text: "Your name cannot be empty.", remedies: CORRECTED_IN_PLACE }),
  not_an_email: () => ({ text: "That is not an e-mail address.", remedies: CORRECTED_IN_PLACE }),
  dates_refused: ({ dates }: { dates: string }) => ({
    text: `“${dates}” ends before it starts. Correct the dates.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  line_is_gone: () => ({
    text: "That line or entry is no longer there. It was deleted or hidden meanwhile.",
    remedies: seeActivity(),
  }),
  requirement_is_gone: () => ({
    text: "That requirement is no longer there. It was removed, or the posting has changed.",
    remedies: seeActivity(),
  }),
  changed_meanwhile: () => ({
    text: "This was changed elsewhere just now, so it was left as it is. Try again.",
    remedies: CORRECTED_IN_PLACE,
  }),
  entry_needs_a_name: () => ({
    text: "A new entry needs a title, or the name of the employer or school.",
    remedies: CORRECTED_IN_PLACE,
  }),
  line_is_empty: () => ({ text: "The new line has no words.", remedies: CORRECTED_IN_PLACE }),
  answered_already: () => ({ text: "That line has been answered already.", remedies: ONLY_INFORMS }),
  words_cannot_be_saved: ({ words }: { words: string }, { message }) => ({
    text: `“${words}” cannot be saved in that place as it is written. Word it another way.`,
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  no_place_for_fact: (_, { message }) => ({
    text: "That cannot be added in this place.",
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  fact_is_changed_in_career: () => ({
    text: "Names, titles and dates are the same for every job, so they are changed in your career.",
    remedies: openCareer("Open your career"),
  }),
  fact_is_not_translated: () => ({
    text: "Names and dates are the same in every language, so this is not translated.",
    remedies: ONLY_INFORMS,
  }),
  already_in_language: ({ wanted }: { wanted: string }) => ({
    text: `Your career is in ${inWords(wanted)} already.`,
    remedies: ONLY_INFORMS,
  }),
  career_too_long: () => ({
    text: "That would make your career too long to keep. Shorten some of its lines.",
    remedies: openCareer("Open your career"),
  }),
  edit_refused: (_, { message }) => ({
    text: "That edit goes beyond what your career says or allows, so nothing was changed.",
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  approve_one_language: () => ({
    text: "These wordings are in two languages. Approve them one at a time.",
    remedies: CORRECTED_IN_PLACE,
  }),
  quote_not_in_posting: () => ({
    text: "The posting does not have those words. Copy them exactly.",
    remedies: CORRECTED_IN_PLACE,
  }),
  evidence_needs_line: () => ({ text: "Choose the line of your career that shows it.", remedies: CORRECTED_IN_PLACE }),
  term_is_on_a_line: ({ words, term }: { words: string; term: string }) => ({
    text: `You said that “${words}” shows ${term}. Take that off the line first.`,
    remedies: openCareer("Open your career"),
  }),
  profile_exists: ({ name }: { name: string }) => ({
    text: `There is a profile “${name}” already. Choose another name.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  profile_name_unusable: () => ({
    text: "A profile's name can have only letters, digits and hyphens.",
    remedies: CORRECTED_IN_PLACE,
  }),
  no_such_profile: ({ name }: { name: string }) =>
    name === DEFAULT_PROFILE
      ? { text: "There is no career yet.", remedies: openCareer("Bring your CV") }
      : { text: `There is no profile “${name}”.`, remedies: openCareer("Open your career") },
};
