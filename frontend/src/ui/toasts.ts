import { Store } from "../api/store";
import type { Remedy, Worded } from "../notices/notice";
import { worded, type Tellable } from "../notices/wording";

export interface Toast extends Worded {
  tone?: "bad";
}

export const toasts = new Store<Toast[]>([]);

export const hide = (toast: Toast) => toasts.update((all) => all.filter((other) => other !== toast));

/** An error stays until it is closed. */
export function notify(told: Tellable, { tone, action }: { tone?: "bad"; action?: Remedy } = {}): void {
  const words = worded(told);
  if (!words) return;
  const toast = { ...words, tone, remedies: [...(words.remedies ?? []), ...(action ? [action] : [])] };
  toasts.update((all) => [...all.filter((other) => other.text !== toast.text).slice(-2), toast]);
  if (!tone) setTimeout(hide, Math.max(toast.remedies.length ? 10_000 : 4000, toast.text.length * 70), toast);
}
