import type { Wordings } from "./notice";

/** Of the history and undo. */
export const HISTORY: Wordings = {};
