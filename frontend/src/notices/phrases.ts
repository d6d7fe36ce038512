import { inWords } from "../ui/words";
import type { Worded } from "./notice";
import { ONLY_INFORMS, type Where } from "./remedies";

const MOST_QUOTED = 5;

/** `count` is how many there are, where `texts` holds only the first. */
export function quoted(texts: string[], count = texts.length): string {
  const named = texts.slice(0, MOST_QUOTED).map((text) => `“${text}”`);
  return named.join(", ") + (count > named.length ? ` and ${count - named.length} more` : "");
}

const DOCUMENT_NAMES: Record<string, string> = { resume: "resume", cover_letter: "letter", cv: "full CV" };

/** Such as "resume", or "letter (United Kingdom, English)". */
export function documentName({ document = "", format, language }: Where): string {
  const variant = format && language ? ` (${inWords(format)}, ${inWords(language)})` : "";
  return (DOCUMENT_NAMES[document] ?? "document") + variant;
}

/** A sentence, and then its cause with that one's buttons. */
export const followedBy = (text: string, cause: Worded | null): Worded => ({
  remedies: ONLY_INFORMS,
  ...cause,
  text: cause ? `${text} ${cause.text}` : text,
});

/** A file as the person named it, without its folders. */
export const fileName = (path: string) => path.slice(path.lastIndexOf("/") + 1);

const FACT_NAMES: Record<string, string> = {
  phone: "phone number",
  email: "e-mail address",
  start: "start date",
  end: "end date",
};

/** The fact at a path such as `experience.acme-2021.start`. */
export function factName(path: string): string {
  const name = path.slice(path.lastIndexOf(".") + 1);
  return FACT_NAMES[name] ?? inWords(name).toLowerCase();
}

const CHECK_NAMES: Record<string, string> = { "master resume": "Career", quarries: "Wordings", journal: "History" };

/** Of one of the workspace's health checks. */
export const checkName = (name: string) => CHECK_NAMES[name] ?? inWords(name);
