import type { RequestOf } from "../api/client";
import { remembered } from "../api/remembered";
import { hrefOf } from "../ui/route";

/** A job's document or, with no `tracker_path`, a profile's career. */
export type Which = Pick<RequestOf<"get_tree">, "tracker_path" | "document" | "format" | "language" | "profile_id">;

/** The operation that builds each kind of document. */
export const GENERATING = {
  resume: "generate_resume",
  cv: "generate_cv",
  cover_letter: "generate_cover_letter",
} as const;

/** A variant is named as in `germany-de`. The usual document has neither a format nor a language in its address. */
export function inVariant(which: Which, variant: string | null): Which {
  const [format, language] = variant?.split("-") ?? [];
  return { ...which, format, language } as Which;
}

export function hrefOfEditor({ tracker_path: path, document, format, language, profile_id: profile }: Which): string {
  if (path) return hrefOf("editor", { path, document, format, language });
  return hrefOf("career", { part: document === "cover_letter" ? "letter" : null, profile, language });
}

/** The variant of a job's resume that this browser had open last, which is the one that it offers for sending. */
export const lastOpened = (path: string, variant?: string) => remembered(`resume of ${path}`, variant);
