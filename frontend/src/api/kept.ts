import { deleteDB, openDB, type IDBPDatabase } from "idb";
import { notify } from "../ui/toasts";
import { forgetAhead, readAhead, writeAhead } from "./ahead";
import { pause, Store } from "./store";

/** Edits that the server has not confirmed, in IndexedDB. Nothing else is stored, so all else comes from the server. */
export type Shelf = "operations" | "typing";

const VERSION = 1;
const SHELVES: Shelf[] = ["operations", "typing"];
// A name for the workspace that outlasts its link, so that one port can serve several in turn.
const NAME = `tailor-${document.querySelector<HTMLMetaElement>("meta[name=tailor-workspace]")?.content ?? ""}`;

/** False where the browser stores nothing, and an edit lasts only as long as its tab. */
export const isKeeping = new Store(true);

let opened: Promise<IDBPDatabase> | null = null;

async function open(): Promise<IDBPDatabase> {
  const database = await openDB(NAME, VERSION, {
    upgrade: (fresh) => SHELVES.forEach((shelf) => fresh.createObjectStore(shelf, { keyPath: "id" })),
    blocking: () => {
      database.close();
      opened = null;
    },
    terminated: () => (opened = null),
  });
  return database;
}

/** A store that fails again once it is opened anew is damaged, and is replaced. */
async function using<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T | undefined> {
  for (const attempt of ["as it is", "reopened", "replaced"]) {
    try {
      if (attempt === "replaced") await Promise.race([deleteDB(NAME), pause(3000)]);
      const result = await work(await (opened ??= open()));
      if (attempt === "replaced") notify("This browser's store of unsent edits was damaged, and is made anew.");
      return result;
    } catch (error) {
      if (error instanceof DOMException && error.name === "QuotaExceededError") break;
      (await opened?.catch(() => null))?.close();
      opened = null;
    }
  }
  isKeeping.set(false);
  return undefined;
}

export async function keep(shelf: Shelf, record: { id: string }): Promise<void> {
  const done = writeAhead(`${NAME} ${shelf} ${record.id}`, record);
  if (await using((database) => database.put(shelf, record))) done();
}

export async function drop(shelf: Shelf, id: string): Promise<void> {
  forgetAhead(`${NAME} ${shelf} ${id}`);
  await using((database) => database.delete(shelf, id));
}

/** In the order of their ids. A record that is not whole is dropped. */
export async function kept<T extends { id: string }>(shelf: Shelf, isWhole: (record: T) => boolean): Promise<T[]> {
  const stored = ((await using((database) => database.getAll(shelf))) ?? []) as T[];
  const byId = new Map([...stored, ...readAhead<T>(`${NAME} ${shelf} `)].map((record) => [record.id, record]));
  const records = [...byId.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  for (const record of records.filter((one) => !isWhole(one))) await drop(shelf, record.id);
  return records.filter(isWhole);
}
