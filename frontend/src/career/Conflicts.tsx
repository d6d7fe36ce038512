import { canEdit } from "../api/identity";
import type { ReviewQuestion, ValueSource } from "../api/operations";
import { send } from "../api/outbox";
import { Card } from "../ui/Dialog";
import { Form, textOf } from "../ui/Form";
import { Message, Notice } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { counted } from "../ui/words";
import { conflictTitle } from "./conflictTitle";
import { separating } from "./edits";
import { useProfile, type ProfileId } from "./useProfile";

/** A fact on which the sources disagree prints as before until it is settled. */
export function OpenConflicts({ profileId }: { profileId?: ProfileId }) {
  const count = useProfile(profileId).data?.review_required.length;
  const settle = (
    <a className="button" href={hrefOf("career", { part: "sources", profile: profileId })}>
      Settle
    </a>
  );
  return (
    !!count && (
      <Notice tone="warn" action={settle}>
        Your CV and your career disagree on {counted(count, "fact")}. Until you settle that, documents keep the earlier
        value.
      </Notice>
    )
  );
}

export function Conflicts({ questions, profileId }: { questions: ReviewQuestion[]; profileId: ProfileId }) {
  const facts = useProfile(profileId).data?.profile;
  if (!questions.length) return null;
  const settle = (field: string, value: string | true) =>
    send("apply_overrides", { profile_id: profileId, values: { [field]: value } });
  return (
    <Card title={`Your CV and your career disagree on ${counted(questions.length, "fact")}`}>
      <p className="muted">Until you settle a fact, documents keep its earlier value. All else follows your career.</p>
      {questions.map((question) => (
        <Conflict key={question.field} name={conflictTitle(question.field, facts)} {...{ question, settle }} />
      ))}
    </Card>
  );
}

function placeOf({ file, page }: ValueSource): string {
  if (/\.(md|yaml)$/.test(file)) return "In your career";
  return `In ${file.split("/").at(-1)}${page ? `, page ${page}` : ""}`;
}

interface Props {
  name: string;
  question: ReviewQuestion;
  settle: (field: string, value: string | true) => Promise<unknown>;
}

function Conflict({ name, question: { field, values, note }, settle }: Props) {
  const mayBeTwo = note?.code === "may_be_two_entries";
  return (
    <fieldset className="stack tight">
      <legend>{name}</legend>
      {note && !mayBeTwo && (
        <p>
          <Message text={note} />
        </p>
      )}
      <div className="claims">
        {values.map(({ value, source }, at) => (
          <div key={at} className="claim">
            <small>{placeOf(source)}</small>
            <b>{value}</b>
            {canEdit && (
              <button className="start" aria-label={`Keep ${value}`} onClick={() => void settle(field, value)}>
                Keep this
              </button>
            )}
          </div>
        ))}
      </div>
      {canEdit && mayBeTwo && (
        <button className="quiet accent start" onClick={() => void settle(separating(field), true)}>
          These are two different entries
        </button>
      )}
      {canEdit && (
        <details open={!values.length}>
          <summary>Give another value</summary>
          <Form submit="Use it" about={field} act={(data) => settle(field, textOf(data, "value"))}>
            <input name="value" aria-label={name} required />
          </Form>
        </details>
      )}
    </fieldset>
  );
}
