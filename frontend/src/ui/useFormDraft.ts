import { useEffect, useRef, useState } from "react";
import { openDrafts, useCounted } from "../api/unsaved";

type TextField = HTMLInputElement | HTMLTextAreaElement;

const TEXT_FIELDS = "textarea[name], input[name]:not([type=password], [type=checkbox], [type=radio], [type=file])";

/** Keeps what is typed in a form until it is submitted, also if the form is closed or the page is loaded again. */
export function useFormDraft(about: string) {
  const form = useRef<HTMLFormElement>(null);
  const key = useRef("");
  const [hasDraft, setHasDraft] = useState(false);
  useCounted(openDrafts, hasDraft);
  const fields = () => [...(form.current?.querySelectorAll<TextField>(TEXT_FIELDS) ?? [])];

  useEffect(() => {
    // A form that opens with other values is about something else, and gets no earlier draft.
    key.current = JSON.stringify([
      "draft",
      location.pathname,
      about,
      fields().map((one) => [one.name, one.defaultValue]),
    ]);
    const draft = JSON.parse(stored(key.current) ?? "null") as Record<string, string> | null;
    for (const field of fields()) field.value = draft?.[field.name] ?? field.value;
    setHasDraft(!!draft);
  }, [about]);

  function keep() {
    const typed = fields().filter((one) => one.value !== one.defaultValue);
    stored(
      key.current,
      typed.length ? JSON.stringify(Object.fromEntries(typed.map((one) => [one.name, one.value]))) : null,
    );
    setHasDraft(true);
  }
  function forget() {
    stored(key.current, null);
    setHasDraft(false);
  }
  return { form, keep, forget };
}

function stored(key: string, value?: string | null): string | null {
  try {
    if (value === null) sessionStorage.removeItem(key);
    else if (value) sessionStorage.setItem(key, value);
    return sessionStorage.getItem(key);
  } catch {
    return null; // The browser allows no storage, or it is full.
  }
}
