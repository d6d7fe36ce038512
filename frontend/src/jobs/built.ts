import type { JobState } from "../api/operations";
import type { Tone } from "../ui/Notice";

export type Built = JobState["documents"][number];

export const resumeOf = (state: JobState | undefined) =>
  state?.documents.find((one) => one.document === "resume" && !one.variant);

/** How a document's state is named. */
export function markOf(built: Built | undefined): { text: string; tone?: Tone; meaning?: string } {
  if (built?.state === "blocked")
    return { tone: "bad", text: "Blocked", meaning: "The job’s page says what stops it." };
  if (!built?.has_pdf) return { text: "Not built" };
  if (built.state === "stale")
    return { tone: "warn", text: "Outdated", meaning: "Something has changed since it was built. Build it again." };
  if (built.built_after_sending)
    return { tone: "good", text: "PDF ready", meaning: "It was built after you applied, so it is not what went out." };
  return built.sent ? { tone: "info", text: "Sent" } : { tone: "good", text: "PDF ready" };
}
