import { useEffect, useMemo, useState } from "react";
import type { ReplyOf } from "../api/client";
import { canEdit } from "../api/identity";
import { outbox } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import { OpenConflicts } from "../career/Conflicts";
import type { SharedTexts } from "../live/SharedTexts";
import { TextsProblem } from "../live/TextsProblem";
import { useTexts } from "../live/useTexts";
import { Proposals } from "../proposals/Proposals";
import { Tabs } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Loading, Notice, Pill, Warnings } from "../ui/Notice";
import { Advice } from "./Advice";
import { Branch } from "./Branch";
import { EditingContext } from "./context";
import { EditorBar } from "./EditorBar";
import { AddNode } from "./NodeMenu";
import { Explanation, Preview, SourceNotice } from "./Preview";
import { LONG, walk, withEdits, type Kind, type Node } from "./tree";
import { useDraft } from "./useDraft";
import { hrefOfEditor, inVariant, lastOpened, type Which } from "./which";

interface Props {
  which: Which;
  profileId?: string | null;
}

/**
 * A document's lines beside its page. An address with only a language means whichever format the job has at the moment,
 * so it is first replaced by one that always means this document.
 */
export function Editor({ which, profileId }: Props) {
  const { data, error, isFetching } = useRead("get_tree", which);
  const { tracker_path, document } = which;
  const href = hrefOfEditor(data && tracker_path ? inVariant(which, data.variant) : which);
  const isSettled = href === hrefOfEditor(which);
  const variant = data && (data.variant ?? "");
  useEffect(() => {
    if (!isSettled && !isFetching) location.replace(href);
    if (isSettled && tracker_path && document === "resume") lastOpened(tracker_path, variant);
  }, [isSettled, isFetching, href, tracker_path, document, variant]);
  return (
    <>
      {(error || !data || !isSettled) && <Loading error={error} />}
      {data && isSettled && <WithTexts key={href} {...{ which, profileId }} read={data} />}
    </>
  );
}

function WithTexts(props: Props & { read: ReplyOf<"get_tree"> }) {
  const texts = useTexts(props.which);
  return texts && <OpenEditor {...props} texts={texts} />;
}

/** Long texts come from what is being typed, so saving them does not change this. */
const shapeOf = (tree: Node) =>
  JSON.stringify(
    walk(tree).map(({ id, kind, selection, data }) => [
      id,
      selection,
      LONG.includes(kind) ? { ...data, text: "" } : data,
    ]),
  );

const SIDES = ["Edit", "Preview", "What was cut"] as const;

function OpenEditor({ which, profileId, read, texts }: Props & { read: ReplyOf<"get_tree">; texts: SharedTexts }) {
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
  const draft = useDraft(hasPage ? which : null, { version: shapeOf(saved), file: read.path, texts });
  const [switching, setSwitching] = useState("");
  const [side, setSide] = useState<(typeof SIDES)[number]>("Edit");
  const [adding, setAdding] = useState<{ parent: Node; kind: Kind } | null>(null);
  const headerMark = draft.reply && (
    <Pill tone={draft.reply.header_overflows ? "bad" : "good"}>
      {draft.reply.header_overflows ? "! Header overflows" : "✓ Header fits"}
    </Pill>
  );

  return (
    <EditingContext value={{ which, texts, cuts, add: (parent, kind) => setAdding({ parent, kind }) }}>
      <EditorBar which={which} profileId={profileId} tree={read} draft={draft.reply} {...{ switching, setSwitching }} />
      {switching && <Notice>{switching}</Notice>}
      {draft.reply && <SourceNotice which={which} draft={draft.reply} />}
      <OpenConflicts profileId={profileId} />
      <Proposals path={which.tracker_path} profileId={which.profile_id} />
      {!which.tracker_path && tree.kind === "document" && read.language === read.languages[0] && (
        <Advice profile_id={which.profile_id} />
      )}
      <TextsProblem texts={texts} />
      <div className={`editor ${hasPage ? "" : "alone"}`} data-side={side} hidden={!!switching}>
        {hasPage && (
          <div className="sides">
            <Tabs of={isExplained ? SIDES : SIDES.slice(0, 2)} chosen={side} choose={setSide} />
          </div>
        )}
        <section className="card tree" aria-label="Contents" tabIndex={canEdit ? undefined : 0}>
          <Warnings of={read.warnings} without={["outdated_wording", "open_conflicts"]} />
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
