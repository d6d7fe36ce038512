import * as Y from "yjs";
import { drop, kept } from "../api/kept";
import { enqueue, refuse, type Edit } from "../api/outbox";
import type { Notice } from "../notices/notice";
import type { Address } from "./socket";

/** What one tab has typed into one file's texts, and the server has not confirmed. */
export interface Unsaved {
  id: string;
  number: number;
  address: Address;
  /** Of the document as it was typed in. It is never applied to another. */
  generation?: string;
  update: Uint8Array;
  /** The state vector of what it was typed over. */
  needs: Uint8Array;
  /** The same as plain texts, for a server that has lost that state. */
  texts: Record<string, { based_on: string; text: string }>;
}

const owned = new Set<string>();

/** Tells all tabs that this record is in hand, until the function that it returns is called or the tab is gone. */
export function own(id: string): () => void {
  let release = () => {};
  const held = new Promise<void>((resolve) => (release = resolve));
  owned.add(id);
  if (isSecureContext) void navigator.locks.request(id, () => held);
  return () => {
    owned.delete(id);
    release();
  };
}

/** Those that no open tab has in hand. Over plain HTTP beyond loopback, a browser tells only of this tab's. */
export async function leftUnsaved(): Promise<Unsaved[]> {
  const locked = async () =>
    isSecureContext ? ((await navigator.locks.query()).held ?? []).map((lock) => lock.name) : [];
  const before = [...owned, ...(await locked())];
  const records = await kept("typing", isWhole);
  const inHand = new Set([...before, ...owned, ...(await locked())]);
  return records.filter((record) => !inHand.has(record.id));
}

function isWhole(record: Unsaved): boolean {
  try {
    Y.decodeUpdate(record.update);
    Y.decodeStateVector(record.needs);
    return !!record.address && Object.values(record.texts).every((one) => typeof one.text === "string");
  } catch {
    return false;
  }
}

export function holds(doc: Y.Doc, vector: Uint8Array): boolean {
  const has = Y.decodeStateVector(Y.encodeStateVector(doc));
  return [...Y.decodeStateVector(vector)].every(([client, clock]) => (has.get(client) ?? 0) >= clock);
}

/** Hand it to the outbox. With a `refusal`, it is only shown to the person, so that they can copy it. */
export async function asPlainEdits(record: Unsaved, refusal?: Notice): Promise<void> {
  for (const [id, change] of Object.entries(record.texts)) {
    // An emptied line is left out, and keeps its wording.
    const emptied = !record.address.notes && !change.text.trim() && { text: change.based_on, excluded: true };
    const request = {
      ...record.address,
      ...change,
      ...emptied,
      generation: record.generation,
      id: record.address.notes ? null : id,
    };
    const edit: Edit = { id: `${record.id}-${record.number}-${id}`, name: "edit_text", request };
    await (refusal ? refuse(edit, refusal) : enqueue(edit));
  }
  await drop("typing", record.id);
}
