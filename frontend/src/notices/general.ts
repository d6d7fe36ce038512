import type { Notice, Worded, Wordings } from "./notice";
import { buildAgain, ONLY_INFORMS, openEditor } from "./remedies";

/** Of notices that only hold others, or that need no other words. */
export const GENERAL: Wordings = {
  plain_words: (_, { message }) => ({ text: message, remedies: ONLY_INFORMS }),
  several: ({ parts }: { parts: Notice[] }, _, inner) => {
    const all = parts.flatMap((part) => inner(part) ?? []);
    if (!all.length) return null;
    const remedies = new Map(all.flatMap((one) => one.remedies).map((remedy) => [remedy.label, remedy]));
    return {
      text: [...new Set(all.map((one) => one.text))].join(" "),
      remedies: [...remedies.values()],
      details: all.flatMap((one) => one.details ?? []).join(" "),
    };
  },
};

const BY_KIND_OF_ERROR: Record<string, string> = {
  VALIDATION_ERROR: "That cannot be done as it stands.",
  FILE_NOT_FOUND: "Something that this needs is not there. It may have been moved or deleted.",
  TEMPLATE_NOT_FOUND: "The design of this document is missing or incomplete.",
  COMPILE_ERROR: "The PDF could not be made.",
  FETCH_ERROR: "The site could not be read.",
  MODEL_ERROR: "The model gave no answer that can be used.",
  ACCESS_DENIED: "That is not allowed with this link.",
  CONFLICT: "This was changed elsewhere just now, so it was left as it is. Try again.",
  INTERNAL_ERROR: "Something went wrong. Try again.",
};

/** For a notice with no wording of its own: a fault in tailor, or an earlier release's stored text. */
export function fallback({ code, fields, message }: Notice): Worded | null {
  if (!message) return null;
  const remedies = code === "INTERNAL_ERROR" ? buildAgain(fields) : openEditor(fields);
  return { text: BY_KIND_OF_ERROR[code] ?? "There is something to check.", remedies, details: message };
}
