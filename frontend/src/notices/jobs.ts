import { counted, inWords } from "../ui/words";
import type { Notice, Wordings } from "./notice";
import { followedBy } from "./phrases";
import { CORRECTED_IN_PLACE, MENDED_ELSEWHERE, ONLY_INFORMS, openJob, seeActivity, type Where } from "./remedies";

const listed = (names: string[], word: string) => names.map((name) => inWords(name).toLowerCase()).join(` ${word} `);

/** Of adding jobs, and of reading postings and boards. */
export const JOBS: Wordings = {
  field_kept: ({ field }: { field: string }) => ({
    text: `${inWords(field)} is kept as you set it.`,
    remedies: ONLY_INFORMS,
  }),
  move_back_blocked: ({ status }: { status: string }) => ({
    text: `Only you can move the job back to ${status}.`,
    remedies: ONLY_INFORMS,
  }),
  job_too_long: () => ({
    text: "The job would be too long to be kept. Shorten its description or its notes.",
    remedies: CORRECTED_IN_PLACE,
  }),
  job_is_gone: () => ({
    text: "This job is no longer there. It was deleted or renamed.",
    remedies: seeActivity(),
  }),
  job_ids_used_up: (_, { message }) => ({
    text: "No job can be added, because one of your jobs has the highest number that there can be. Lower it in that job's note.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  job_changed_meanwhile: () => ({
    text: "Someone else changed the job just now, so it was left as it is.",
    remedies: seeActivity(),
  }),
  link_kept_without_text: (where: Where, { message }) => ({
    text: "The link is saved, but its posting could not be read.",
    remedies: openJob(where, "Paste the posting"),
    details: message,
  }),
  name_is_a_guess: ({ name, guess, ...where }: { name: string; guess: string } & Where) => ({
    text: `The ${name} may be “${guess}”. No document names it until you confirm that.`,
    remedies: openJob(where, "Confirm it"),
  }),
  posting_lacks_names: ({ names, ...where }: { names: string[] } & Where) => ({
    text: `The posting names no ${listed(names, "or")}.`,
    remedies: openJob(where, "Fill it in"),
  }),
  vacancy_closed: () => ({ text: "This vacancy is closed.", remedies: ONLY_INFORMS }),
  date_kept_as_typed: ({ field, typed, ...where }: { field: string; typed: string } & Where) => ({
    text: `${inWords(field)}: “${typed}” is kept as it is, but is no date, or could mean two days.`,
    remedies: openJob(where, "Choose the date"),
  }),
  job_already_there: ({ parts, ...where }: { parts: string[] } & Where) => ({
    text: `You have this job already. It did not take the new ${listed(parts, "and")}.`,
    remedies: openJob(where),
  }),
  same_link_as_other_job: (where: Where) => ({
    text: "Another of your jobs has the same link, with another title or text. If it is the same job, delete one.",
    remedies: openJob(where, "Open the other job"),
  }),
  similar_job: (where: Where) => ({
    text: "You have a job with a similar title at this employer. If it is the same job, delete one.",
    remedies: openJob(where, "Open the other job"),
  }),
  job_id_taken: () => null,
  board_read_in_part: ({ name, count }: { name: string; count: number }, { message }) => ({
    text: `Only ${counted(count, "job")} of ${name} could be read. There are more.`,
    remedies: ONLY_INFORMS,
    details: message,
  }),
  employer_not_looked_at: ({ name }: { name: string }, { message }) => ({
    text: `The jobs of ${name} could not be read this time.`,
    remedies: ONLY_INFORMS,
    details: message,
  }),
  no_match_score: ({ cause }: { cause: Notice }, _, inner) => followedBy("There is no match score.", inner(cause)),

  job_needs_a_name: () => ({ text: "Give the company or the position.", remedies: CORRECTED_IN_PLACE }),
  job_lacks_name: ({ name, ...where }: { name: string } & Where) => ({
    text: `No document can be made until the job has a ${name}.`,
    remedies: openJob(where, "Fill it in"),
  }),
  job_field_unusable: ({ field, ...where }: { field: string } & Where, { message }) => ({
    text: `The job's “${field === "why" ? "Reason" : inWords(field)}” has a value that cannot be used.`,
    remedies: openJob(where, "Correct it"),
    details: message,
  }),
  posting_is_empty: () => ({ text: "That posting is empty.", remedies: CORRECTED_IN_PLACE }),
  page_has_no_posting: (_, { message }) => ({
    text: "No job posting was found on that page. Paste its description as text.",
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  description_too_long: ({ limit }: { limit: number }) => ({
    text: `The description has more than ${counted(limit, "character")}. Shorten it.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  not_a_link: ({ typed }: { typed: string }) => ({
    text: `“${typed}” is not a web address. Copy it from your browser's address bar.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  private_address: ({ host }: { host: string }) => ({
    text: `${host} is not a public site, so it is not read. Paste the posting's text.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  too_many_to_fetch: ({ limit }: { limit: number }) => ({
    text: `At most ${counted(limit, "link")} can be read at once. Import them in parts.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  no_board_at_link: ({ is_several }: { is_several: boolean }) => ({
    text: `That page leads to ${is_several ? "several job boards" : "no job board that tailor knows"}. Give the link of one of the employer's jobs.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  board_unreadable: ({ is_unknown }: { is_unknown: boolean }, { message }) => ({
    text: is_unknown
      ? "There is no job board at that address. Check the link."
      : "The job board cannot be read just now. Try again later.",
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  no_employer_watched: () => ({
    text: "You are not watching any employer yet. Add the link to one's jobs.",
    remedies: CORRECTED_IN_PLACE,
  }),
  employer_not_watched: () => ({
    text: "That employer is no longer watched.",
    remedies: ONLY_INFORMS,
  }),
  scan_too_old: () => ({
    text: "This list of jobs is more than 15 minutes old. Search again.",
    remedies: CORRECTED_IN_PLACE,
  }),
};
