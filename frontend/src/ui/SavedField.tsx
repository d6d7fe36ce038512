import { useEffect, useEffectEvent, useRef, useState, type ChangeEvent, type InputHTMLAttributes } from "react";
import { outbox } from "../api/outbox";
import { useStore } from "../api/store";
import { useUnsaved } from "../api/unsaved";
import { Field } from "./Form";
import { notify } from "./toasts";

const PAUSE_MILLISECONDS = 1000;

type Control = HTMLInputElement & HTMLTextAreaElement;

interface Props extends Omit<InputHTMLAttributes<Control>, "value"> {
  label: string;
  hint?: string;
  value: string | number | null | undefined;
  /** It gets the text without the spaces round it. */
  save: (typed: string) => void;
  /** It makes the field a text area. */
  rows?: number;
}

interface Typed {
  text: string;
  isSent: boolean;
  /** Why it cannot be saved as it is. */
  fault: string;
  /** The value as the server gave it back. */
  landedAs?: string;
}

/** A field that saves itself: after a pause, on Enter, and when it or the page is left. */
export function SavedField({ label, hint, value: given, save, rows, ...attributes }: Props) {
  const value = String(given ?? "");
  const [typed, setTyped] = useState<Typed | null>(null);
  const lastSent = useRef<Typed>(null);
  const isQuiet = !useStore(outbox).length;
  // The server's tidying must not move the text under the caret, but someone else's later change must show.
  if (typed?.isSent && isQuiet && typed.landedAs !== value)
    setTyped(typed.landedAs === undefined ? { ...typed, landedAs: value } : null);

  function commit() {
    if (!typed || typed.isSent || typed.fault || lastSent.current === typed) return;
    lastSent.current = typed;
    if (typed.text.trim() !== value) save(typed.text.trim());
    setTyped({ ...typed, isSent: true });
  }
  function leave() {
    if (typed?.fault) notify(`${label}: “${typed.text}” is not saved. ${typed.fault}`, { tone: "bad" });
    commit();
  }
  const afterThePause = useEffectEvent(commit);
  useUnsaved(!!typed && !typed.isSent, leave);
  useEffect(() => {
    const timer = setTimeout(() => afterThePause(), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [typed]);

  const control = {
    ...attributes,
    value: typed?.text ?? value,
    "aria-invalid": !!typed?.fault,
    onChange({ target }: ChangeEvent<Control>) {
      const fault = target.validity.valid ? "" : (attributes.title ?? target.validationMessage);
      setTyped({ text: target.value, isSent: false, fault });
    },
    onBlur() {
      commit();
      if (!typed?.fault) setTyped(null);
    },
  };
  return (
    <Field label={label} hint={typed?.fault || hint}>
      {rows ? (
        <textarea rows={rows} {...control} />
      ) : (
        <input {...control} onKeyDown={(event) => event.key === "Enter" && commit()} />
      )}
    </Field>
  );
}

export const asNumber = (typed: string) => (typed ? Number(typed) : null);
