import { useState } from "react";
import { call, type RequestOf } from "../api/client";
import { download } from "../api/files";
import { canEdit } from "../api/identity";
import type { BuiltDocument } from "../api/operations";
import { useAction } from "../api/useAction";
import { BuildMark } from "../jobs/Cell";
import type { Notice } from "../notices/notice";
import { withoutConflicts } from "../profile/Conflicts";
import { Card } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { Warnings } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";
import { Email, Why, type LetterJob } from "./Letter";

export type Which = Pick<RequestOf<"get_tree">, "tracker_path" | "document" | "format" | "language">;
type Kind = BuiltDocument["document"];

export function build({ document, ...which }: Which, more: { theme?: string; force?: boolean } = {}) {
  const request = { ...which, ...more };
  if (document === "cover_letter")
    return call("generate_cover_letter", { ...request, tracker_path: which.tracker_path ?? "" });
  return document === "cv" ? call("generate_cv", request) : call("generate_resume", request);
}

/** What is downloaded is built first if it is stale. */
export function Download({ which }: { which: Which }) {
  const { busy, run } = useAction();
  async function fetchAs(file_type: "pdf" | "docx" | "txt") {
    if (canEdit) {
      const reply = await call("export_document", { ...which, file_type, inline: true });
      download(reply.path, reply.content_base64 ?? "");
    } else {
      const reply = await call("get_pdf", which);
      download(reply.pdf_path, reply.content_base64);
    }
  }
  return (
    <Menu label={busy ? "Building…" : "Download"}>
      <button onClick={() => run(() => fetchAs("pdf"))}>PDF</button>
      {canEdit && <button onClick={() => run(() => fetchAs("docx"))}>Word</button>}
      {canEdit && <button onClick={() => run(() => fetchAs("txt"))}>Plain text</button>}
    </Menu>
  );
}

export function Documents({ path, job, built }: { path: string; job: LetterJob; built: BuiltDocument[] }) {
  const usual = (["resume", "cover_letter", "cv"] as Kind[]).map((kind) => ({
    kind,
    one: built.find((one) => one.document === kind && !one.variant),
  }));
  const variants = built.filter((one) => one.variant).map((one) => ({ kind: one.document, one }));
  return (
    <Card title="Documents">
      <ul className="plain ruled">
        {[...usual, ...variants].map(({ kind, one }) => (
          <Line key={`${kind} ${one?.variant ?? ""}`} path={path} job={job} kind={kind} built={one} />
        ))}
      </ul>
    </Card>
  );
}

function Line({ path, job, kind, built }: { path: string; job: LetterJob; kind: Kind; built?: BuiltDocument }) {
  const { busy, error, run } = useAction({ inline: true });
  const [warnings, setWarnings] = useState<Notice[]>([]);
  const [needsForce, setNeedsForce] = useState(false);
  const [format, language] = built?.variant?.split("-") ?? [];
  const which = { tracker_path: path, document: kind, format, language } as Which;
  const isCurrent = built?.has_pdf && built.state === "up_to_date";
  const name = [kind, format, language].flatMap((part) => (part ? inWords(part) : [])).join(", ");

  async function finalize(force?: true) {
    const reply = await call("finalize_resume_batch", { items: [{ tracker_path: path }], force });
    const [result] = reply.results;
    setWarnings(reply.warnings);
    setNeedsForce(Boolean(result?.needs_force));
    if (!result?.success) throw new Error(result?.error ?? "");
    notify("The resume is checked, and the job is marked as Resume Written.");
  }

  return (
    <li className="stack tight" aria-label={name}>
      <div className="row wrap">
        <b className="document-name">{name}</b>
        <span className="grow">
          <BuildMark built={built} />
        </span>
        <span className="row tight wrap">
          {(canEdit || built?.has_pdf) && (
            <a className="button" href={hrefOf("editor", { path, document: kind, format, language })}>
              {canEdit ? "Edit" : "Look"}
            </a>
          )}
          {kind === "cover_letter" && (
            <Email which={{ tracker_path: path, format: which.format, language: which.language }} />
          )}
          {built?.has_pdf && <Download which={which} />}
          {canEdit && !isCurrent && (
            <button
              className={kind === "resume" ? "primary" : undefined}
              disabled={busy}
              aria-busy={busy}
              onClick={() => run(async () => setWarnings((await build(which)).warnings))}
            >
              Build
            </button>
          )}
          {canEdit && isCurrent && kind === "resume" && !built.variant && !built.sent && (
            <button disabled={busy} onClick={() => run(finalize)}>
              Finalize
            </button>
          )}
          {error && needsForce && (
            <button className="danger" disabled={busy} onClick={() => run(() => finalize(true))}>
              Finalize anyway
            </button>
          )}
        </span>
      </div>
      {kind === "cover_letter" && !built?.variant && canEdit && <Why key={path} path={path} job={job} />}
      <Warnings of={[error, ...(built?.state === "blocked" ? built.reasons : [])]} tone="bad" />
      {/* The field for the reason says itself when it is empty. */}
      <Warnings
        of={
          isCurrent
            ? withoutConflicts([...built.warnings, ...warnings]).filter(
                (text) => !text.message.includes("has no `why`"),
              )
            : []
        }
      />
    </li>
  );
}
