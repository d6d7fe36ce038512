import { useSyncExternalStore } from "react";

/** A value outside React that components can follow. */
export class Store<T> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: T) {}

  readonly get = (): T => this.current;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set(value: T): void {
    this.current = value;
    for (const listener of [...this.listeners]) listener();
  }

  update(change: (value: T) => T): void {
    this.set(change(this.current));
  }

  /** Resolves once the value passes the test, or with false after `milliseconds`. */
  until(test: (value: T) => boolean, milliseconds: number): Promise<boolean> {
    if (test(this.current)) return Promise.resolve(true);
    return new Promise((resolve) => {
      const end = (passed: boolean) => {
        stop();
        clearTimeout(timer);
        resolve(passed);
      };
      const stop = this.subscribe(() => test(this.current) && end(true));
      const timer = setTimeout(end, milliseconds, false);
    });
  }
}

export function useStore<T>(store: Store<T>): T {
  return useSyncExternalStore(store.subscribe, store.get);
}

/** Runs `work` one at a time. A call during a run asks for one more, and resolves when that has ended. */
export function coalesced(work: () => Promise<unknown>): () => Promise<void> {
  let running: Promise<void> = Promise.resolve();
  let next: Promise<void> | null = null;
  return () =>
    (next ??= running =
      running.then(async () => {
        next = null;
        await work().catch(() => undefined);
      }));
}

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
