import { inWords } from "../ui/words";
import type { Worded, Wordings } from "./notice";
import { CORRECTED_IN_PLACE, ONLY_INFORMS, openCareer } from "./remedies";

const CHANGES: Record<string, string> = {
  career: "Your career has changed.",
  job: "The job has changed.",
  tracker: "The job has changed.",
  evidence: "What answers the job's requirements has changed.",
  options: "The format, language or page limit has changed.",
  design: "The look has changed.",
  code: "tailor was upgraded.",
  sent: "The job's status has changed.",
};

const reason = (text: string): Worded => ({ text, remedies: ONLY_INFORMS });

const thoughItAnswers = (asked: string) => (asked ? `, though it answers ${asked}` : "");

/** Why a document is out of date, a line is kept or cut, or a score is what it is. Most are parts of a line. */
export const REASONS: Wordings = {
  stale_because: ({ task, changed }: { task: string; changed: string | null }) =>
    task === "context" ? null : reason(CHANGES[changed ?? ""] ?? "It needs to be built again."),

  kept_pinned: () => reason("pinned"),
  kept_always: () => reason("always shown"),
  kept_answers: ({ asked }: { asked: string }) => reason(`answers ${asked}`),
  kept_related: () => reason("its subject is close to the posting's"),
  kept_fills_page: () => reason("there is room for it"),
  kept_without_posting: () => reason("there is no posting to choose by"),
  cut_hidden: () => reason("you hid it"),
  cut_outdated: () => reason("your career no longer says this"),
  cut_unticked: () => reason("not ticked in your career"),
  cut_too_long: () => reason("too long for a resume"),
  cut_at_maximum: ({ limit }: { limit: number }) => reason(`you allow at most ${limit} here`),
  cut_trivia: () => reason("too minor to print unless you pin it"),
  cut_weaker: () => reason("its role has stronger lines, and it answers no requirement"),
  cut_not_chosen: ({ asked }: { asked: string }) => reason(`not chosen${thoughItAnswers(asked)}`),
  cut_no_room: ({ asked }: { asked: string }) =>
    reason(`no room${thoughItAnswers(asked) || ", and it answers no requirement"}`),
  cut_repeats: ({ asked }: { asked: string }) => reason(`other lines already answer ${asked}`),
  cut_by_format: ({ country, what }: { country: string; what: string }) =>
    reason(`the ${inWords(country)} format leaves out ${what}`),
  line_is_variant: () => reason("another wording"),
  line_by_agent: () => reason("worded by an agent"),
  line_unsourced: () => reason("your career does not back it"),
  line_untranslated: () => reason("not translated"),
  line_locked: () => reason("locked"),

  score_of_match: ({ outcome }: { outcome: string }) => reason(inWords(outcome.toLowerCase())),
  score_needs_pay_floor: () => ({
    text: "Pay counts once you give your lowest pay.",
    remedies: openCareer("Give it", "preferences"),
  }),
  score_needs_home: () => ({
    text: "It counts once you say where you live.",
    remedies: openCareer("Give your town", "preferences"),
  }),
  score_place_unknown: () => ({
    text: "Your town or the job's is not one that tailor knows.",
    remedies: openCareer("Check your town", "preferences"),
  }),
  score_other_currency: ({ paid, wanted }: { paid: string; wanted: string }) => ({
    text: `It pays in ${paid}, and your lowest pay is in ${wanted}.`,
    remedies: openCareer("Change your lowest pay", "preferences"),
  }),
  score_value_unusable: ({ value }: { value: string }) => ({
    text: `“${value}” cannot be scored.`,
    remedies: CORRECTED_IN_PLACE,
  }),
};
