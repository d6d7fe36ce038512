import { Store } from "../api/store";

export interface Toast {
  text: string;
  tone?: "bad";
  action?: { label: string; act: () => void };
}

export const toasts = new Store<Toast[]>([]);

export const hide = (toast: Toast) => toasts.update((all) => all.filter((other) => other !== toast));

/** An error stays until it is closed. */
export function notify(text: string, more: Omit<Toast, "text"> = {}): void {
  const toast = { text, ...more };
  toasts.update((all) => [...all.filter((other) => other.text !== text).slice(-2), toast]);
  if (!more.tone) setTimeout(hide, Math.max(more.action ? 10_000 : 4000, text.length * 70), toast);
}
