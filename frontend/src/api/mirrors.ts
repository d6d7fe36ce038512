import { useEffect } from "react";
import type { Notice } from "../notices/notice";
import { asTellable, type Tellable } from "../notices/wording";
import { call } from "./client";
import type { TableRow as Row, Scored } from "./operations";
import { coalesced, Store, useStore } from "./store";

interface Mirrored<T> {
  items: ReadonlyMap<string, T>;
  isLoaded: boolean;
  isComplete: boolean;
  warnings: Notice[];
  error?: Tellable;
}

type Read<T> = (request: {
  tracker_paths?: string[];
  seconds: number;
}) => Promise<[T[], { is_complete: boolean; warnings: Notice[] }]>;

/** One value for each of thousands of jobs. Only those of changed trackers are read again. */
class Mirror<T extends { tracker_path: string }> {
  readonly store = new Store<Mirrored<T>>({ items: new Map(), isLoaded: false, isComplete: false, warnings: [] });
  private stale: Set<string> | "all" = "all";
  private users = 0;
  private readonly catchUp = coalesced(() => this.readStale());

  constructor(private readonly read: Read<T>) {}

  refresh(paths?: string[]): Promise<void> {
    this.stale = paths && this.stale !== "all" ? new Set([...this.stale, ...paths]) : "all";
    return this.catchUp();
  }

  follow(): () => void {
    this.users += 1;
    void this.catchUp();
    return () => (this.users -= 1);
  }

  private async readStale(): Promise<void> {
    const paths = this.stale === "all" || this.stale.size > 500 ? undefined : [...this.stale];
    if (!this.users || paths?.length === 0) return;
    this.stale = new Set();
    try {
      const [found, reply] = await this.read({ tracker_paths: paths, seconds: this.store.get().isLoaded ? 2.5 : 0.2 });
      const items = new Map(paths || !reply.is_complete ? this.store.get().items : []);
      for (const path of paths ?? []) items.delete(path);
      for (const item of found) items.set(item.tracker_path, item);
      this.store.set({ items, isLoaded: true, isComplete: reply.is_complete, warnings: reply.warnings });
      if (!reply.is_complete) void this.refresh();
    } catch (error) {
      this.stale = "all";
      this.store.update((state) => ({ ...state, error: asTellable(error) }));
    }
  }
}

export const rows = new Mirror<Row>(async (request) => {
  const reply = await call("get_job_table", request);
  return [reply.rows, reply];
});

export const scores = new Mirror<Scored>(async (request) => {
  const reply = await call("get_job_scores", request);
  return [reply.scores, reply];
});

export function useMirror<T extends { tracker_path: string }>(mirror: Mirror<T>, when = true): Mirrored<T> {
  useEffect(() => (when ? mirror.follow() : undefined), [mirror, when]);
  return useStore(mirror.store);
}
