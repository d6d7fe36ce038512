import type { ReplyOf } from "../../api/client";
import type { EvidenceRow, Judgement, RowChange } from "../../api/operations";
import { sendThen, undoing, type Edit } from "../../api/outbox";
import { notify } from "../../ui/toasts";
import { isSameName } from "./wording";

type Marked = ReplyOf<"get_marked_posting">;

export function correct(tracker_path: string, change: RowChange, done: string): void {
  const then = (reply: ReplyOf<"set_evidence">) => reply.change_id && notify(done, { action: undoing(reply) });
  sendThen("set_evidence", { tracker_path, rows: [change] }, then);
}

export const takeBack = (path: string, requirement: string) =>
  correct(path, { requirement, reset: true }, `Took back the correction of “${requirement}”.`);

export function withCorrections(read: Marked, path: string, edits: Edit[]): Marked {
  const changes = edits.flatMap(({ name, request }) =>
    name === "set_evidence" && request.tracker_path === path ? request.rows : [],
  );
  return changes.reduce(corrected, read);
}

/** The score, and what the rules say of a row that is given back to them, come from the server. */
function corrected(read: Marked, { requirement, quote, level, state, line_ids, drop, reset }: RowChange): Marked {
  if (!read.match) return read;
  const isIt = (one: { requirement: string }) => isSameName(one.requirement, requirement);
  const others = read.judgements.filter((one) => !isIt(one));
  if (reset) return { ...read, judgements: others };
  const rows = read.match.evidence;
  const added = { requirement, quote, component: "technical", state: "unknown", line_ids: [], judged_by: "rules" };
  const evidence = (rows.some(isIt) ? rows : [...rows, added as unknown as EvidenceRow]).flatMap(
    (row): EvidenceRow[] => {
      if (!isIt(row)) return [row];
      const verdict = state && { state, line_ids: line_ids ?? [], profile: null, judged_by: "person" as const };
      return drop ? [] : [{ ...row, ...verdict, ...(level && { level, level_by: "person" }) }];
    },
  );
  const judgement = {
    ...read.judgements.find(isIt),
    requirement,
    judged_by: "person",
    dropped: !!drop,
    ...(state && { state }),
  };
  return { ...read, match: { ...read.match, evidence }, judgements: [...others, judgement as Judgement] };
}
