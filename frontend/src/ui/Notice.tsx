import type { ReactNode } from "react";
import { useStore } from "../api/store";
import { IconButton } from "./Icon";
import { forThePage } from "./messages";
import { hide, toasts } from "./toasts";

export type Tone = "neutral" | "good" | "info" | "warn" | "bad";

export function Notice({ tone = "info", action, children }: { tone?: Tone; action?: ReactNode; children: ReactNode }) {
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <div className="grow">{typeof children === "string" ? <Message text={children} /> : children}</div>
      {action}
    </div>
  );
}

/** The server's messages put names in backticks. */
export function Message({ text }: { text: string }) {
  return forThePage(text)
    .split("`")
    .map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
}

export function Warnings({ of, tone = "warn" }: { of: (string | undefined | null)[] | undefined; tone?: Tone }) {
  return [...new Set(of)].map(
    (text) =>
      text && (
        <Notice key={text} tone={tone}>
          {text}
        </Notice>
      ),
  );
}

export function Loading({ error }: { error?: Error | null }) {
  return error ? <Notice tone="bad">{error.message}</Notice> : <p className="muted loading">Loading…</p>;
}

export function Pill({ tone = "neutral", title, children }: { tone?: Tone; title?: string; children: ReactNode }) {
  return (
    <span className={`pill ${tone}`} title={title}>
      {children}
    </span>
  );
}

export function Toasts() {
  return (
    <div className="toasts" aria-live="polite">
      {useStore(toasts).map((toast) => (
        <div key={toast.text} className={`toast ${toast.tone ?? ""}`}>
          <span className="grow">
            <Message text={toast.text} />
          </span>
          {toast.action && (
            <button
              onClick={() => {
                toast.action?.act();
                hide(toast);
              }}
            >
              {toast.action.label}
            </button>
          )}
          <IconButton icon="close" label="Close the message" onClick={() => hide(toast)} />
        </div>
      ))}
    </div>
  );
}
