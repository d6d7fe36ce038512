import type { Notice } from "../notices/notice";
import { notify } from "../ui/toasts";
import { call, Failure, missedCalls, type Name, type ReplyOf, type RequestOf } from "./client";
import { canEdit } from "./identity";
import { drop, keep, kept } from "./kept";
import { refresh } from "./refreshing";
import { coalesced, newId, pause, Store } from "./store";
import { saveFields } from "./unsaved";

type Refusal = Notice | string;
type Retriable = { [N in Name]: "op_id" extends keyof RequestOf<N> ? N : never }[Name];

/** A file that is stored first. The request's `field` then gets its id or its path. */
export interface Upload {
  field: "document_id" | "path" | "cv_path";
  file_name: string;
  content_base64: string;
}

interface Extras {
  /** For an edit that no page can show before the server has answered. It is listed by this name while it waits. */
  title?: string;
  upload?: Upload;
}

type Requested = { [N in Retriable]: { name: N; request: RequestOf<N> } }[Retriable];
export type Edit = Requested & Extras & { id: string; refusal?: Refusal };

/** Edits in the order made, until what was read shows them. The pages lay them over what they have read. */
export const outbox = new Store<Edit[]>([]);
/** Those that the server has not answered. */
export const unsent = new Store<Edit[]>([]);
/** They stay, with what was typed, until the person dismisses them. */
export const refused = new Store<Edit[]>([]);
/** Why the first unsent edit waits. */
export const hindrance = new Store<Failure | null>(null);
/** How many shared texts hold typing that the server has not confirmed. */
export const unsavedTexts = new Store(0);

const waitingForReplies = new Map<string, (reply: never) => void>();
const waitingForms = new Map<string, { resolve: (reply: never) => void; reject: (failure: Failure) => void }>();
let latest = 0;

/** Make an edit. It applies once and in order, however long the server is away. */
export function send<N extends Retriable>(name: N, request: RequestOf<N>, extras: Extras = {}): Promise<unknown> {
  return enqueue({ id: nextId(), name, request, ...extras } as Edit);
}

/** `then` is called if the edit applies while this tab is open. Only then may the person be told that it is done. */
export function sendThen<N extends Retriable>(name: N, request: RequestOf<N>, then: (reply: ReplyOf<N>) => void): void {
  const id = nextId();
  waitingForReplies.set(id, then);
  void enqueue({ id, name, request } as Edit);
}

/** For an edit whose answer, or refusal, belongs in its form. It gives null if the edit has to wait for the server. */
export function submit<N extends Retriable>(
  name: N,
  request: RequestOf<N>,
  extras: Extras = {},
): Promise<ReplyOf<N> | null> {
  const id = nextId();
  return new Promise((resolve, reject) => {
    waitingForms.set(id, { resolve, reject });
    void enqueue({ id, name, request, ...extras } as Edit);
  });
}

export function enqueue(edit: Edit): Promise<unknown> {
  for (const store of [outbox, unsent]) store.update((edits) => [...edits, edit]);
  const stored = keep("operations", edit);
  void stored.then(drain);
  return stored;
}

/** The button that takes a change back. */
export const undoing = ({ change_id }: { change_id: number | null }) =>
  change_id ? { label: "Undo", act: () => void send("undo", { change_id }) } : undefined;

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

export function refuse(edit: Edit, refusal: Refusal): Promise<unknown> {
  refused.update((edits) => [...edits.filter(({ id }) => id !== edit.id), { ...edit, refusal }]);
  return keep("operations", { ...edit, refusal } as Edit);
}

export function dismiss(edit: Edit): void {
  refused.update(without(edit));
  void drop("operations", edit.id);
}

/** It goes behind the edits that were made since. */
export function sendAgain(edit: Edit): void {
  void enqueue({ ...edit, id: nextId(), refusal: undefined });
  dismiss(edit);
}

/** For an edit that keeps failing, so that those behind it can go. */
export function setAsideFirst(): void {
  const [[edit], cause] = [unsent.get(), hindrance.get()];
  if (!edit || !cause) return;
  for (const store of [outbox, unsent]) store.update(without(edit));
  void refuse(edit, cause.notice ?? cause.message);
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
    hindrance.set(null);
    unsent.update(without(edit));
    void showUntilItIsRead(edit);
  }
  hindrance.set(null);
});

const without =
  ({ id }: Edit) =>
  (edits: Edit[]) =>
    edits.filter((other) => other.id !== id);

/** The server may go away between its answer and the reading that shows the edit. */
async function showUntilItIsRead(edit: Edit): Promise<void> {
  const path = "tracker_path" in edit.request && !("document" in edit.request) ? edit.request.tracker_path : null;
  for (;;) {
    const missedBefore = missedCalls;
    await refresh(path ? [path] : null);
    if (missedCalls === missedBefore) return outbox.update(without(edit));
    await pause(2000);
  }
}

async function isAnswered(edit: Edit): Promise<boolean> {
  let reply;
  try {
    reply = await deliver(edit);
  } catch (error) {
    return isRefused(edit, error as Failure);
  }
  await drop("operations", edit.id);
  const form = takeWaiter(waitingForms, edit);
  form?.resolve(reply as never);
  takeWaiter(waitingForReplies, edit)?.(reply as never);
  const action = edit.name === "update_tracker_status" && "change_id" in reply ? undoing(reply) : undefined;
  // A reply about the profile repeats the warnings that its page shows anyway.
  if (!form && "warnings" in reply && !("review_required" in reply))
    for (const one of reply.warnings) notify(one, { action });
  if (!form && "created_count" in reply)
    for (const { problem } of reply.results) if (problem) notify(problem, { tone: "bad" });
  return true;
}

async function deliver({ id, name, request, upload }: Edit) {
  if (!upload) return call(name, { ...request, op_id: id });
  const { field, ...file } = upload;
  // As plain bytes, so that only the operation that follows reads it.
  const stored = await call("store_document_file", { ...file, media_type: "application/octet-stream" });
  return call(name, { ...request, [field]: field === "document_id" ? stored.document_id : stored.path, op_id: id });
}

/** False where the edit may yet apply, and so stays first. */
async function isRefused(edit: Edit, failure: Failure): Promise<boolean> {
  const passes = ["UNREACHABLE", "cannot_write", "workspace_busy"].includes(failure.notice?.code ?? failure.code);
  const form = passes && failure.retryable ? undefined : takeWaiter(waitingForms, edit);
  if (form) {
    await drop("operations", edit.id);
    form.reject(failure);
    return true;
  }
  // A site that is down must not hold up the edits behind this one.
  if ((failure.retryable && failure.code !== "FETCH_ERROR") || failure.code === "ACCESS_DENIED") {
    hindrance.set(failure);
    for (const { resolve } of waitingForms.values()) resolve(null as never);
    waitingForms.clear();
    return false;
  }
  waitingForReplies.delete(edit.id);
  await refuse(edit, failure.notice ?? failure.message);
  return true;
}

function takeWaiter<T>(waiters: Map<string, T>, { id }: Edit): T | undefined {
  const waiter = waiters.get(id);
  waiters.delete(id);
  return waiter;
}
