import { inWords } from "../ui/words";
import type { Wordings } from "./notice";
import { checkCareer, checkReading, MENDED_ELSEWHERE, ONLY_INFORMS, openCareer } from "./remedies";

const UNPRINTED: Record<string, string> = {
  code: "A block of code in your career",
  image: "An image in your career",
  above_name: "The text above your name",
  above_salutation: "The text above the letter's greeting",
  below_valediction: "The text below the letter's closing",
};

const STAYS = "stays part of your design, the same for every job";

/** Of what may have been misread in a CV, in LaTeX, or in the career's own Markdown. */
export const READING: Wordings = {
  no_name_found: () => ({ text: "Your name was not found.", remedies: openCareer("Give your name") }),
  no_email_found: () => ({
    text: "No e-mail address was found, so an employer could not write to you.",
    remedies: checkReading(),
  }),
  no_experience_found: () => ({ text: "No work experience was found.", remedies: openCareer("Add a role") }),
  name_guessed: ({ name }: { name: string }) => ({
    text: `“${name}” was taken for your name.`,
    remedies: checkReading(),
  }),
  email_may_be_anothers: ({ email }: { email: string }) => ({
    text: `“${email}” is not at the top of the CV, and may be someone else's address.`,
    remedies: checkReading(),
  }),
  heading_guessed: ({ title, kind }: { title: string; kind: string }) => ({
    text: `The section “${title}” was taken for ${inWords(kind)}.`,
    remedies: checkCareer(),
  }),
  roles_without_heading: () => ({
    text: "Some roles stand under no heading, and were taken for your experience.",
    remedies: checkReading(),
  }),
  line_without_heading: ({ words }: { words: string }) => ({
    text: `“${words}” stands under no heading, and was left out.`,
    remedies: openCareer("Add it"),
  }),
  part_not_read: ({ words }: { words: string }) => ({
    text: `Some or all of “${words}” was left out.`,
    remedies: openCareer("Add it"),
  }),
  word_may_have_hyphen: ({ word }: { word: string }) => ({
    text: `“${word}” was split at the end of a line, and may need a hyphen.`,
    remedies: checkCareer(),
  }),
  cv_letters_unreadable: ({ words }: { words: string }) => ({
    text: `Some letters of “${words}” could not be read.`,
    remedies: checkCareer(),
  }),
  page_left_out: () => ({
    text: "A page does not seem to be part of the CV, and was left out.",
    remedies: checkReading(),
  }),
  page_is_picture: () => ({ text: "A page is only a picture, and was not read.", remedies: checkReading() }),
  page_is_scan: () => ({ text: "A page is a scan, so some of its letters may be wrong.", remedies: checkReading() }),
  sideways_text: () => ({ text: "Text that runs sideways or at a slant was not read.", remedies: checkReading() }),

  entry_lacks_field: ({ name, entry }: { name: string; entry: string }) => ({
    text: `No ${name} was found for “${entry}”.`,
    remedies: checkReading(),
  }),
  entry_lacks_dates: ({ entry }: { entry: string }) => ({
    text: `No dates were found for “${entry}”.`,
    remedies: checkReading(),
  }),
  entry_has_further_name: ({ entry }: { entry: string }) => ({
    text: `The heading of “${entry}” has a further name, which may be the employer or the title.`,
    remedies: checkReading(),
  }),
  field_looks_odd: ({ name, value }: { name: string; value: string }) => ({
    text: `“${value}” was taken for the ${name}, but does not look like one.`,
    remedies: checkReading(),
  }),
  fields_may_be_swapped: ({ value, name, other }: { value: string; name: string; other: string }) => ({
    text: `“${value}” was taken for the ${name}, but may be the ${other}.`,
    remedies: checkReading(),
  }),
  dates_unreadable: ({ dates }: { dates: string }) => ({
    text: `The dates “${dates}” could not be read.`,
    remedies: checkCareer(),
  }),
  dates_run_backwards: ({ dates }: { dates: string }) => ({
    text: `The dates “${dates}” end before they start.`,
    remedies: checkCareer(),
  }),
  dates_ambiguous: ({ dates, start, end }: { dates: string; start: string; end: string }) => ({
    text: `“${dates}” was read as ${start} to ${end}. Day and month may be the other way round.`,
    remedies: checkReading(),
  }),

  section_stays_in_theme: ({ title }: { title: string }) => ({
    text: `${title ? `The section “${title}”` : "The text above the first heading"} was not understood, so it ${STAYS}.`,
    remedies: ONLY_INFORMS,
  }),
  text_stays_in_theme: ({ words }: { words: string }) => ({ text: `“${words}” ${STAYS}.`, remedies: ONLY_INFORMS }),
  bibliography_stays_in_theme: () => ({ text: `The bibliography ${STAYS}.`, remedies: ONLY_INFORMS }),
  letter_stays_in_theme: () => ({
    text: "The letter that follows your resume is left out of every job's resume.",
    remedies: ONLY_INFORMS,
  }),
  read_as_further_role: ({ title, employer }: { title: string; employer: string }) => ({
    text: `“${title}” was read as a further role at ${employer}.`,
    remedies: checkCareer(),
  }),
  prints_otherwise: ({ words }: { words: string }) => ({
    text: `“${words}” may have been misread. Compare it with your PDF.`,
    remedies: checkCareer(),
  }),
  markup_needs_same_text: ({ words }: { words: string }, { message }) => ({
    text: `A footnote or symbol in “${words}” prints only as long as you leave that text unchanged.`,
    remedies: ONLY_INFORMS,
    details: message,
  }),

  does_not_print: ({ what }: { what: string }, { message }) => ({
    text: `${UNPRINTED[what] ?? "Some text"} does not print.`,
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  taken_as_private: ({ label }: { label: string }, { message }) => ({
    text: `What you wrote under “${label}” is taken as private, and does not print.`,
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  kept_as_note: ({ title }: { title: string }, { message }) => ({
    text: `The section “${title}” is kept as a note, and does not print.`,
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  empty_heading: ({ title }: { title: string }) => ({
    text: `The section “${title}” is empty, so it does not print.`,
    remedies: openCareer("Add to it"),
  }),
  summary_start_guessed: (_, { message }) => ({
    text: "It is not clear where another wording of your summary begins.",
    remedies: checkCareer(),
    details: message,
  }),
  variant_without_line: (_, { message }) => ({
    text: "A line of your career is marked as another wording, but stands under no line that it could replace. It does not print.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  variant_without_paragraph: (_, { message }) => ({
    text: "A paragraph of your letter is marked as another wording, but stands under no paragraph. It may print beside any other.",
    remedies: openCareer("Check your letter", "letter"),
    details: message,
  }),
  unknown_blank: ({ blank }: { blank: string }, { message }) => ({
    text: `A paragraph of your letter cannot print, because there is nothing to fill “${blank}” with.`,
    remedies: openCareer("Edit your letter", "letter"),
    details: message,
  }),
};
