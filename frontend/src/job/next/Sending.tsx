import { useState } from "react";
import { call } from "../../api/client";
import type { BuiltDocument, FinalizeResult, FullJob } from "../../api/operations";
import { send } from "../../api/outbox";
import { useAction } from "../../api/useAction";
import { Preview } from "../../editor/Preview";
import type { Draft } from "../../editor/useDraft";
import { hrefOfEditor, type Which } from "../../editor/which";
import { Field, Options } from "../../ui/Form";
import { Notice, Warnings } from "../../ui/Notice";
import { notify } from "../../ui/toasts";
import { dayOf, inWords, webAddress } from "../../ui/words";
import { build, downloadDocument } from "../building";
import { SAID_ELSEWHERE } from "../Documents";
import { usePress } from "./usePress";

interface Choice {
  variants: string[];
  variant: string | null;
  choose: (variant: string) => void;
}

export function VariantChoice({ variants, variant, choose }: Choice) {
  if (!variants.length) return null;
  return (
    <Field label="Which resume">
      <select value={variant ?? ""} onChange={({ target }) => choose(target.value)}>
        <Options of={["", ...variants]} name={(one) => one.split("-").map(inWords).join(", ") || "The usual one"} />
      </select>
    </Field>
  );
}

export function Look({
  which,
  draft,
  hasChanged,
  done,
}: {
  which: Which;
  draft: Draft;
  hasChanged: boolean;
  done: () => void;
}) {
  const [changedUnderThem, tell] = useState(false);
  const { press, isWaiting } = usePress(draft, (isSame) => (isSame ? !draft.error && done() : tell(true)));
  return (
    <>
      {(hasChanged || changedUnderThem) && (
        <Notice tone="warn">The page has changed since you last looked at it.</Notice>
      )}
      <div className="row wrap">
        <button
          className="primary"
          aria-disabled={!draft.isCurrent}
          aria-busy={isWaiting}
          onClick={() => draft.reply && press()}
        >
          It looks right
        </button>
        <a className="button" href={hrefOfEditor(which)}>
          Change something
        </a>
        {draft.reply && !draft.isCurrent && !draft.error && <small role="status">The page is being updated…</small>}
      </div>
      <Preview {...draft} />
    </>
  );
}

interface DownloadProps {
  which: Which;
  draft: Draft;
  done: () => void;
  lookAgain: () => void;
}

export function DownloadStep({ which, draft, done, lookAgain }: DownloadProps) {
  const { busy, error, run } = useAction({ inline: true });
  const [refused, refuse] = useState<FinalizeResult>();
  const { press, isWaiting } = usePress(draft, (isSame) => (isSame ? run(download) : lookAgain()));

  async function download(force?: true) {
    const { pdf_path: resume_pdf_path } = await build(which);
    const items = [{ tracker_path: which.tracker_path ?? "", resume_pdf_path }];
    const [checked] = (await call("finalize_resume_batch", { items, force, dry_run: true })).results;
    if (!checked?.success) return refuse(checked);
    notify(`Downloaded ${await downloadDocument(which, "pdf")}.`);
    done();
  }

  return (
    <>
      <p>The file is named after you, and is checked once more first. Word and plain text are under Documents.</p>
      <div className="row wrap">
        <button
          className="primary"
          aria-busy={busy || isWaiting}
          aria-disabled={!draft.reply && !draft.error}
          onClick={() => busy || press()}
        >
          Download the PDF
        </button>
        {refused?.needs_force && (
          <button className="danger" onClick={() => busy || run(() => download(true))}>
            Download it anyway
          </button>
        )}
      </div>
      <Warnings of={[error, refused?.error]} tone="bad" />
    </>
  );
}

interface SendProps {
  job: FullJob;
  resume: BuiltDocument | undefined;
  isSent: boolean;
  done: () => void;
}

export function Send({ job, resume, isSent, done }: SendProps) {
  const link = webAddress(job.url);
  if (isSent)
    return (
      <p>
        {job.application_date && `You applied on ${dayOf(job.application_date)}. `}
        Change the status above when you hear from them.
      </p>
    );
  function mark() {
    void send("update_tracker_status", { tracker_path: job.tracker_path, target_status: "Applied" });
    done();
  }
  return (
    <>
      <Warnings of={resume?.warnings} without={SAID_ELSEWHERE} />
      <p>Send it to the employer, and then say so here. From then on its documents stay exactly as they went out.</p>
      <div className="row wrap">
        <button className="primary" onClick={mark}>
          I have sent it
        </button>
        {link && (
          <a className="button" href={link} target="_blank" rel="noreferrer">
            Open the posting
          </a>
        )}
      </div>
    </>
  );
}
