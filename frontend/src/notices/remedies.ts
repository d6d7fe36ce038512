import { call, type RequestOf } from "../api/client";
import { saved } from "../api/outbox";
import { DEFAULT_PROFILE } from "../career/useProfile";
import { GENERATING } from "../editor/which";
import { hrefOf } from "../ui/route";
import type { Remedy } from "./notice";

// A wording with no button says why it has none.

/** Nothing is wrong, or nothing is left to do. */
export const ONLY_INFORMS: Remedy[] = [];
/** It shows where the person typed, chose or dropped something, and they try again there. */
export const CORRECTED_IN_PLACE: Remedy[] = [];
/** The dashboard cannot mend it: that takes another program, a terminal or another person. */
export const MENDED_ELSEWHERE: Remedy[] = [];

/** Which document a notice is about. With no `tracker` it is the career's own. */
export interface Where {
  tracker?: string | null;
  document?: string;
  format?: string | null;
  language?: string | null;
}

export const openJob = ({ tracker }: Where, label = "Open the job"): Remedy[] =>
  tracker ? [{ label, href: hrefOf("job", { path: tracker }) }] : [];

export const openCareer = (label: string, part = "lines", profile?: string | null): Remedy[] => [
  { label, href: hrefOf("career", { part, profile: profile === DEFAULT_PROFILE ? null : profile }) },
];

export function openEditor({ tracker, document, format, language }: Where, label = "Open the editor"): Remedy[] {
  if (!document) return [];
  const part = document === "cover_letter" ? "letter" : "lines";
  const href = tracker
    ? hrefOf("editor", { path: tracker, document, format, language })
    : hrefOf("career", { part, language });
  return [{ label, href }];
}

export const openPage = (label: string, page: string): Remedy[] => [{ label, href: hrefOf(page) }];

export const openSettings = (label = "Open the settings") => openPage(label, "settings");

export const chooseDesign = () => openSettings("Choose another design");

/** There a change can be seen and undone, also one that was made in another program. */
export const seeActivity = () => openPage("See Activity", "activity");

export const checkCareer = () => openCareer("Check your career");

export const checkReading = () => openPage("Check what was read", "reading");

export function buildAgain({ tracker, document, format, language }: Where, label = "Build it again"): Remedy[] {
  if (!tracker || !document) return [];
  const request = { tracker_path: tracker, format, language } as RequestOf<"generate_cover_letter">;
  const operation = GENERATING[document as keyof typeof GENERATING];
  return [{ label, act: () => saved().then(() => call(operation, request)) }];
}
