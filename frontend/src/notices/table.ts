import type { Wordings } from "./notice";

/** Of the jobs table and statuses. */
export const TABLE: Wordings = {};
