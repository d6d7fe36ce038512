import { counted, inWords } from "../ui/words";
import type { Notice, Wordings } from "./notice";
import { documentName, followedBy, quoted } from "./phrases";
import {
  buildAgain,
  MENDED_ELSEWHERE,
  ONLY_INFORMS,
  openCareer,
  openEditor,
  openJob,
  openPage,
  openSettings,
  seeActivity,
  type Where,
} from "./remedies";

/** Of what a job's documents say, and whether they are fit to send. */
export const DOCUMENTS: Wordings = {
  letter_lacks_why: (where: Where) => ({
    text: "The letter does not say why you want to work for this employer.",
    remedies: openJob(where, "Give your reason"),
  }),
  letter_has_no_place_for_why: (where: Where) => ({
    text: "Your reason for this employer does not print, because the edited letter has no place for it. Type {why} into a paragraph, unless your text says it already.",
    remedies: openEditor(where, "Edit the letter"),
  }),
  why_in_other_language: ({ written_in, ...where }: { written_in: string } & Where) => ({
    text: `Your reason for this employer is in ${inWords(written_in)}, so this letter leaves it out.`,
    remedies: openJob(where, "Change your reason"),
  }),
  wordings_waiting: ({ count, ...where }: { count: number } & Where) => ({
    text: `The documents lack ${counted(count, "new wording")} that you have not approved yet.`,
    remedies: openJob(where, "Review the wordings"),
  }),
  still_says_corrected: ({ texts, copy, ...where }: { texts: string[]; copy: string | null } & Where) => ({
    text: `${copy ? `Your edited copy “${copy}”` : `The ${documentName(where)}`} still says ${quoted(texts)}, which you have since corrected, deleted or hidden.`,
    remedies: copy ? openJob(where, "Download it again") : openEditor(where),
  }),
  line_not_in_career: ({ words }: { words: string }) => ({
    text: `A document that was edited by hand says something that your career does not: “${words}”`,
    remedies: openCareer("Add it to your career"),
  }),
  choices_behind_job: (where: Where) => ({
    text: `The job has changed since you edited the ${documentName(where)}. Check that your choices still suit it, or tailor it again.`,
    remedies: openEditor(where),
  }),
  own_wording_gone: (where: Where) => ({
    text: "A line that you reworded for this job is no longer in your career, so it does not print.",
    remedies: openEditor(where),
  }),
  fact_follows_career: ({ words }: { words: string }) => ({
    text: `“${words}” prints as your career has it, because names, titles and dates are the same for every job.`,
    remedies: openCareer("Change it in your career"),
  }),
  career_line_changed: ({ words, now, ...where }: { words: string; now: string } & Where) => ({
    text: `The ${documentName(where)} keeps your wording “${words}”, but your career now says “${now}”.`,
    remedies: openEditor(where),
  }),
  untranslated: ({
    count,
    original,
    wanted,
    document,
  }: { count: number; original: string; wanted: string } & Where) => ({
    text: `${counted(count, "line")} ${count === 1 ? "is" : "are"} still in ${inWords(original)}, not in ${inWords(wanted)}.`,
    remedies: openEditor({ document: document ?? "resume", language: wanted }, "Translate"),
  }),
  email_untranslated: () => ({
    text: "A line of the e-mail is not translated yet.",
    remedies: openCareer("Translate", "letter"),
  }),
  posting_in_other_language: ({ wanted, used, ...where }: { wanted: string; used: string } & Where) => ({
    text: `The posting is in ${inWords(wanted)}, and the ${documentName(where)} is in ${inWords(used)}.`,
    remedies: openEditor(where, "Choose the language"),
  }),
  description_empty: (where: Where) => ({
    text: "The job has no description, so the resume is not tailored to it.",
    remedies: openJob(where, "Paste the posting"),
  }),
  description_cut: ({ limit, ...where }: { limit: number } & Where) => ({
    text: `The description is very long. Only its first ${counted(limit, "character")} decide which lines are chosen.`,
    remedies: openJob(where, "Shorten it"),
  }),
  resume_has_no_name: (where: Where) => ({
    text: "The resume has no name, because its header is unticked or deleted.",
    remedies: openEditor(where),
  }),
  chosen_but_omitted: ({ words, country, ...where }: { words: string; country: string } & Where) => ({
    text: `“${words}” is ticked but does not print, because the ${inWords(country)} format leaves such lines out. Pin it to print it.`,
    remedies: openEditor(where),
  }),
  format_has_no_projects: ({ country, ...where }: { country: string } & Where) => ({
    text: `The ${inWords(country)} format has no projects. Pin a project to print it.`,
    remedies: openEditor(where),
  }),
  no_photo: ({ country, is_allowed, ...where }: { country: string; is_allowed: boolean } & Where, { message }) =>
    is_allowed
      ? {
          text: `The ${documentName(where)} has no photo, because your workspace holds none.`,
          remedies: MENDED_ELSEWHERE,
          details: message,
        }
      : { text: `The ${inWords(country)} format has no photo.`, remedies: openEditor(where, "Choose another format") },
  too_many_pages: ({
    pages,
    limit,
    by_hand,
    ...where
  }: { pages: number; limit: number; by_hand: boolean } & Where) => ({
    text: `The ${documentName(where)} has ${counted(pages, "page")}, and its limit is ${limit}. ${by_hand ? "It is written by hand, so only you can shorten it." : "Leave some lines out."}`,
    remedies: openEditor(where, "Shorten it"),
  }),
  left_out_for_room: ({ lines, ...where }: { lines: string[] } & Where) => ({
    text: `To make room for the new words, the resume now leaves out ${quoted(lines)}.`,
    remedies: openEditor(where, "Choose the lines"),
  }),
  document_stale: (where: Where) => ({
    text: `The ${documentName(where)} is out of date.`,
    remedies: buildAgain(where),
  }),
  built_again_first: () => ({
    text: "The resume was out of date, so it was built again first.",
    remedies: ONLY_INFORMS,
  }),
  other_document_not_built: ({ kind, cause }: { kind: string; cause: Notice }, _, inner) =>
    followedBy(`The ${documentName({ document: kind })} was not built.`, inner(cause)),
  builds_left: ({ count }: { count: number }) => ({
    text: `Time ran out with ${counted(count, "document")} still to build. Build again to go on.`,
    remedies: openPage("Open the jobs", "jobs"),
  }),
  build_ignored: (_, { message }) => ({
    text: "This job is set to be skipped when documents are built.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  documents_follow_later: () => ({
    text: "Your documents get the new words when they are next built.",
    remedies: ONLY_INFORMS,
  }),

  status_may_mean_sent: ({ status }: { status: string }) => ({
    text: `The status “${status}” may mean that you sent this application, so its PDFs stay as they are. Add that status, and say whether it does.`,
    remedies: openSettings("Edit the statuses"),
  }),
  own_status_replaced: ({ status }: { status: string }) => ({
    text: `The job's status “${status}” was replaced.`,
    remedies: ONLY_INFORMS,
  }),
  sent_keeps_look: (where: Where) => ({
    text: `The ${documentName(where)} was sent, so it keeps its look.`,
    remedies: openEditor(where),
  }),
  edit_does_not_reach_pdf: ({ by_hand, ...where }: { by_hand: boolean } & Where) => ({
    text: `Your edit is saved, but the PDF stays as it is, because the ${documentName(where)} was ${by_hand ? "edited by hand" : "sent"}.`,
    remedies: openEditor(where),
  }),
  source_behind: (where: Where) => ({
    text: `The ${documentName(where)} was edited by hand, so it lacks later changes to your career, the job or the design.`,
    remedies: openEditor(where),
  }),
  source_record_lost: (where: Where) => ({
    text: `The ${documentName(where)} differs from what your career gives now. It is kept, because it may have been edited by hand.`,
    remedies: openEditor(where),
  }),
  source_in_other_format: ({ set_in, wanted, ...where }: { set_in: string; wanted: string } & Where) => ({
    text: `The ${documentName(where)} was edited by hand, so its format is still ${inWords(set_in)}, not ${inWords(wanted)}.`,
    remedies: openEditor(where),
  }),
  hand_edit_replaced: (where: Where, { message }) => ({
    text: `The ${documentName(where)} was written again. The one that was edited by hand is kept in a backup.`,
    remedies: ONLY_INFORMS,
    details: message,
  }),
  pdf_replaced: (where: Where, { message }) => ({
    text: `The earlier PDF of the ${documentName(where)} was replaced, and is kept in a backup.`,
    remedies: ONLY_INFORMS,
    details: message,
  }),
  record_written_anew: (where: Where, { message }) => ({
    text: "The record of this job's documents was damaged, and is written anew. A document may now count as edited by hand.",
    remedies: openEditor(where),
    details: message,
  }),
  same_as_other_version: (where: Where, { message }) => ({
    text: `There are now two versions of the ${documentName(where)} in the same format and language.`,
    remedies: openJob(where),
    details: message,
  }),
  two_sources: (where: Where, { message }) => ({
    text: `The ${documentName(where)} has two versions that were edited by hand, and only one of them is used.`,
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  not_tailored: (_, { message }) => ({
    text: "The resume is not tailored: it is an unchanged copy of your own template.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  named_template_unused: (where: Where) => ({
    text: `The ${documentName(where)} was edited by hand, so it keeps its design.`,
    remedies: openEditor(where),
  }),
  explanation_of_edited_source: () => ({
    text: "This document was edited by hand, so its PDF may say something else.",
    remedies: ONLY_INFORMS,
  }),
  explanation_of_sent: () => ({
    text: "This application was sent. Its PDF lacks any edit that you made since.",
    remedies: ONLY_INFORMS,
  }),
  explains_requirements_only: () => null,
  old_choices_kept: (_, { message }) => ({
    text: "Your earlier choices are kept in a backup.",
    remedies: ONLY_INFORMS,
    details: message,
  }),
  sheet_edit_backed_up: (_, { message }) => ({
    text: "The interview sheet was written again. The one that you had typed in is kept in a backup.",
    remedies: ONLY_INFORMS,
    details: message,
  }),

  copy_behind: ({ name, ...where }: { name: string } & Where) => ({
    text: `You edited the copy “${name}”, and the PDF has changed since.`,
    remedies: openJob(where, "Download it again"),
  }),
  copy_replaced: ({ name }: { name: string }, { message }) => ({
    text: `Your edited copy “${name}” was replaced. The old one is kept in a backup.`,
    remedies: ONLY_INFORMS,
    details: message,
  }),
  copy_is_bare: ({ name }: { name: string }) => ({
    text: `“${name}” has the text of the PDF line by line, without its layout.`,
    remedies: ONLY_INFORMS,
  }),
  copy_lacks_fixed_text: (_, { message }) => ({
    text: "A Word or text copy has your career's lines, but lacks some text that is part of your own design.",
    remedies: ONLY_INFORMS,
    details: message,
  }),

  resume_path_unused: (_, { message }) => ({
    text: "The job's note names a place for its resume that cannot be used, so the usual one is used.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  resume_folder_unusable: (_, { message }) => ({
    text: "The job's note names a folder for its documents that cannot be used, or that is another job's. Remove that line from the note.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  unknown_document: ({ name }: { name: string }) => ({
    text: `The job asks for the document “${name}”, but only a resume, a letter and a full CV can be built.`,
    remedies: MENDED_ELSEWHERE,
  }),
  job_decides_inclusions: () => ({
    text: "The job's own choice of projects and photo was used.",
    remedies: ONLY_INFORMS,
  }),
  job_has_no_id: () => null,
  capture_database_missing: () => null,
  capture_database_unusable: (_, { message }) => ({
    text: "The database that this job came from cannot be updated. Close any program that has it open, and try again.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  capture_row_differs: () => null,

  saved_but_not_built: ({ cause }: { cause: Notice }, _, inner) =>
    followedBy("Your change is saved, but the PDF was not built.", inner(cause)),
  build_disturbed: (where: Where, { message }) => ({
    text: "Something changed while the document was being built.",
    remedies: buildAgain(where),
    details: message,
  }),
  pdf_too_large: (_, { message }) => ({
    text: "The PDF is too large to be downloaded here. Open it from the workspace's folder.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  not_built_yet: (where: Where) => ({
    text: `The ${documentName(where)} has not been built yet.`,
    remedies: buildAgain(where, "Build it"),
  }),
  not_built_for_viewer: () => ({
    text: "This document is not built, or is out of date. Someone who can edit must build it.",
    remedies: MENDED_ELSEWHERE,
  }),
  sent_stays: ({ status, ...where }: { status: string } & Where) => ({
    text: `This application is ${status}, so the ${documentName(where)} stays as it was sent.`,
    remedies: openEditor(where),
  }),
  edited_by_hand_stays: (where: Where) => ({
    text: `The ${documentName(where)} was edited by hand, so it stays as it is.`,
    remedies: openEditor(where),
  }),
  plain_template_has_no_lines: (_, { message }) => ({
    text: "This document is a copy of your own template, so it has no lines to choose here.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  nothing_is_ticked: (where: Where) => ({
    text: `Nothing is ticked, so the ${documentName(where)} would be empty.`,
    remedies: openEditor(where),
  }),
  why_has_blank: ({ blank, ...where }: { blank: string } & Where) => ({
    text: `Your reason for this employer has “${blank}”, which cannot be filled in. Write it out.`,
    remedies: openJob(where, "Change your reason"),
  }),
  letter_part_gone: () => ({
    text: "The part of the letter that this belongs in has been deleted. Undo that first.",
    remedies: seeActivity(),
  }),
  letter_has_blank: ({ blank, words, ...where }: { blank: string; words: string } & Where) => ({
    text: `“${words}” has “${blank}”, which cannot be filled in. Write it out.`,
    remedies: openEditor(where, "Edit the letter"),
  }),
  letter_needs_detail: ({ field, ...where }: { field: string } & Where) => ({
    text: `The letter names the job's ${inWords(field).toLowerCase()}, which is not known. Fill it in, or reword the letter.`,
    remedies: [...openJob(where, "Fill it in"), ...openEditor(where, "Edit the letter")],
  }),
};
