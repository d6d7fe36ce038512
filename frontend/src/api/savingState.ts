export interface Saving {
  isConnected: boolean;
  /** Edits that were refused, and texts that cannot reach their file. */
  failed: number;
  /** Edits and typing that the server has not confirmed. */
  waiting: number;
  /** Fields whose typing is not yet an edit. */
  typing: number;
  /** Forms that are filled in, and not submitted. */
  drafts: number;
}

/** It is "Saved" only when that is true of everything on the page. */
export function savingState({ isConnected, failed, waiting, typing, drafts }: Saving) {
  if (!isConnected) return { tone: "bad", text: "Offline" };
  if (failed) return { tone: "bad", text: "Not saved" };
  if (waiting) return { tone: "warn", text: "Saving" };
  if (typing) return { tone: "warn", text: "Editing" };
  return drafts ? { tone: "warn", text: "Draft" } : { tone: "good", text: "Saved" };
}
