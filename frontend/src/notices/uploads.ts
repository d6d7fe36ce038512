import { counted } from "../ui/words";
import type { Wordings } from "./notice";
import { fileName } from "./phrases";
import { CORRECTED_IN_PLACE, MENDED_ELSEWHERE } from "./remedies";

type Named = Record<"name", string>;

/** A stored copy is called `content`, which the person would not know. The place of the drop names their file. */
const theFile = (name: string) => (/\/content(\.\w+)?$/.test(name) ? "The file" : `“${fileName(name)}”`);

/** Of files that the person gives: a CV, a posting, a table of jobs. */
export const UPLOADS: Wordings = {
  file_too_large: ({ limit }: { limit: string }) => ({
    text: `The file is larger than ${limit}. Give a smaller one.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  file_too_long: ({ name }: Named) => ({
    text: `${theFile(name)} is too long. Save only the pages that you need.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  file_unreadable: ({ name }: Named, { message }) => ({
    text: `${theFile(name)} cannot be read. Download or export it again.`,
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  file_has_password: ({ name }: Named) => ({
    text: `${theFile(name)} has a password. Save a copy without one.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  file_is_scan: ({ name }: Named) => ({
    text: `${theFile(name)} is a scan or a picture, with no text to read. Export it again from the program that made it, or type it in.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  not_a_text_file: ({ name }: Named, { message }) => ({
    text: `${theFile(name)} cannot be read as text.`,
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  stored_file_gone: () => ({
    text: "That file is no longer stored as you gave it. Add it again.",
    remedies: CORRECTED_IN_PLACE,
  }),
  cv_locked_or_old: ({ name }: Named) => ({
    text: `${theFile(name)} has a password, or is in Word's old format. Save it as a PDF or a new Word file, with no password.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  cv_of_unknown_type: ({ name }: Named) => ({
    text: `${theFile(name)} is not a PDF, a Word file or a JSON Resume. Export your CV as one of those.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  not_a_cv: ({ name }: Named) => ({
    text: `${theFile(name)} does not look like a CV: it has no e-mail address, and no heading such as Experience.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  latex_needs_terminal: (_, { message }) => ({
    text: "LaTeX can run programs, so it can only be imported in a terminal. Here, give the PDF that it makes.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  table_unreadable: ({ name }: Named, { message }) => ({
    text: `${theFile(name)} is not a table of jobs that can be read. It needs links, or a first row with headings such as Title and Company.`,
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  table_is_empty: ({ name }: Named) => ({ text: `${theFile(name)} has no jobs.`, remedies: CORRECTED_IN_PLACE }),
  table_too_long: ({ limit }: { limit: number }) => ({
    text: `The table has more than ${counted(limit, "job")}. Import it in parts.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  row_has_extra_cells: (_, { message }) => ({
    text: "It has more cells than the table has columns.",
    remedies: CORRECTED_IN_PLACE,
    details: message,
  }),
  row_is_empty: () => ({ text: "It has no link, title, company or description.", remedies: CORRECTED_IN_PLACE }),
};
