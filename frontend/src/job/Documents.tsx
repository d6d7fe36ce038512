import { useState } from "react";
import { call } from "../api/client";
import { canEdit } from "../api/identity";
import type { BuiltDocument } from "../api/operations";
import { useAction } from "../api/useAction";
import { hrefOfEditor, inVariant, type Which } from "../editor/which";
import { BuildMark } from "../jobs/Cell";
import type { Tellable } from "../notices/wording";
import { Card } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { Warnings } from "../ui/Notice";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";
import { build, downloadDocument } from "./building";
import { Email, Why, type LetterJob } from "./Letter";

type Kind = BuiltDocument["document"];

/** Other parts of a job's page say these. */
export const SAID_ELSEWHERE = ["open_conflicts", "letter_lacks_why"];

export function Download({ which }: { which: Which }) {
  const { busy, run } = useAction();
  return (
    <Menu label={busy ? "Building…" : "Download"}>
      <button onClick={() => run(() => downloadDocument(which, "pdf"))}>PDF</button>
      {canEdit && <button onClick={() => run(() => downloadDocument(which, "docx"))}>Word</button>}
      {canEdit && <button onClick={() => run(() => downloadDocument(which, "txt"))}>Plain text</button>}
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
  const [warnings, setWarnings] = useState<Tellable[]>([]);
  const [refusal, setRefusal] = useState<Tellable | null>();
  const [needsForce, setNeedsForce] = useState(false);
  const which = inVariant({ tracker_path: path, document: kind }, built?.variant ?? null);
  const { format, language } = which;
  const isCurrent = built?.has_pdf && built.state === "up_to_date";
  const name = [kind, format, language].flatMap((part) => (part ? inWords(part) : [])).join(", ");

  async function finalize(force?: true) {
    const reply = await call("finalize_resume_batch", { items: [{ tracker_path: path }], force });
    const [result] = reply.results;
    setWarnings(reply.warnings);
    setNeedsForce(Boolean(result?.needs_force));
    setRefusal(result?.error);
    if (result?.success) notify("The resume is checked, and the job is marked as Resume Written.");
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
            <a className="button" href={hrefOfEditor(which)}>
              {canEdit ? "Edit" : "Look"}
            </a>
          )}
          {kind === "cover_letter" && (
            <Email which={{ tracker_path: path, format: which.format, language: which.language }} />
          )}
          {built?.has_pdf && <Download which={which} />}
          {canEdit && !isCurrent && (
            <button
              disabled={busy}
              aria-busy={busy}
              onClick={() => run(async () => setWarnings((await build(which)).warnings))}
            >
              Build
            </button>
          )}
          {canEdit && isCurrent && kind === "resume" && !built.variant && !built.sent && (
            <button disabled={busy} onClick={() => run(finalize)}>
              Mark as written
            </button>
          )}
          {needsForce && (
            <button className="danger" disabled={busy} onClick={() => run(() => finalize(true))}>
              Mark it anyway
            </button>
          )}
        </span>
      </div>
      {kind === "cover_letter" && !built?.variant && canEdit && <Why key={path} path={path} job={job} />}
      <Warnings of={[error, refusal, ...(built?.state === "blocked" ? built.reasons : [])]} tone="bad" />
      {isCurrent && <Warnings of={[...built.warnings, ...warnings]} without={SAID_ELSEWHERE} />}
    </li>
  );
}
