import type { ReplyOf } from "../api/client";
import { canEdit } from "../api/identity";
import { useAction } from "../api/useAction";
import { build, tailorAgain } from "../job/building";
import { Loading, Message, Notice, Pill, Warnings } from "../ui/Notice";
import { notify } from "../ui/toasts";
import { counted } from "../ui/words";
import { readable } from "./tree";
import type { Draft } from "./useDraft";
import type { Which } from "./which";

export function Preview({ reply, error }: Draft) {
  const isOver = !!reply?.max_pages && reply.pages > reply.max_pages;
  return (
    <>
      <Warnings of={[error]} tone="bad" />
      {!reply && !error && <Loading />}
      {isOver && (
        <Notice tone="bad">
          It runs to {counted(reply.pages, "page")}, and the limit is {reply.max_pages}. Untick or shorten a line.
        </Notice>
      )}
      {!!reply?.proposed.length && (
        <Notice tone="warn">
          {canEdit ? "This page leaves out" : "This shows"} {counted(reply.proposed.length, "proposed wording")}. The
          PDF has only what is accepted.
        </Notice>
      )}
      <Warnings of={reply?.warnings} />
      {reply?.pictures.map((picture, at) => (
        <img
          key={at}
          className="sheet"
          alt={`Page ${at + 1} of ${reply.pages}`}
          src={`data:image/png;base64,${picture}`}
        />
      ))}
    </>
  );
}

/** Where the PDF no longer follows the tree. */
export function SourceNotice({ which, draft }: { which: Which; draft: ReplyOf<"preview_draft"> }) {
  const { busy, run } = useAction();
  if (!draft.source_edited && !draft.is_kept)
    return (
      draft.behind && (
        <Notice
          tone="warn"
          action={
            canEdit && (
              <button disabled={busy} onClick={() => run(() => tailorAgain(which))}>
                Tailor again
              </button>
            )
          }
        >
          This document keeps its own words since you edited it, and your career, its resume or the job has changed.
          Check that it is still true.
        </Notice>
      )
    );
  const replace = async () =>
    notify((await build(which, { force: true })).warnings[0] ?? "The PDF follows your edits again.");
  const action = canEdit && (
    <button disabled={busy} onClick={() => run(replace)}>
      Replace it, with a backup
    </button>
  );
  return (
    <Notice tone="warn" action={action}>
      {draft.source_edited
        ? "Its source file is edited by hand, so the PDF no longer follows what you edit here. The preview shows that PDF."
        : "This application is sent. The preview shows its PDF, which stays as it went out and does not follow what you edit here."}
    </Notice>
  );
}

export function Explanation({ cut, gaps, requirements }: ReplyOf<"explain_tailoring">) {
  const leftOut = requirements.filter((one) => one.state === "left out");
  return (
    <div className="card">
      {[
        { title: "They want, and your career lacks", tone: "bad" as const, of: gaps },
        { title: "You have, and the page does not show", tone: "warn" as const, of: leftOut },
      ].map(
        ({ title, tone, of }) =>
          of.length > 0 && (
            <div key={title} className="stack tight">
              <h2>{title}</h2>
              <div className="row tight wrap">
                {of.map((one) => (
                  <Pill key={one.name} tone={tone} title={one.quote}>
                    {one.name}
                  </Pill>
                ))}
              </div>
            </div>
          ),
      )}
      <h2>Cut from this page</h2>
      {!cut.length && <p className="muted">Nothing: all of it fits.</p>}
      <ul className="plain ruled">
        {cut.map((line) => (
          <li key={line.id}>
            <p>{readable(line.text)}</p>
            <small>
              {line.under && `${readable(line.under)} · `}
              <Message text={line.reason} />
            </small>
          </li>
        ))}
      </ul>
    </div>
  );
}
