import { call } from "../api/client";
import { counted, dayOf } from "../ui/words";
import type { Remedy, Worded, Wordings } from "./notice";
import { fileName } from "./phrases";
import { MENDED_ELSEWHERE, ONLY_INFORMS, openCareer, seeActivity } from "./remedies";

const repairHistory = (): Remedy[] => [{ label: "Repair the history", act: () => call("repair_journal", {}) }];

const WHY_NOT_SAVED: Record<string, string> = {
  full: "That could not be saved, because the disk is full. Free some space and try again.",
  full_or_read_only: "That could not be saved, because the disk is full or your workspace's folder is read-only.",
  read_only: "That could not be saved, because your workspace's folder is read-only.",
};

const editedOutside = (what: string, details: string): Worded => ({
  text: `${what} cannot be read, probably since an edit in another program. Undo that edit, or correct it there.`,
  remedies: seeActivity(),
  details,
});

/** Of the workspace as a whole: its health, its files and its backups. */
export const WORKSPACE: Wordings = {
  workspace_writable: () => ({ text: "Your changes can be saved.", remedies: ONLY_INFORMS }),
  workspace_read_only: () => ({
    text: "Your workspace's folder is read-only, so nothing can be saved.",
    remedies: MENDED_ELSEWHERE,
  }),
  no_profile: () => ({ text: "There is no career yet.", remedies: openCareer("Bring your CV") }),
  career_sections: ({ count }: { count: number }) => ({
    text: `It has ${counted(count, "section")}.`,
    remedies: ONLY_INFORMS,
  }),
  career_is_context: () => ({
    text: "Resumes come from your own template, not from its lines.",
    remedies: ONLY_INFORMS,
  }),
  wordings_sound: () => ({ text: "Your wordings and translations are in order.", remedies: ONLY_INFORMS }),
  history_changes: ({ count }: { count: number }) => ({
    text: `It holds ${counted(count, "change")}.`,
    remedies: ONLY_INFORMS,
  }),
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
    remedies: ONLY_INFORMS,
  }),
  backup_of_damaged_history: (_, { message }) => ({
    text: "The history of your changes is damaged, and is in the backup as it is.",
    remedies: repairHistory(),
    details: message,
  }),
  backup_damaged: ({ name }: { name: string }, { message }) => ({
    text: `The backup “${fileName(name)}” is damaged.`,
    remedies: [{ label: "Back up now", act: () => call("create_backup", {}) }],
    details: message,
  }),
  left_out_of_backup: ({ name }: { name: string }, { message }) => ({
    text: `“${name}” is not in the backup, because it is a link that leads elsewhere or has an unusual name.`,
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),

  cannot_write: ({ cause }: { cause: string }, { message }) => ({
    text: WHY_NOT_SAVED[cause] ?? "That could not be saved.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  file_locked: ({ name }: { name: string }) => ({
    text: `“${name}” is open in another program, so it cannot be replaced. Close it and try again.`,
    remedies: MENDED_ELSEWHERE,
  }),
  workspace_busy: () => ({
    text: "Another copy of tailor is stuck writing to this workspace. Stop it and try again.",
    remedies: MENDED_ELSEWHERE,
  }),
  newer_release: (_, { message }) => ({
    text: "Part of this workspace was written by a newer version of tailor. Upgrade tailor to open it.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  workspace_gone: () => ({
    text: "Your workspace's folder has been moved or deleted. Put it back, or start tailor in its new place.",
    remedies: MENDED_ELSEWHERE,
  }),
  cache_unusable: (_, { message }) => ({
    text: "tailor's working files cannot be used. Try again. Deleting them loses nothing.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  file_is_gone: (_, { message }) => ({
    text: "A file that this needs has been moved or deleted.",
    remedies: seeActivity(),
    details: message,
  }),
  file_cannot_be_opened: (_, { message }) => ({
    text: "A file that this needs cannot be opened. Check that you may read it, and that no other program holds it.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  file_out_of_reach: (_, { message }) => ({
    text: "For your safety, the dashboard opens no file that is hidden, is a program or a setting, or lies outside your workspace.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  file_layout_unusual: (_, { message }) => ({
    text: "One of your workspace's files was laid out by hand in a way that tailor cannot change safely, so it was left as it is.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  file_broken: (_, { message }) => editedOutside("One of your workspace's files", message),
  career_file_broken: (_, { message }) => editedOutside("Your career", message),
  wordings_file_broken: (_, { message }) => editedOutside("The file of your wordings and translations", message),
  job_note_broken: ({ name }: { name: string }, { message }) => editedOutside(`The job “${name}”`, message),
  settings_broken: (_, { message }) => ({
    text: "A setting has a value that cannot be used. If it was edited in another program, correct it there.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
};
