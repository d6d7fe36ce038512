import { useEffect, useRef, useState } from "react";
import { rememberedInTab } from "../api/remembered";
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
    const draft = JSON.parse(rememberedInTab(key.current) || "null") as Record<string, string> | null;
    for (const field of fields()) field.value = draft?.[field.name] ?? field.value;
    setHasDraft(!!draft);
  }, [about]);

  function keep() {
    const typed = fields().filter((one) => one.value !== one.defaultValue);
    rememberedInTab(
      key.current,
      typed.length ? JSON.stringify(Object.fromEntries(typed.map((one) => [one.name, one.value]))) : "",
    );
    setHasDraft(true);
  }
  function forget() {
    rememberedInTab(key.current, "");
    setHasDraft(false);
  }
  return { form, keep, forget };
}
