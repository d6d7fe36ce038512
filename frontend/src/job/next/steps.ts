export const STEPS = {
  check: "Check what was read",
  questions: "Answer the questions",
  wordings: "Approve wordings",
  look: "Look at the page",
  download: "Download it",
  send: "Mark it sent",
};
export type Step = keyof typeof STEPS;

/** What the person has passed in this browser. For `look` and `download`, it is a digest of the page as it was. */
export type Progress = Partial<Record<Step | `had ${Waiting}`, string>>;

/** The steps that may never have anything in them. */
export const WAITING = ["questions", "wordings"] as const;
type Waiting = (typeof WAITING)[number];

export interface Situation {
  /** Something without which no resume is right: a career, a description, or the employer's name. */
  lacksSomething: boolean;
  /** Something that the person should see once. */
  hasDoubts: boolean;
  questions: number;
  wordings: number;
  /** A digest of the page as it is now, if it is known. */
  page?: string;
  isSent: boolean;
}

/** A page that has changed since it was looked at or downloaded must be looked at and downloaded again. */
export function isDone(step: Step, now: Situation, progress: Progress): boolean {
  if (now.isSent) return true;
  if (step === "check") return !now.lacksSomething && (!now.hasDoubts || !!progress.check);
  if (step === "questions") return !now.questions || !!progress.questions;
  if (step === "wordings") return !now.wordings || progress.wordings === String(now.wordings);
  return step !== "send" && !!now.page && progress[step] === now.page;
}

/** Such a step is passed over, but gets no tick, because the person did nothing. */
export const isEmpty = (step: Step, now: Situation, progress: Progress): boolean =>
  WAITING.some((one) => one === step && !now[one] && !progress[`had ${one}`]);

export const nextStep = (now: Situation, progress: Progress): Step =>
  (Object.keys(STEPS) as Step[]).find((step) => !isDone(step, now, progress)) ?? "send";

export function digestOf(texts: string[]): string {
  let sum = 0;
  for (const text of texts)
    for (let at = 0; at < text.length; at += 1) sum = (Math.imul(sum, 31) + text.charCodeAt(at)) | 0;
  return String(sum);
}
