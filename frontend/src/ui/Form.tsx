import { type ReactNode } from "react";
import { useAction } from "../api/useAction";
import { Warnings } from "./Notice";
import { useFormDraft } from "./useFormDraft";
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
  act: (data: FormData) => unknown;
  beside?: ReactNode;
  /** Tells its draft from that of a form with the same fields, such as the one for another line. */
  about?: string;
  /** It stays on the page, and is emptied for the next use. */
  repeats?: true;
  children: ReactNode;
}

/** For what is made or done as a whole. A value that is merely changed has a field that saves itself. */
export function Form({ submit, act, beside, about = "", repeats, children }: Props) {
  const { busy, error, run } = useAction({ inline: true, alone: true });
  const { form, keep, forget } = useFormDraft(`${submit} ${about}`);
  return (
    <form
      ref={form}
      className="stack"
      onChange={keep}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        if (!busy)
          run(async () => {
            await act(data);
            forget();
            if (repeats) form.current?.reset();
          });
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
