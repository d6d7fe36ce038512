import { hrefOf } from "../ui/route";
import type { Remedy } from "./notice";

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
  { label, href: hrefOf("career", { part, profile: profile === "default" ? null : profile }) },
];

export function openEditor({ tracker, document, format, language }: Where, label = "Open the editor"): Remedy[] {
  if (!document) return [];
  const part = document === "cover_letter" ? "letter" : "lines";
  const href = tracker
    ? hrefOf("editor", { path: tracker, document, format, language })
    : hrefOf("career", { part, language });
  return [{ label, href }];
}
