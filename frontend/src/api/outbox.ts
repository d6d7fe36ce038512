import { notify } from "../ui/toasts";
import { call, Failure, type Name, type RequestOf } from "./client";
import { canEdit } from "./identity";
import { drop, keep, kept } from "./kept";
import { refresh } from "./refreshing";
import { coalesced, newId, pause, Store } from "./store";
import { saveFields } from "./unsaved";

type Retriable = { [N in Name]: "op_id" extends keyof RequestOf<N> ? N : never }[Name];
export type Edit = { [N in Retriable]: { id: string; name: N; request: RequestOf<N>; refusal?: string } }[Retriable];

/** Edits in the order made, until what was read shows them. The pages lay them over what they have read. */
export const outbox = new Store<Edit[]>([]);
/** Those that the server has not answered. */
export const unsent = new Store<Edit[]>([]);
/** They stay, with what was typed, until the person dismisses them. */
export const refused = new Store<Edit[]>([]);
/** Why the first unsent edit waits. */
export const hindrance = new Store("");
/** How many shared texts hold typing that the server has not confirmed. */
export const unsavedTexts = new Store(0);

let latest = 0;

/** Make an edit. It applies once and in order, however long the server is away. */
export function send<N extends Retriable>(name: N, request: RequestOf<N>, id = nextId()): Promise<unknown> {
  const edit = { id, name, request } as Edit;
  for (const store of [outbox, unsent]) store.update((edits) => [...edits, edit]);
  const stored = keep("operations", edit);
  void stored.then(drain);
  return stored;
}

function nextId(): string {
  latest = Math.max(Date.now(), latest + 1);
  return `${latest}-${newId()}`;
}

/** Other tabs' too, for one may be closed, and its edits came first. The `op_id` makes sending one twice harmless. */
async function takeUpStored(): Promise<void> {
  if (!canEdit) return;
  const isWhole = (edit: Edit) => typeof edit.name === "string" && typeof edit.request === "object" && !!edit.request;
  const stored = await kept("operations", isWhole);
  const known = new Set([...outbox.get(), ...refused.get()].map((edit) => edit.id));
  const left = stored.filter((edit) => !known.has(edit.id));
  if (!left.length) return;
  refused.update((edits) => [...edits, ...left.filter((edit) => edit.refusal)]);
  const inOrder = (edits: Edit[]) =>
    [...left.filter((edit) => !edit.refusal), ...edits].sort((a, b) => a.id.localeCompare(b.id));
  for (const store of [outbox, unsent]) store.update(inOrder);
}

export function refuse(edit: Edit, refusal: string): Promise<unknown> {
  refused.update((edits) => [...edits, { ...edit, refusal }]);
  return keep("operations", { ...edit, refusal } as Edit);
}

export function dismiss(edit: Edit): void {
  refused.update((edits) => edits.filter((other) => other.id !== edit.id));
  void drop("operations", edit.id);
}

/** Resolves when the server has every edit, so that a build cannot miss one. */
export async function saved(): Promise<void> {
  saveFields();
  const results = await Promise.all([
    unsent.until((edits) => !edits.length, 15_000),
    unsavedTexts.until((count) => !count, 15_000),
  ]);
  if (results.includes(false))
    throw new Failure("UNREACHABLE", "Your latest edits are not saved yet. Try again.", true);
}

export const drain = coalesced(async () => {
  await takeUpStored();
  for (let edit = unsent.get()[0]; edit; edit = unsent.get()[0]) {
    await unsavedTexts.until((count) => !count, 3000); // What was typed before it goes first.
    if (!(await isAnswered(edit))) {
      await pause(600);
      await takeUpStored();
      continue;
    }
    const without = (edits: Edit[]) => edits.filter((other) => other.id !== edit.id);
    unsent.update(without);
    const path = "tracker_path" in edit.request && !("document" in edit.request) ? edit.request.tracker_path : null;
    void refresh(path ? [path] : null).then(() => outbox.update(without));
  }
  hindrance.set("");
});

async function isAnswered(edit: Edit): Promise<boolean> {
  try {
    const reply = await call(edit.name, { ...edit.request, op_id: edit.id });
    for (const warning of "warnings" in reply ? reply.warnings : [])
      notify(warning, edit.name === "update_tracker_status" ? { tone: "bad", action: undoing(reply) } : {});
    await drop("operations", edit.id);
  } catch (error) {
    if (error instanceof Failure && (error.retryable || error.code === "ACCESS_DENIED")) {
      hindrance.set(error.message);
      return false;
    }
    await refuse(edit, String(error));
  }
  return true;
}

function undoing(reply: object) {
  const change_id = "change_id" in reply ? Number(reply.change_id) : 0;
  return change_id ? { label: "Undo", act: () => void send("undo", { change_id }) } : undefined;
}
