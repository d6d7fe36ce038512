import type { Wordings } from "./notice";

/** Of editing, settings and profiles. */
export const EDITING: Wordings = {};
