import { useState } from "react";
import { call, type ReplyOf, type RequestOf } from "../api/client";
import { send } from "../api/outbox";
import { useAction } from "../api/useAction";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Form";
import { Warnings } from "../ui/Notice";
import { SavedField } from "../ui/SavedField";
import { notify } from "../ui/toasts";

export type LetterJob = Pick<ReplyOf<"get_job">["job"], "company" | "why">;

const LONGEST_WHY = 1000;

export function Why({ path, job }: { path: string; job: LetterJob }) {
  return (
    <SavedField
      label={`Why do you want to work for ${job.company ?? "this employer"}?`}
      hint={
        job.why
          ? "It prints in the letter and the e-mail, in your words."
          : "This is empty, so the letter gives no reason. A sentence or two is enough."
      }
      rows={2}
      maxLength={LONGEST_WHY}
      value={job.why}
      save={(why) => void send("set_job_fields", { tracker_path: path, why })}
    />
  );
}

/** The letter's short form. It is written afresh each time that it is opened. */
export function Email({ which }: { which: RequestOf<"get_application_email"> }) {
  const { busy, run } = useAction();
  const [email, setEmail] = useState<ReplyOf<"get_application_email"> | null>(null);
  async function copy(text: string) {
    // A page that is not served over HTTPS has no clipboard.
    if (!("clipboard" in navigator)) throw new Error("This browser cannot copy here. Select the text, and copy it.");
    await navigator.clipboard.writeText(text);
    notify("Copied.");
  }
  return (
    <>
      <button disabled={busy} onClick={() => run(async () => setEmail(await call("get_application_email", which)))}>
        As an e-mail
      </button>
      {email && (
        <Dialog title="A short e-mail" close={() => setEmail(null)}>
          <div className="stack">
            <Field label="Subject">
              <input readOnly value={email.subject} />
            </Field>
            <Field label="Text" hint="Attach your resume when you send it.">
              <textarea readOnly rows={16} value={email.text} />
            </Field>
            <Warnings of={email.warnings} />
            <footer className="row end">
              <button onClick={() => run(() => copy(email.subject))}>Copy the subject</button>
              <button className="primary" onClick={() => run(() => copy(email.text))}>
                Copy the text
              </button>
            </footer>
          </div>
        </Dialog>
      )}
    </>
  );
}
