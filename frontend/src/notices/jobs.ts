import { counted, inWords } from "../ui/words";
import type { Notice, Wordings } from "./notice";
import { followedBy } from "./phrases";
import { openJob, type Where } from "./remedies";

const listed = (names: string[], word: string) => names.map((name) => inWords(name).toLowerCase()).join(` ${word} `);

/** Of adding jobs, and of reading postings and boards. */
export const JOBS: Wordings = {
  link_kept_without_text: (_, { message }) => ({
    text: "The link is saved, but its posting could not be read. Paste the description on the job's page.",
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
  vacancy_closed: () => ({ text: "This vacancy is closed." }),
  date_kept_as_typed: ({ field, typed }: { field: string; typed: string }) => ({
    text: `${inWords(field)}: “${typed}” is kept as it is, but is not a clear date.`,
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
    details: message,
  }),
  employer_not_looked_at: ({ name }: { name: string }, { message }) => ({
    text: `The jobs of ${name} could not be read this time.`,
    details: message,
  }),
  no_match_score: ({ cause }: { cause: Notice }, _, inner) => followedBy("There is no match score.", inner(cause)),
};
