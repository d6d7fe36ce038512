import { send } from "../api/outbox";
import { dayOf } from "../ui/words";
import type { Notice, Wordings } from "./notice";
import { CORRECTED_IN_PLACE, ONLY_INFORMS, openJob, openSettings, seeActivity } from "./remedies";

const DATES: Record<string, string> = {
  closes: "closing date",
  application_date: "date of applying",
  next_action_date: "due date",
};

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf("."));

/** Of the jobs table and statuses. */
export const TABLE: Wordings = {
  job_unreadable: ({ tracker_path }: { tracker_path: string }, { message }: Notice) => ({
    text: `The file of the job “${nameOf(tracker_path)}” cannot be read, so that job is not listed.`,
    remedies: seeActivity(),
    details: message,
  }),
  views_unreadable: (_: unknown, { message }: Notice) => ({
    text: "Your saved views and columns cannot be read, so the table shows without them.",
    remedies: seeActivity(),
    details: message,
  }),
  date_unclear: ({ tracker_path, job, field }: { tracker_path: string; job: string | null; field: string }) => ({
    text: `${job ?? nameOf(tracker_path)}: its ${DATES[field] ?? "date"} is no date, or could mean two days. Choose it again.`,
    remedies: openJob({ tracker: tracker_path }),
  }),
  resume_not_ready: ({ tracker_path, job }: { tracker_path: string; job: string | null }, { message }: Notice) => ({
    text: `${job || "The job"} has no finished, up-to-date resume.`,
    remedies: openJob({ tracker: tracker_path }),
    details: message,
  }),
  follow_up_due: ({ day }: { day: string }) => ({
    text: `Follow up. You applied on ${dayOf(day)}`,
    remedies: ONLY_INFORMS,
  }),
  closing_soon: ({ day }: { day: string }) => ({ text: `Apply. It closes on ${dayOf(day)}`, remedies: ONLY_INFORMS }),
  pdfs_now_stay: () => ({
    text: "Any PDF of this job now stays as it is. If you have not sent it yet, undo this and mend it first.",
    remedies: ONLY_INFORMS,
  }),
  no_such_status: ({ status }: { status: string }) => ({
    text: `The status “${status}” has been removed.`,
    remedies: openSettings("Add it again"),
  }),
  no_such_criterion: () => ({
    text: "That criterion has been removed.",
    remedies: openSettings("Add it again"),
  }),
  no_such_view: () => ({ text: "That view has been deleted.", remedies: seeActivity() }),
  no_such_day: ({ day }: { day: string }) => ({ text: `There is no day ${day}.`, remedies: CORRECTED_IN_PLACE }),
  year_too_early: ({ year }: { year: number }) => ({
    text: `That date is in the year ${year}. Type the year in full.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  pay_runs_backwards: () => ({ text: "The pay begins at more than it ends at.", remedies: CORRECTED_IN_PLACE }),
  field_name_taken: ({ name }: { name: string }) => ({
    text: `A column cannot be named “${name}”. Choose another name.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  column_needs_choices: () => ({
    text: "A column of choices needs at least one choice.",
    remedies: CORRECTED_IN_PLACE,
  }),
  order_full: ({ most }: { most: number }) => ({
    text: `At most ${most.toLocaleString("en")} jobs can be placed by hand.`,
    remedies: [{ label: "Forget their order", act: () => send("set_view", { order: [] }) }],
  }),
};
