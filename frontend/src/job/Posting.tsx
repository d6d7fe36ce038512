import { useState } from "react";
import { canEdit } from "../api/identity";
import type { MarkedBlock as Block, FullJob } from "../api/operations";
import { send } from "../api/outbox";
import { useRead } from "../api/queries";
import { Loading, Notice } from "../ui/Notice";
import { SavedField } from "../ui/SavedField";
import { STATES } from "./evidence/wording";

export function Posting({ job }: { job: FullJob }) {
  const { tracker_path } = job;
  const { data, error } = useRead("get_marked_posting", { tracker_path });
  const [isEditing, setEditing] = useState(false);

  if (isEditing)
    return (
      <>
        <SavedField
          autoFocus
          label="Description"
          rows={14}
          value={job.description}
          save={(description) => void send("set_job_fields", { tracker_path, description })}
        />
        <button className="start" onClick={() => setEditing(false)}>
          Done
        </button>
      </>
    );
  if (!data) return <Loading error={error} />;
  return (
    <>
      <div className="row wrap legend">
        <mark className="good">You have it</mark>
        <mark className="warn">In part</mark>
        <mark className="bad">Missing</mark>
        <mark className="neutral">Not known</mark>
        <span className="grow" />
        {canEdit && (
          <button className="quiet" onClick={() => setEditing(true)}>
            Edit the description
          </button>
        )}
      </div>
      {!job.description && <Notice>There is no description, so nothing is matched or tailored yet.</Notice>}
      <div className="posting">
        {data.blocks.map((block, at) => (
          <Paragraph key={at} block={block} />
        ))}
      </div>
    </>
  );
}

function Paragraph({ block }: { block: Block }) {
  const Tag = block.kind === "heading" ? "h3" : "p";
  return (
    <Tag className={block.kind}>
      {block.pieces.map(({ text, state, requirement }, at) =>
        state ? (
          <mark key={at} className={STATES[state].tone} title={`${requirement}: ${STATES[state].label}`}>
            {text}
          </mark>
        ) : (
          text
        ),
      )}
    </Tag>
  );
}
