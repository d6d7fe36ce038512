import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from "react";
import { asTellable } from "../notices/wording";
import { useAction } from "../api/useAction";
import { Icon } from "./Icon";
import { Warnings } from "./Notice";
import { notify } from "./toasts";
import { inWords } from "./words";

export function textOf(data: FormData, name: string): string {
  const value = data.get(name);
  return typeof value === "string" ? value.trim() : "";
}

export const itemsIn = (text: string, between = /[,\n]/) =>
  text
    .split(between)
    .map((item) => item.trim())
    .filter(Boolean);

export const listOf = (data: FormData, name: string, between?: RegExp) => itemsIn(textOf(data, name), between);

export const numberOf = (data: FormData, name: string) => (textOf(data, name) ? Number(textOf(data, name)) : null);

interface Props {
  submit: string;
  /** What it throws shows in the form, and what was typed stays. */
  act: (data: FormData) => Promise<unknown>;
  beside?: ReactNode;
  /** What was typed is saved when the person goes to another page, too. */
  savesOnLeaving?: boolean;
  children: ReactNode;
}

export function Form({ submit, act, beside, savesOnLeaving, children }: Props) {
  const { busy, error, run } = useAction({ inline: true, alone: true });
  const unsaved = useRef<FormData | null>(null);
  const leave = useEffectEvent(() => {
    const failed = (error: unknown) => notify(asTellable(error), { tone: "bad" });
    if (savesOnLeaving && unsaved.current) act(unsaved.current).catch(failed);
  });
  useEffect(() => () => leave(), []);
  return (
    <form
      className="stack"
      onChange={(event) => (unsaved.current = new FormData(event.currentTarget))}
      onSubmit={(event) => {
        event.preventDefault();
        unsaved.current = null;
        const data = new FormData(event.currentTarget);
        run(() => act(data));
      }}
    >
      {children}
      <Warnings of={[error]} tone="bad" />
      <footer className="row end">
        {beside}
        <button className="primary" disabled={busy} aria-busy={busy}>
          {submit}
        </button>
      </footer>
    </form>
  );
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ReactNode }) {
  return (
    <div className="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  );
}

export function Options({ of, name = inWords }: { of: readonly string[]; name?: (value: string) => string }) {
  return of.map((value) => (
    <option key={value} value={value}>
      {name(value)}
    </option>
  ));
}

export function FileDrop({
  label,
  accept,
  take,
}: {
  label: string;
  accept?: string;
  take: (file: File) => Promise<unknown>;
}) {
  const { busy, error, run } = useAction({ inline: true });
  const [isOver, setOver] = useState(false);
  const takeAll = (files: File[]) =>
    run(async () => {
      for (const file of files) await take(file);
    });
  return (
    <>
      <label
        className={`drop ${isOver ? "over" : ""}`}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          takeAll([...event.dataTransfer.files]);
        }}
      >
        <Icon name="upload" /> {busy ? "Reading…" : label}
        <input
          type="file"
          className="unseen"
          accept={accept}
          onChange={(event) => {
            takeAll([...(event.target.files ?? [])]);
            event.target.value = "";
          }}
        />
      </label>
      <Warnings of={[error]} tone="bad" />
    </>
  );
}
