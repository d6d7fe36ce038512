import { call } from "../api/client";
import { counted, dayOf } from "../ui/words";
import type { Remedy, Worded, Wordings } from "./notice";
import { fileName } from "./phrases";
import { openCareer, openPage } from "./remedies";

const repairHistory = (): Remedy[] => [{ label: "Repair the history", act: () => call("repair_journal", {}) }];

const WHY_NOT_SAVED: Record<string, string> = {
  full: "That could not be saved, because the disk is full. Free some space and try again.",
  read_only: "That could not be saved, because your workspace's folder is read-only.",
};

const editedOutside = (what: string, details: string): Worded => ({
  text: `${what} cannot be read, probably since an edit in another program. Undo that edit, or correct it there.`,
  remedies: openPage("See Activity", "activity"),
  details,
});

/** Of the workspace as a whole: its health, its files and its backups. */
export const WORKSPACE: Wordings = {
  workspace_writable: () => ({ text: "Your changes can be saved." }),
  workspace_read_only: () => ({ text: "Your workspace's folder is read-only, so nothing can be saved." }),
  no_profile: () => ({ text: "There is no career yet.", remedies: openCareer("Bring your CV") }),
  career_sections: ({ count }: { count: number }) => ({ text: `It has ${counted(count, "section")}.` }),
  career_is_context: () => ({ text: "Resumes come from your own template, not from its lines." }),
  wordings_sound: () => ({ text: "Your wordings and translations are in order." }),
  history_changes: ({ count }: { count: number }) => ({ text: `It holds ${counted(count, "change")}.` }),
  history_damaged: (_, { message }) => ({
    text: "The history of your changes is damaged. Your jobs and your career are not.",
    remedies: repairHistory(),
    details: message,
  }),
  history_gone: () => ({
    text: "The history of your changes is gone. The latest backup has a copy.",
    remedies: repairHistory(),
  }),
  backups_made: ({ count, latest }: { count: number; latest: string | null }) => ({
    text: latest ? `${counted(count, "backup")}, the latest from ${dayOf(latest)}.` : "There is none yet.",
  }),
  backup_of_damaged_history: (_, { message }) => ({
    text: "The history of your changes is damaged, and is in the backup as it is.",
    remedies: repairHistory(),
    details: message,
  }),
  backup_damaged: ({ name }: { name: string }, { message }) => ({
    text: `The backup “${fileName(name)}” is damaged.`,
    details: message,
  }),
  left_out_of_backup: ({ name }: { name: string }, { message }) => ({
    text: `“${name}” is not in the backup, because it is a link that leads elsewhere or has an unusual name.`,
    details: message,
  }),

  cannot_write: ({ cause }: { cause: string }, { message }) => ({
    text: WHY_NOT_SAVED[cause] ?? "That could not be saved.",
    details: message,
  }),
  file_locked: ({ name }: { name: string }) => ({
    text: `“${name}” is open in another program, so it cannot be replaced. Close it and try again.`,
  }),
  workspace_busy: () => ({ text: "Another copy of tailor is stuck writing to this workspace. Stop it and try again." }),
  newer_release: (_, { message }) => ({
    text: "Part of this workspace was written by a newer version of tailor. Upgrade tailor to open it.",
    details: message,
  }),
  file_broken: (_, { message }) => editedOutside("One of your workspace's files", message),
  career_file_broken: (_, { message }) => editedOutside("Your career", message),
  wordings_file_broken: (_, { message }) => editedOutside("The file of your wordings and translations", message),
  job_note_broken: ({ name }: { name: string }, { message }) => editedOutside(`The job “${name}”`, message),
  settings_broken: (_, { message }) => ({ text: "A setting has a value that cannot be used.", details: message }),
};
