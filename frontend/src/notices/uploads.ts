import { counted } from "../ui/words";
import type { Wordings } from "./notice";
import { fileName } from "./phrases";

type Named = Record<"name", string>;

/** Of files that the person gives: a CV, a posting, a table of jobs. */
export const UPLOADS: Wordings = {
  file_too_large: ({ limit }: { limit: string }) => ({ text: `The file is larger than ${limit}. Give a smaller one.` }),
  file_too_long: ({ name }: Named) => ({ text: `“${fileName(name)}” is too long. Save only the pages that you need.` }),
  file_unreadable: ({ name }: Named, { message }) => ({
    text: `“${fileName(name)}” cannot be read. Download or export it again.`,
    details: message,
  }),
  file_has_password: ({ name }: Named) => ({ text: `“${fileName(name)}” has a password. Save a copy without one.` }),
  file_is_scan: ({ name }: Named) => ({
    text: `“${fileName(name)}” is a scan or a picture, with no text to read. Export it again from the program that made it, or type it in.`,
  }),
  not_a_text_file: ({ name }: Named, { message }) => ({
    text: `“${fileName(name)}” cannot be read as text.`,
    details: message,
  }),
  stored_file_gone: () => ({ text: "That file is no longer stored. Add it again." }),
  cv_locked_or_old: ({ name }: Named) => ({
    text: `“${fileName(name)}” has a password, or is in Word's old format. Save it as a PDF or a new Word file, with no password.`,
  }),
  cv_of_unknown_type: ({ name }: Named) => ({
    text: `“${fileName(name)}” is not a PDF, a Word file or a JSON Resume. Export your CV as one of those.`,
  }),
  not_a_cv: ({ name }: Named) => ({
    text: `“${fileName(name)}” does not look like a CV: it has no e-mail address, and no heading such as Experience.`,
  }),
  latex_needs_terminal: (_, { message }) => ({
    text: "LaTeX can run programs, so it can only be imported in a terminal. Here, give the PDF that it makes.",
    details: message,
  }),
  table_unreadable: ({ name }: Named, { message }) => ({
    text: `“${fileName(name)}” is not a table of jobs that can be read. It needs links, or a first row with headings such as Title and Company.`,
    details: message,
  }),
  table_is_empty: ({ name }: Named) => ({ text: `“${fileName(name)}” has no jobs.` }),
  table_too_long: ({ limit }: { limit: number }) => ({
    text: `The table has more than ${counted(limit, "job")}. Import it in parts.`,
  }),
  row_has_extra_cells: (_, { message }) => ({
    text: "It has more cells than the table has columns.",
    details: message,
  }),
  row_is_empty: () => ({ text: "It has no link, title, company or description." }),
};
