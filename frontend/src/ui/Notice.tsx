import type { ReactNode } from "react";
import { canEdit } from "../api/identity";
import { refresh } from "../api/refreshing";
import { useStore } from "../api/store";
import { useAction } from "../api/useAction";
import type { Remedy } from "../notices/notice";
import { worded, type Tellable } from "../notices/wording";
import { IconButton } from "./Icon";
import { useRoute } from "./route";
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

/** One in the page's words, within a line and with no buttons. Words in backticks are set as code. */
export function Message({ text }: { text: Tellable }) {
  return (worded(text)?.text ?? "").split("`").map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part));
}

/** One in the page's words, with its buttons and details but no box, as in a list of findings. */
export function Finding({ of }: { of: Tellable }) {
  const words = worded(of);
  if (!words) return null;
  return (
    <>
      <Message text={words.text} /> {canEdit && <Remedies of={words.remedies} />}
      {words.details && <Details text={words.details} />}
    </>
  );
}

/** Each in the page's words, with the buttons that resolve it. Those with a code in `without` are left out. */
export function Warnings({
  of = [],
  tone = "warn",
  without = [],
}: {
  of: (Tellable | undefined | null)[] | undefined;
  tone?: Tone;
  without?: string[];
}) {
  const wanted = of.filter((one) => !(one && typeof one === "object" && "fields" in one && without.includes(one.code)));
  const byText = new Map(wanted.flatMap((one) => (one && worded(one)) || []).map((one) => [one.text, one]));
  return [...byText.values()].map(({ text, remedies, details }) => (
    <Notice key={text} tone={tone} action={canEdit && <Remedies of={remedies} />}>
      <Message text={text} />
      {details && <Details text={details} />}
    </Notice>
  ));
}

function Details({ text }: { text: string }) {
  return (
    <details>
      <summary>Details</summary>
      <Message text={text} />
    </details>
  );
}

/** A link to the page that is open already is left out. */
function Remedies({ of, done }: { of: Remedy[]; done?: () => void }) {
  const { busy, run } = useAction({ alone: true });
  const here = useRoute();
  const shown = of.filter((remedy) => !("href" in remedy && isOpen(remedy.href, here)));
  if (!shown.length) return null;
  return (
    <span className="row tight wrap">
      {shown.map((remedy) =>
        "href" in remedy ? (
          <a key={remedy.label} className="button" href={remedy.href} onClick={done}>
            {remedy.label}
          </a>
        ) : (
          <button
            type="button"
            key={remedy.label}
            disabled={busy}
            onClick={() =>
              run(() =>
                Promise.resolve(remedy.act())
                  .then(done)
                  .then(() => refresh(null)),
              )
            }
          >
            {remedy.label}
          </button>
        ),
      )}
    </span>
  );
}

function isOpen(href: string, { page, values }: ReturnType<typeof useRoute>): boolean {
  const [target, query] = href.slice(2).split("?");
  const wanted = new URLSearchParams(query);
  const places = ["path", "document", "format", "language", "part", "profile", "change"];
  return (
    target === page && places.every((name) => (wanted.get(name) ?? USUAL[name]) === (values.get(name) ?? USUAL[name]))
  );
}

const USUAL: Record<string, string> = { document: "resume", part: "lines" };

export function Loading({ error }: { error?: Error | null }) {
  return error ? <Warnings of={[error]} tone="bad" /> : <p className="muted loading">Loading…</p>;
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
          <div className="grow">
            <Message text={toast.text} />
            {toast.details && <Details text={toast.details} />}
          </div>
          <Remedies of={toast.remedies} done={() => hide(toast)} />
          <IconButton icon="close" label="Close the message" onClick={() => hide(toast)} />
        </div>
      ))}
    </div>
  );
}
