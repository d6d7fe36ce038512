import { fromBase64, toBase64 } from "./base64";

// A tab that closes aborts what IndexedDB is still writing. Until that is done, a record is in localStorage too, which
// takes it at once.

/** Returns how to remove it, unless a later one has replaced it. */
export function writeAhead(key: string, record: object): () => void {
  const text = JSON.stringify(record, (_, value: unknown) =>
    value instanceof Uint8Array ? { $bytes: toBase64(value) } : value,
  );
  attempt(() => localStorage.removeItem(key));
  attempt(() => localStorage.setItem(key, text));
  return () => attempt(() => localStorage.getItem(key) === text && localStorage.removeItem(key));
}

export const forgetAhead = (key: string) => attempt(() => localStorage.removeItem(key));

export function readAhead<T>(prefix: string): T[] {
  const revive = (_: string, value: { $bytes?: string } | null) =>
    typeof value?.$bytes === "string" ? fromBase64(value.$bytes) : value;
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
  return keys.flatMap((key) => attempt(() => JSON.parse(localStorage.getItem(key) ?? "", revive) as T) ?? []);
}

/** It may be full, forbidden or damaged. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
