import { call } from "../api/client";
import { counted, dayOf } from "../ui/words";
import type { Remedy, Wordings } from "./notice";
import { openCareer } from "./remedies";

const repairHistory = (): Remedy[] => [{ label: "Repair the history", act: () => call("repair_journal", {}) }];

/** Of the workspace as a whole: its health, its files and its backups. */
export const WORKSPACE: Wordings = {
  workspace_writable: () => ({ text: "Your changes can be saved." }),
  workspace_read_only: () => ({ text: "Your workspace's folder is read-only, so nothing can be saved." }),
  no_profile: () => ({ text: "There is no career yet.", remedies: openCareer("Bring your CV") }),
  career_sections: ({ count }: { count: number }) => ({ text: `It has ${counted(count, "section")}.` }),
  career_is_context: () => ({ text: "Resumes come from your own template, not from its lines." }),
  wordings_sound: () => ({ text: "Your wordings and translations are in order." }),
  history_changes: ({ count }: { count: number }) => ({ text: `It holds ${counted(count, "change")}.` }),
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
  left_out_of_backup: ({ name }: { name: string }, { message }) => ({
    text: `“${name}” is not in the backup, because it is a link that leads elsewhere or has an unusual name.`,
    details: message,
  }),
};
