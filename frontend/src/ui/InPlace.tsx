import { useRef, useState, type ReactNode } from "react";
import { canEdit } from "../api/identity";
import { useUnsaved } from "../api/unsaved";
import { IconButton } from "./Icon";
import { notify } from "./toasts";
import { amountIn, dayIn, LAST_DAY } from "./typed";

const KINDS = {
  text: { read: (text: string) => text, wanted: "text", input: {} },
  number: { read: (text: string) => text, wanted: "a number", input: { type: "number", step: "any" } },
  amount: { read: (text: string) => amountIn(text)?.toString(), wanted: "an amount, such as 150k", input: {} },
  date: { read: dayIn, wanted: "a whole date", input: { type: "date", max: LAST_DAY } },
};

interface Props {
  label: string;
  value: string;
  /** It gets a date as YYYY-MM-DD, an amount in digits, and an empty text for a value that was emptied. */
  save: (value: string) => void;
  type?: keyof typeof KINDS;
  /** What shows in the place of the value. */
  shown?: ReactNode;
  /** `shown` is a control itself, so a pencil beside it begins the edit. */
  pencil?: boolean;
}

/** A value that becomes an input when it is clicked. Enter or leaving saves it, and Escape does not. */
export function InPlace({ label, value, save, type = "text", shown, pencil }: Props) {
  const [isEditing, setEditing] = useState(false);
  const holder = useRef<HTMLSpanElement>(null);

  function end() {
    setEditing(false);
    setTimeout(() => document.activeElement === document.body && holder.current?.querySelector("button")?.focus());
  }

  const face = <span className="cut">{shown ?? value}</span>;
  return (
    <span className="in-place" ref={holder}>
      {isEditing ? (
        <Input {...{ label, value, save, type }} end={end} leave={() => setEditing(false)} />
      ) : !canEdit ? (
        face
      ) : pencil ? (
        <>
          {face}
          <IconButton icon="edit" label={`Edit ${label}`} className="on-hover" onClick={() => setEditing(true)} />
        </>
      ) : (
        <button type="button" className="value" onClick={() => setEditing(true)}>
          <span className="unseen">{label}:</span>
          {face}
        </button>
      )}
    </span>
  );
}

interface InputProps extends Required<Pick<Props, "label" | "value" | "save" | "type">> {
  /** By a key, so the focus is to stay here. */
  end: () => void;
  leave: () => void;
}

/** What cannot be saved, such as half a date, stays in the input. */
function Input({ label, value, save, type, end, leave }: InputProps) {
  const { read, wanted, input } = KINDS[type];
  const [typed, setTyped] = useState({ text: value, isPartial: false });
  const [saved, setSaved] = useState(value);
  const [isRefused, setRefused] = useState(false);
  const isEnded = useRef(false);
  const isUnsaved = typed.isPartial || typed.text !== saved;
  const problem = `${label} needs ${wanted}.`;

  function trySaving(): boolean {
    if (isEnded.current || !isUnsaved) return true;
    const text = typed.text.trim();
    const result = typed.isPartial ? null : text && read(text);
    setRefused(typeof result !== "string");
    if (typeof result !== "string") return false;
    if (result !== saved) save(result);
    setSaved(typed.text);
    return true;
  }
  function finish(then: () => void) {
    if (isEnded.current) return;
    isEnded.current = true;
    then();
  }
  useUnsaved(isUnsaved, () => trySaving() || notify(`${problem} It was not changed.`, { tone: "bad" }));

  // A browser gives half a date as an empty text, and no change event for it.
  const follow = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    currentTarget.setCustomValidity("");
    setTyped({ text: currentTarget.value, isPartial: currentTarget.validity.badInput });
  };
  return (
    <input
      {...input}
      autoFocus
      aria-label={label}
      aria-invalid={isRefused}
      title={isRefused ? problem : undefined}
      value={typed.text}
      onFocus={(event) => event.target.select()}
      onChange={follow}
      onKeyUp={(event) => event.currentTarget.validity.badInput !== typed.isPartial && follow(event)}
      onBlur={() => trySaving() && finish(leave)}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key)) return;
        event.preventDefault();
        if (event.key === "Escape" || trySaving()) return finish(end);
        event.currentTarget.setCustomValidity(problem);
        event.currentTarget.reportValidity();
      }}
    />
  );
}
