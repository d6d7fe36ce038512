import { useState } from "react";
import type { ReplyOf, RequestOf } from "../api/client";
import { canEdit } from "../api/identity";
import type { OfferedMark, ProposedWording } from "../api/operations";
import { outbox, send, sendThen, type Edit } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import { titleOf } from "../jobs/model";
import { Field, Form, textOf } from "../ui/Form";
import { Key, pressButton } from "../ui/Key";
import { Pill, Warnings } from "../ui/Notice";
import { useKeyedCard } from "../ui/useKeyedCard";
import { counted, inWords } from "../ui/words";
import { Difference } from "./Difference";

type Answer = Pick<RequestOf<"approve_wordings">, "approve" | "decline" | "edit">;

interface Answered {
  said: string;
  changeIds: number[];
  marks: OfferedMark[];
}

/** The wordings that wait for one job and for the career or, with no `path`, all. The keys answer the first. */
export function Proposals({ path, profileId }: { path?: string | null; profileId?: string | null }) {
  const request = { tracker_path: path ?? undefined, profile_id: profileId ?? undefined };
  const { data, error } = useRead("get_proposals", request);
  const [last, setLast] = useState<Answered | null>(null);
  const { card, act } = useKeyedCard();
  const [edited, setEdited] = useState<ProposedWording | null>(null);
  const answered = useStore(outbox).flatMap(answeredBy);
  const waiting = data?.proposed.filter(({ id }) => !answered.includes(id)) ?? [];
  // What the person is typing stays, even if its proposal is replaced or lapses meanwhile.
  const isEdited = (wording: ProposedWording) => edited !== null && placeOf(wording) === placeOf(edited);
  const proposed = edited && !waiting.some(isEdited) ? [edited, ...waiting] : waiting;
  if (!proposed.length && !last) return <Warnings of={[error, ...(data?.warnings ?? [])]} />;

  const answer = (given: Answer) =>
    act(() => {
      const then = (reply: ReplyOf<"approve_wordings">) =>
        setLast((before) => ({
          said: `You ${given.decline ? "declined" : "accepted"} ${counted(reply.approved.length + reply.declined.length, "wording")}.`,
          changeIds: reply.change_id ? [reply.change_id] : [],
          marks: [...(before?.marks ?? []), ...reply.offered_marks],
        }));
      sendThen("approve_wordings", { ...request, ...given }, then);
      if (given.edit) setEdited(null);
      setLast({ said: "", changeIds: [], marks: last?.marks ?? [] });
    });

  const answerMark = (answered: Answered, mark: OfferedMark, isShown: boolean) =>
    act(() => {
      const then = ({ change_id }: { change_id: number | null }) =>
        setLast((now) => (now && change_id ? { ...now, changeIds: [change_id, ...now.changeIds] } : now));
      if (isShown)
        sendThen("answer_question", { term: mark.term, line_id: mark.line_id, profile_id: data?.profile_id }, then);
      setLast({ ...answered, marks: answered.marks.filter((other) => other !== mark) });
    });

  const undo = ({ changeIds }: Answered) =>
    act(() => {
      for (const change_id of changeIds) void send("undo", { change_id });
      setLast(null);
    });

  return (
    <section
      ref={card}
      className="card questions proposals"
      aria-label="Proposed wordings"
      tabIndex={0}
      onKeyDown={pressButton}
    >
      <header className="row wrap">
        <h2>Proposed wordings</h2>
        <span className="grow muted">{proposed.length ? "None prints until you accept it." : "None is left."}</span>
        {canEdit && proposed.length > 0 && <small className="for-desktop key-hint">Click here to use the keys</small>}
        {canEdit && proposed.length > 1 && !edited && (
          <Key name="a" press={() => answer({ approve: proposed.map(({ id }) => id) })}>
            Accept all {proposed.length}
          </Key>
        )}
      </header>
      {proposed.length > 0 && <small>A line that you accept may serve your other jobs too.</small>}
      <Warnings of={data?.warnings} />
      {last?.marks.map((mark) => (
        <div key={`${mark.line_id} ${mark.term}`} className="row wrap">
          <span className="grow">
            Does “{mark.line}” show <b>{mark.term}</b>? A yes counts for every job.
          </span>
          <Key press={() => answerMark(last, mark, true)}>Yes</Key>
          <Key press={() => answerMark(last, mark, false)}>Skip</Key>
        </div>
      ))}
      <ul className="plain ruled">
        {proposed.map((wording, at) => (
          <Proposal
            key={placeOf(wording)}
            wording={wording}
            hasKeys={at === 0}
            namesJob={!path}
            answer={answer}
            isEditing={isEdited(wording)}
            edit={edited ? undefined : () => setEdited(wording)}
            back={() => setEdited(null)}
          />
        ))}
      </ul>
      {last?.said && (
        <footer className="row">
          <small className="grow" role="status">
            {last.said}
          </small>
          <Key name="u" press={() => undo(last)}>
            Undo
          </Key>
        </footer>
      )}
    </section>
  );
}

function answeredBy({ name, request }: Edit): string[] {
  if (name !== "approve_wordings") return [];
  return [...(request.approve ?? []), ...(request.decline ?? []), ...(request.edit?.map(({ id }) => id) ?? [])];
}

/** It is the same for a proposal and for the one that takes its place. */
function placeOf({ id, kind, under, original, tracker_path, document }: ProposedWording) {
  const line = kind === "letter" ? "" : original || id;
  return JSON.stringify([tracker_path, document, kind, under, line]);
}

interface ProposalProps {
  wording: ProposedWording;
  hasKeys: boolean;
  namesJob: boolean;
  answer: (given: Answer) => void;
  isEditing: boolean;
  /** Absent while another is being edited. */
  edit?: () => void;
  back: () => void;
}

function Proposal({ wording, hasKeys, namesJob, answer, isEditing, edit, back }: ProposalProps) {
  const { id, kind, text, under, author, tracker_path, new_facts, caution, editable } = wording;
  const key = (name: string) => (hasKeys ? name : undefined);
  const named = useRead("get_job", { tracker_path }, { when: namesJob && !!tracker_path }).data?.job;
  const job = tracker_path ? namesJob && named && `for ${titleOf(named)}` : "for every job";
  return (
    <li className="stack tight" onKeyDown={(event) => event.key === "Escape" && isEditing && back()}>
      <small>{[inWords(kind), under, job, `by ${author}`].filter(Boolean).join(" · ")}</small>
      <Difference wording={wording} />
      <Warnings of={[caution]} />
      {new_facts.length > 0 && <Pill tone="bad">Your career lacks {new_facts.join(", ")}</Pill>}
      {isEditing && (
        <Form
          submit="Accept my wording"
          act={(form) => answer({ edit: [{ id, text: textOf(form, "text") }] })}
          beside={
            <button type="button" onClick={back}>
              Back
            </button>
          }
        >
          <Field label="Your wording">
            <textarea name="text" autoFocus required defaultValue={text} rows={kind === "letter" ? 12 : 3} />
          </Field>
        </Form>
      )}
      {canEdit && !isEditing && (
        <div className="row tight wrap">
          <Key name={key("y")} press={() => answer({ approve: [id] })}>
            Accept
          </Key>
          {editable && edit && (
            <Key name={key("e")} press={edit}>
              Edit
            </Key>
          )}
          <Key name={key("n")} press={() => answer({ decline: [id] })}>
            Decline
          </Key>
        </div>
      )}
    </li>
  );
}
