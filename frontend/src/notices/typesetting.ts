import type { Wordings } from "./notice";
import { documentName, quoted } from "./phrases";
import {
  buildAgain,
  checkCareer,
  chooseDesign,
  MENDED_ELSEWHERE,
  ONLY_INFORMS,
  openCareer,
  openEditor,
  openSettings,
  type Where,
} from "./remedies";

const NO_NAME = "NAME-PLACEHOLDER";

/** Of how a document is set on the page, and read back from its PDF. */
export const TYPESETTING: Wordings = {
  header_overflows: ({ first, ...where }: { first: string } & Where) => ({
    text: `Your contact details do not fit on one line, from “${first}” on. Shorten one, or leave one out.`,
    remedies: openEditor(where),
  }),
  lines_overlap: ({ words }: { words: string }, { message }) => ({
    text: `Another line prints over “${words}”.`,
    remedies: chooseDesign(),
    details: message,
  }),
  column_runs_off: (where: Where) => ({
    text: "A column runs off the foot of the page. Unpin or hide some of its lines.",
    remedies: openEditor(where),
  }),
  line_runs_off: ({ words, ...where }: { words: string } & Where) => ({
    text: `“${words}” runs off the side of the page.`,
    remedies: openEditor(where, "Shorten it"),
  }),
  text_past_margin: (where: Where, { message }) => ({
    text: `Some text of the ${documentName(where)} runs past the margin.`,
    remedies: openEditor(where, "Shorten it"),
    details: message,
  }),
  filler_text: ({ words, ...where }: { words: string } & Where) => ({
    text: `The ${documentName(where)} shows “${words}”, which looks like filler from a template.`,
    remedies: openEditor(where, "Correct it"),
  }),
  theme_lacks_section: ({ title }: { title: string }) => ({
    text: `Your design prints nothing of the section “${title}”.`,
    remedies: chooseDesign(),
  }),
  theme_lacks_place: ({ words }: { words: string }) => ({
    text: `Your design has no place for “${words}”, so that does not print.`,
    remedies: chooseDesign(),
  }),
  theme_about_another: ({ name }: { name: string }) => ({
    text: `The imported design has text about ${name} built in, so it is not used for your documents.`,
    remedies: chooseDesign(),
  }),
  font_missing: ({ font }: { font: string }) => ({
    text: `The font “${font}” is not available, so another one is used.`,
    remedies: chooseDesign(),
  }),
  fallback_font: ({ fonts }: { fonts: string[] }) => ({
    text: `The design's font lacks some characters, so those are set in ${fonts.join(", ")}.`,
    remedies: openSettings("Choose another font"),
  }),
  characters_missing: ({ characters }: { characters: string[] }) => ({
    text: `The font lacks ${quoted(characters)}, so the PDF leaves that out.`,
    remedies: chooseDesign(),
  }),
  pdf_has_no_text: () => ({
    text: "The PDF holds no text that a program can read, so an employer's system sees an empty resume.",
    remedies: chooseDesign(),
  }),
  letters_unreadable: ({ letters }: { letters: string[] }, { message }) => ({
    text: `An employer's system may misread some letters in the PDF${letters.length ? `: ${letters.join(" ")}` : ""}.`,
    remedies: chooseDesign(),
    details: message,
  }),
  header_unreadable: ({ texts }: { texts: string[] }) => ({
    text: `An employer's system cannot read ${quoted(texts)} from the PDF.`,
    remedies: chooseDesign(),
  }),
  references_undefined: (_, { message }) => ({
    text: "Some references print as “??”.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  bibliography_missing: (_, { message }) => ({
    text: "The bibliography is missing from the PDF.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  pdf_differs_from_source: ({ name }: { name: string }, { message }) => ({
    text: `“${name}” differs from what your LaTeX gives now. Your career was read from the LaTeX.`,
    remedies: checkCareer(),
    details: message,
  }),
  typst_for_a_character: ({ character }: { character: string }) => ({
    text: `LaTeX cannot print “${character}”, so this document is set with Typst, which is built in.`,
    remedies: ONLY_INFORMS,
  }),
  typst_without_tex: () => null,

  placeholders_remain: ({ texts, ...where }: { texts: string[] } & Where, { message }) =>
    texts.includes(NO_NAME)
      ? { text: "No PDF is made until your career has your name.", remedies: openCareer("Give your name") }
      : {
          text: `No PDF is made while the ${documentName(where)} has ${quoted(texts)} in place of your own words.`,
          remedies: openEditor(where, "Replace it"),
          details: message,
        },
  character_cannot_print: ({ character, ...where }: { character: string } & Where, { message }) => ({
    text: `The font cannot print “${character}”. Write it another way.`,
    remedies: openEditor(where),
    details: message,
  }),
  text_not_on_page: ({ words }: { words: string }, { message }) => ({
    text: `No PDF was made, because “${words}” would not be on the page whole.`,
    remedies: chooseDesign(),
    details: message,
  }),
  blank_page: (where: Where, { message }) => ({
    text: `The ${documentName(where)} gives only a blank page.`,
    remedies: openEditor(where),
    details: message,
  }),
  theme_unusable: ({ name }: { name: string }, { message }) => ({
    text: `The design “${name}” is missing, or cannot make this document.`,
    remedies: chooseDesign(),
    details: message,
  }),
  design_broken: (_, { message }) => ({
    text: "Your own design has a mistake, so no document can be made with it. Correct it, or choose another.",
    remedies: chooseDesign(),
    details: message,
  }),
  does_not_compile: (where: Where, { message }) => ({
    text: `The PDF of the ${documentName(where)} could not be made. The usual cause is a mistake in a version that was edited by hand, or in your own design.`,
    remedies: [...openEditor(where), ...chooseDesign()],
    details: message,
  }),
  compile_timed_out: (where: Where, { message }) => ({
    text: `Making the PDF of the ${documentName(where)} took too long, and was stopped.`,
    remedies: buildAgain(where),
    details: message,
  }),
  tex_not_installed: (_, { message }) => ({
    text: "This document needs LaTeX, which is not installed.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  photo_unusable: (_, { message }) => ({
    text: "Your photo cannot be used. It must be a JPEG or PNG picture, and not a huge one.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
};
