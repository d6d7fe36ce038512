import { send } from "../api/outbox";
import { counted } from "../ui/words";
import type { Remedy, Wordings } from "./notice";
import { factName, quoted } from "./phrases";
import {
  checkCareer,
  CORRECTED_IN_PLACE,
  MENDED_ELSEWHERE,
  ONLY_INFORMS,
  openCareer,
  openEditor,
  seeActivity,
  type Where,
} from "./remedies";

/** A value that the person set in place of what their CV says. `mine` and `theirs` are JSON. */
interface Correction {
  path: string;
  profile?: string;
  mine: string;
  theirs: string;
}

function textsIn(value: unknown): string[] {
  if (value && typeof value === "object") return Object.values(value).flatMap(textsIn);
  return typeof value === "string" && value ? [value] : [];
}

const shown = (json: string) => quoted(textsIn(JSON.parse(json))) || "nothing";

const withdraw = (label: string, path: string, profile_id?: string): Remedy => ({
  label,
  act: () => send("apply_overrides", { withdraw: [path], profile_id }),
});

const keepMine = (path: string, mine: string, profile_id?: string): Remedy => ({
  label: "Keep mine",
  act: () => send("apply_overrides", { values: { [path]: JSON.parse(mine) as unknown }, profile_id }),
});

/** Of the career, its wordings, and merging a CV into it. */
export const CAREER: Wordings = {
  outdated_wording: ({ words, changed, ...where }: { words: string; changed: string[] } & Where) => ({
    text: `“${words}” does not print, because your career no longer says ${quoted(changed)}.`,
    remedies: openEditor(where, "Reword or confirm it"),
  }),
  saved_as_variant: () => ({
    text: "The line stays as it is. The new text is another wording of it, which a job may choose.",
    remedies: ONLY_INFORMS,
  }),
  declined_before: ({ words }: { words: string }) => ({
    text: `You declined “${words}” before, so it is left out.`,
    remedies: ONLY_INFORMS,
  }),
  wording_lapsed: () => ({
    text: "That wording no longer waits. It was answered or replaced, or its line has changed.",
    remedies: ONLY_INFORMS,
  }),

  open_conflicts: ({ count, profile }: { count: number; profile: string }) => ({
    text: `Your sources disagree on ${counted(count, "fact")}. Until you settle that, documents keep the earlier value.`,
    remedies: openCareer("Settle", "sources", profile),
  }),
  lines_offered: ({ count, profile }: { count: number; profile: string }) => ({
    text: `The CV has ${counted(count, "new line")} for roles that you have already. Choose which to add.`,
    remedies: openCareer("Choose", "sources", profile),
  }),
  promotion_or_both: ({ title }: { title: string }) => ({
    text: `You began as ${title} then. If you still hold both roles, keep “present”.`,
    remedies: CORRECTED_IN_PLACE,
  }),
  may_be_two_entries: ({ path, profile }: { path: string; profile?: string }) => ({
    text: "Your sources may mean two different entries.",
    remedies: [
      {
        label: "These are two different entries",
        act: () => send("apply_overrides", { values: { [path]: true }, profile_id: profile }),
      },
    ],
  }),
  two_people: () => ({
    text: "These seem to be two people. Keep your name, and what is about the other is left out.",
    remedies: CORRECTED_IN_PLACE,
  }),
  cv_of_another_person: ({ profile }: { profile?: string }) => ({
    text: "These seem to be two people, so nothing was merged. Keep your own name to reject that CV. If you keep the other name, the CV replaces your career, after a backup.",
    remedies: openCareer("Settle", "sources", profile),
  }),
  source_about_another: ({ name, profile }: { name: string; profile?: string }) => ({
    text: `One of your sources is about ${name}, so it is left out.`,
    remedies: openCareer("See your sources", "sources", profile),
  }),
  several_cvs: (_, { message }) => ({
    text: "Your career's folder holds several CVs, and only one can be used. Move the others away.",
    remedies: MENDED_ELSEWHERE,
    details: message,
  }),
  no_cv: ({ profile }: { profile: string }) => ({
    text: "This career was not read from a CV.",
    remedies: openCareer("Bring a CV", "sources", profile),
  }),
  career_exists: () => ({
    text: "There is a career already, so it was left as it is.",
    remedies: openCareer("Add the CV to it", "sources"),
  }),
  role_may_be_twice: ({ title }: { title: string }) => ({
    text: `The role “${title}” may be in your career twice. Give it dates, or delete one.`,
    remedies: checkCareer(),
  }),
  other_value_prints: ({ other, prints }: { other: string; prints: string }) => ({
    text: `Another source says “${other}”. Your documents say “${prints}”.`,
    remedies: openCareer("Change it"),
  }),
  taken_for_same_employer: ({ other, prints }: { other: string; prints: string }) => ({
    text: `“${other}” was taken to be the same as “${prints}”.`,
    remedies: checkCareer(),
  }),
  left_out_as_before: ({ words }: { words: string }) => ({
    text: `“${words}” is left out, because you corrected, deleted or hid it before.`,
    remedies: openCareer("Add it again"),
  }),
  cv_line_unused: ({ words }: { words: string }) => ({
    text: `Your CV says “${words}”. That does not print, because you wrote this entry yourself.`,
    remedies: openCareer("Add it"),
  }),

  correction_hides_change: ({ path, mine, theirs, profile }: Correction) => ({
    text: `Your new CV has another ${factName(path)}: ${shown(theirs)}. You had changed it to ${shown(mine)}.`,
    remedies: [keepMine(path, mine, profile), withdraw("Use the new one", path, profile)],
  }),
  correction_leaves_out: ({ path, mine, theirs, profile }: Correction) => ({
    text: `Your own list of ${factName(path)} leaves out ${shown(theirs)}, which your CV has.`,
    remedies: [keepMine(path, mine, profile), withdraw("Use the new one", path, profile)],
  }),
  correction_not_needed: ({ path, profile }: Correction) => ({
    text: `Your CV now has the same ${factName(path)} as your correction.`,
    remedies: [withdraw("Remove the correction", path, profile)],
  }),
  correction_lost_its_entry: ({ path, profile }: Correction, { message }) => ({
    text: `You corrected the ${factName(path)} of an entry that your career no longer has.`,
    // Without a profile it was merged into the career, and is gone already.
    remedies: profile ? [withdraw("Remove the correction", path, profile)] : ONLY_INFORMS,
    details: message,
  }),
  correction_is_in_career: ({ profile }: { profile: string }) => ({
    text: "That correction is part of your career by now.",
    remedies: openCareer("Change it there", "lines", profile),
  }),
  entry_without_title: () => ({
    text: "An entry has no title, so it is left out.",
    remedies: checkCareer(),
  }),

  lines_added_to_career: ({ lines, count }: { lines: string[]; count: number }) => ({
    text: `Added to your career: ${quoted(lines, count)}.`,
    remedies: checkCareer(),
  }),
  lines_taken_out: ({ lines, count }: { lines: string[]; count: number }) => ({
    text: `Taken out of your career: ${quoted(lines, count)}.`,
    remedies: seeActivity(),
  }),
  career_replaced: ({ was, now }: { was: string; now: string }) => ({
    text: `The career was about ${was}, and is now about ${now}. The old one is kept in a backup.`,
    remedies: seeActivity(),
  }),
  career_has_more: ({ lines }: { lines: string[] }) => ({
    text: `Your career has more than your LaTeX prints, and resumes may show that too: ${quoted(lines)}.`,
    remedies: checkCareer(),
  }),
  change_left_as_comment: ({ words }: { words: string }, { message }) => ({
    text: `“${words}” could not be added to your career.`,
    remedies: openCareer("Add it yourself"),
    details: message,
  }),
  history_moved_to_career: () => ({
    text: "The roles and degrees in your profile are now part of your career.",
    remedies: ONLY_INFORMS,
  }),
  authored_profile_replaced: (_, { message }) => ({
    text: "Your written profile was replaced. The earlier one is kept in a backup.",
    remedies: ONLY_INFORMS,
    details: message,
  }),
  generated_file_replaced: (_, { message }) => ({
    text: "A file that tailor writes was edited by hand, and has been written again. The edited one is kept in a backup.",
    remedies: ONLY_INFORMS,
    details: message,
  }),

  workspace_upgraded: (_, { message }) => ({
    text: "Your workspace was upgraded to this version of tailor, after a backup.",
    remedies: ONLY_INFORMS,
    details: message,
  }),
  wordings_upgraded: () => null,
  lines_hidden_by_upgrade: ({ lines }: { lines: string[] }) => ({
    text: `These lines stay hidden: ${quoted(lines)}.`,
    remedies: checkCareer(),
  }),
  lines_shown_by_upgrade: ({ lines }: { lines: string[] }) => ({
    text: `These lines may print: ${quoted(lines)}.`,
    remedies: checkCareer(),
  }),
  wordings_kept_by_upgrade: ({ lines }: { lines: string[] }) => ({
    text: `These wordings do not print, because their lines have changed since: ${quoted(lines)}.`,
    remedies: checkCareer(),
  }),
};
