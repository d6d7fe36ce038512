import { hrefOf } from "../ui/route";
import { dayOf } from "../ui/words";
import type { Notice, Wordings } from "./notice";

const DATES: Record<string, string> = {
  closes: "closing date",
  application_date: "date of applying",
  next_action_date: "due date",
};

const openTheJob = (path: string) => [{ label: "Open the job", href: hrefOf("job", { path }) }];
const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf("."));

/** Of the jobs table and statuses. */
export const TABLE: Wordings = {
  job_unreadable: ({ tracker_path }: { tracker_path: string }, { message }: Notice) => ({
    text: `The file of the job “${nameOf(tracker_path)}” cannot be read, so that job is not listed.`,
    details: message,
  }),
  views_unreadable: (_: unknown, { message }: Notice) => ({
    text: "Your saved views and columns cannot be read, so the table shows without them.",
    remedies: [{ label: "See the latest changes", href: hrefOf("activity") }],
    details: message,
  }),
  date_unclear: ({ tracker_path, job, field }: { tracker_path: string; job: string | null; field: string }) => ({
    text: `${job ?? nameOf(tracker_path)}: its ${DATES[field] ?? "date"} cannot be read. Choose it again.`,
    remedies: openTheJob(tracker_path),
  }),
  resume_not_ready: ({ tracker_path, job }: { tracker_path: string; job: string | null }, { message }: Notice) => ({
    text: `${job || "The job"} has no finished, up-to-date resume.`,
    remedies: openTheJob(tracker_path),
    details: message,
  }),
  follow_up_due: ({ day }: { day: string }) => ({ text: `Follow up. You applied on ${dayOf(day)}` }),
  closing_soon: ({ day }: { day: string }) => ({ text: `Apply. It closes on ${dayOf(day)}` }),
  pdfs_now_stay: () => ({
    text: "Any PDF of this job now stays as it is. If you have not sent it yet, undo this and mend it first.",
  }),
  no_such_status: ({ status }: { status: string }) => ({
    text: `The status “${status}” has been removed.`,
    remedies: [{ label: "Add it again", href: hrefOf("settings") }],
  }),
  no_such_view: () => ({ text: "That view has been deleted." }),
  no_such_day: ({ day }: { day: string }) => ({ text: `There is no day ${day}.` }),
  year_too_early: ({ year }: { year: number }) => ({
    text: `That date is in the year ${year}. Type the year in full.`,
  }),
  pay_runs_backwards: () => ({ text: "The pay begins at more than it ends at." }),
  field_name_taken: ({ name }: { name: string }) => ({
    text: `A column cannot be named “${name}”. Choose another name.`,
  }),
  column_needs_choices: () => ({ text: "A column of choices needs at least one choice." }),
  order_full: ({ most }: { most: number }) => ({
    text: `At most ${most.toLocaleString("en")} jobs can be placed by hand. “Edit the view” can forget their order.`,
  }),
};
