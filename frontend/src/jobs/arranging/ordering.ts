import type { Move } from "../../api/operations";

interface Keyed {
  key: string;
}

/** Jobs that were placed by hand take each other's places. The others keep theirs. */
export function inManualOrder<T extends Keyed>(jobs: T[], order: string[]): T[] {
  const rank = new Map(order.map((key, at) => [key, at]));
  const placed = jobs
    .filter((job) => rank.has(job.key))
    .sort((a, b) => (rank.get(b.key) ?? 0) - (rank.get(a.key) ?? 0));
  return jobs.map((job) => (rank.has(job.key) ? (placed.pop() ?? job) : job));
}

/** The move that puts `job` at `index` among `others`. Null if it stands there. `all` are in the manual order. */
export function moveTo(all: Keyed[], job: Keyed, others: Keyed[], index: number): Move | null {
  const keys = others.map(({ key }) => key);
  const members = new Set([job.key, ...keys]);
  const from = all.filter(({ key }) => members.has(key)).findIndex(({ key }) => key === job.key);
  const past = index > from ? keys.slice(from, index) : keys.slice(index, from).reverse();
  return past.length ? { job: job.key, past, direction: index > from ? "down" : "up" } : null;
}

/** What the server makes of a move. */
function orderAfter(jobs: Keyed[], order: string[], move: Move): string[] {
  const shown = inManualOrder(jobs, order).map(({ key }) => key);
  const known = new Set(shown);
  const last = move.past.findLast((key) => known.has(key) && key !== move.job);
  if (!last || !known.has(move.job)) return order;
  const recorded = new Set([...order, ...move.past]);
  const moved = shown.filter((key) => recorded.has(key) && key !== move.job);
  return moved.toSpliced(moved.indexOf(last) + Number(move.direction === "down"), 0, move.job);
}

/**
 * The order with the moves that are on their way. The first `sent` of them may be in it already. One of those that
 * changes nothing has landed, and so have all before it, which must not be made again over it.
 */
export function orderWith(jobs: Keyed[], order: string[], moves: Move[], sent: number): string[] {
  const landed = moves.slice(0, sent).findLastIndex((move) => orderAfter(jobs, order, move).join() === order.join());
  return moves.slice(landed + 1).reduce((now, move) => orderAfter(jobs, now, move), order);
}
