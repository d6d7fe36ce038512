import { Failure } from "../api/client";
import { CAREER } from "./career";
import { DOCUMENTS } from "./documents";
import { EDITING } from "./editing";
import { fallback, GENERAL } from "./general";
import { HISTORY } from "./history";
import { JOBS } from "./jobs";
import { MODELS } from "./models";
import type { Notice, Worded, Wordings } from "./notice";
import { READING } from "./reading";
import { REASONS } from "./reasons";
import { REFUSALS } from "./refusals";
import { CORRECTED_IN_PLACE, ONLY_INFORMS } from "./remedies";
import { TABLE } from "./table";
import { TYPESETTING } from "./typesetting";
import { UPLOADS } from "./uploads";
import { WORKSPACE } from "./workspace";

const WORDINGS: Wordings = {
  ...CAREER,
  ...DOCUMENTS,
  ...EDITING,
  ...GENERAL,
  ...HISTORY,
  ...JOBS,
  ...MODELS,
  ...READING,
  ...REASONS,
  ...REFUSALS,
  ...TABLE,
  ...TYPESETTING,
  ...UPLOADS,
  ...WORKSPACE,
};

/** A notice of the server's, an error that was thrown, or the page's own words. */
export type Tellable = Notice | Error | string;

export function worded(told: Tellable): Worded | null {
  if (typeof told === "string") return told ? { text: told, remedies: ONLY_INFORMS } : null;
  if (told instanceof Failure && told.notice) return worded(told.notice);
  if (told instanceof Error) return { text: told.message, remedies: CORRECTED_IN_PLACE };
  const wording = WORDINGS[told.code];
  if (!wording) return fallback(told);
  // An inner notice is about the same document as the outer one.
  const { tracker, document, format, language } = told.fields;
  const inner = (one: Notice) => worded({ ...one, fields: { tracker, document, format, language, ...one.fields } });
  return wording(told.fields as never, told, inner);
}

export const asTellable = (error: unknown): Tellable => (error instanceof Error ? error : String(error));
