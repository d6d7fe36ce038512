import { Failure } from "../api/client";
import { CAREER } from "./career";
import { EDITING } from "./editing";
import { HISTORY } from "./history";
import type { Notice, Worded, Wordings } from "./notice";
import { TABLE } from "./table";

const WORDINGS: Wordings = { ...CAREER, ...EDITING, ...HISTORY, ...TABLE };

/** A notice of the server's, an error that was thrown, or the page's own words. */
export type Tellable = Notice | Error | string;

export function worded(told: Tellable): Worded | null {
  if (typeof told === "string") return told ? { text: told } : null;
  if (told instanceof Failure && told.notice) return worded(told.notice);
  if (told instanceof Error) return { text: told.message };
  const wording = WORDINGS[told.code];
  return wording ? wording(told.fields as never, told) : { text: told.message };
}

export const asTellable = (error: unknown): Tellable => (error instanceof Error ? error : String(error));
