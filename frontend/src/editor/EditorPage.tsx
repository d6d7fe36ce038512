import { useMemo, useState } from "react";
import type { ReplyOf } from "../api/client";
import { canEdit } from "../api/identity";
import { outbox } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import type { Which } from "../job/Documents";
import { titleOf } from "../jobs/model";
import type { SharedTexts } from "../live/SharedTexts";
import { useTexts } from "../live/useTexts";
import { OpenConflicts } from "../profile/Conflicts";
import { Proposals } from "../proposals/Proposals";
import { Tabs } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Loading, Pill, Warnings } from "../ui/Notice";
import { hrefOf, useTitle } from "../ui/route";
import { inWords } from "../ui/words";
import { Advice } from "./Advice";
import { Branch } from "./Branch";
import { EditingContext } from "./context";
import { EditorBar } from "./EditorBar";
import { Explanation, Preview, SourceNotice } from "./Preview";
import { AddNode } from "./NodeMenu";
import { withEdits, type Kind, type Node } from "./tree";
import { useDraft } from "./useDraft";

/** With a `path`, one job's document. Without, the career from which all are chosen. */
export function EditorPage({ values }: { values: URLSearchParams }) {
  const [tracker_path, format, language] = ["path", "format", "language"].map((name) => values.get(name) ?? undefined);
  const document = values.get("document") ?? "resume";
  const which = { tracker_path, document, format, language } as Which;
  const job = useRead("get_job", { tracker_path }, { when: !!tracker_path }).data?.job;
  const { data, error } = useRead("get_tree", which);
  const texts = useTexts(which);
  const title = tracker_path ? inWords(document) : "Career";
  useTitle(title);
  return (
    <div className="page full wide">
      <header className="row wrap">
        <div className="grow">
          {tracker_path && (
            <a className="back" href={hrefOf("job", { path: tracker_path })}>
              <Icon name="back" />{" "}
              {job ? [titleOf(job), job.position && job.company].filter(Boolean).join(" at ") : "The job"}
            </a>
          )}
          <h1>{title}</h1>
          {!tracker_path && (
            <p className="muted">Every way you have put it. Each job's documents are chosen from what is ticked.</p>
          )}
        </div>
        <nav className="tabs" aria-label="Documents">
          {["resume", "cover_letter", ...(tracker_path ? ["cv"] : [])].map((kind) => (
            <a
              key={kind}
              aria-current={kind === document || undefined}
              href={hrefOf(tracker_path ? "editor" : "career", { path: tracker_path, document: kind, language })}
            >
              {inWords(kind)}
            </a>
          ))}
        </nav>
      </header>
      {(error || !data) && <Loading error={error} />}
      {data && texts && <Editor key={JSON.stringify(which)} which={which} read={data} texts={texts} />}
    </div>
  );
}

const SIDES = ["Edit", "Preview", "What was cut"] as const;

function Editor({ which, read, texts }: { which: Which; read: ReplyOf<"get_tree">; texts: SharedTexts }) {
  const saved = read.tree as unknown as Node;
  const tree = withEdits(saved, which, useStore(outbox));
  const isExplained = !!which.tracker_path && which.document !== "cover_letter";
  const hasPage = !!which.tracker_path || which.document !== "cover_letter";
  const explained = useRead(
    "explain_tailoring",
    { ...which, tracker_path: which.tracker_path ?? "" },
    { when: isExplained },
  ).data;
  const cuts = useMemo(() => new Map(explained?.cut.map((line) => [line.id, line.reason])), [explained]);
  const draft = useDraft(hasPage ? which : null, texts, saved, read.path);
  const [side, setSide] = useState<(typeof SIDES)[number]>("Edit");
  const [adding, setAdding] = useState<{ parent: Node; kind: Kind } | null>(null);
  const { problem } = useStore(texts.state);
  const headerMark = draft.reply && (
    <Pill tone={draft.reply.header_overflows ? "bad" : "good"}>
      {draft.reply.header_overflows ? "! Header overflows" : "✓ Header fits"}
    </Pill>
  );

  return (
    <EditingContext value={{ which, texts, cuts, add: (parent, kind) => setAdding({ parent, kind }) }}>
      <EditorBar which={which} tree={read} draft={draft.reply} />
      {draft.reply && <SourceNotice which={which} draft={draft.reply} />}
      <OpenConflicts />
      <Proposals path={which.tracker_path} />
      {!which.tracker_path && tree.kind === "document" && read.language === read.languages[0] && <Advice />}
      <Warnings of={[problem]} tone="bad" />
      <div className={`editor ${hasPage ? "" : "alone"}`} data-side={side}>
        {hasPage && (
          <div className="sides">
            <Tabs of={isExplained ? SIDES : SIDES.slice(0, 2)} chosen={side} choose={setSide} />
          </div>
        )}
        <section className="card tree" aria-label="Contents" tabIndex={canEdit ? undefined : 0}>
          <Warnings of={read.warnings.filter((text) => !text.message.includes("--confirm"))} />
          {tree.kind === "letter" && (
            <small className="read">
              Words in braces, such as {"{company}"}, are filled in for each job. A part's menu adds a paragraph.
            </small>
          )}
          {canEdit && which.tracker_path && tree.kind === "document" && (
            <small className="read">
              Wordings, ticks and the headline hold for this job. Names, titles and dates are facts, and change for
              every job.
            </small>
          )}
          <Branch node={tree} headerMark={headerMark} />
          {canEdit && tree.kind === "document" && (
            <button className="quiet start" onClick={() => setAdding({ parent: tree, kind: "section" })}>
              <Icon name="add" /> Add a section
            </button>
          )}
        </section>
        {hasPage && (
          <section className="beside" aria-label="Preview" tabIndex={0}>
            {side === "What was cut" && explained ? <Explanation {...explained} /> : <Preview {...draft} />}
          </section>
        )}
      </div>
      {adding && <AddNode {...adding} close={() => setAdding(null)} />}
    </EditingContext>
  );
}
