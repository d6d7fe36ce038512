import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { canEdit } from "../api/identity";
import { IconButton } from "./Icon";

interface Props {
  label: string;
  value: string;
  save: (value: string) => void;
  type?: "text" | "number" | "date";
  /** What shows in the place of the value. */
  shown?: ReactNode;
  /** `shown` is a control itself, so a pencil beside it begins the edit. */
  pencil?: boolean;
}

/** A value that becomes an input when it is clicked. Enter or leaving saves it, and Escape does not. */
export function InPlace({ label, value, save, type = "text", shown, pencil }: Props) {
  const [typed, setTyped] = useState<{ from: string; now: string } | null>(null);
  const holder = useRef<HTMLSpanElement>(null);
  const isEnded = useRef(false);

  function begin() {
    isEnded.current = false;
    setTyped({ from: value, now: value });
  }
  function end(keeps: boolean, refocuses: boolean) {
    if (isEnded.current) return;
    isEnded.current = true;
    if (keeps && typed && typed.now.trim() !== typed.from) save(typed.now.trim());
    setTyped(null);
    if (refocuses)
      setTimeout(() => document.activeElement === document.body && holder.current?.querySelector("button")?.focus());
  }
  // Its row can scroll out of the page while it is being typed in.
  const leave = useEffectEvent(() => typed && end(typed.now !== "", false));
  useEffect(() => () => void leave(), []);

  const face = <span className="cut">{shown ?? value}</span>;
  return (
    <span className="in-place" ref={holder}>
      {typed ? (
        <input
          autoFocus
          aria-label={label}
          type={type}
          step="any"
          value={typed.now}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setTyped({ ...typed, now: event.target.value })}
          onBlur={(event) => end(!event.target.validity.badInput, false)}
          onKeyDown={(event) => {
            if (event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key)) return;
            event.preventDefault();
            if (event.key === "Escape" || event.currentTarget.reportValidity()) end(event.key === "Enter", true);
          }}
        />
      ) : !canEdit ? (
        face
      ) : pencil ? (
        <>
          {face}
          <IconButton icon="edit" label={`Edit ${label}`} className="on-hover" onClick={begin} />
        </>
      ) : (
        <button type="button" className="value" onClick={begin}>
          <span className="unseen">{label}:</span>
          {face}
        </button>
      )}
    </span>
  );
}
