import { useState } from "react";
import type { LikelyLine, Question } from "../../api/operations";
import { useRead } from "../../api/queries";
import { readable } from "../../editor/tree";
import { useKeyedCard } from "../../ui/useKeyedCard";
import { Field, Form, textOf } from "../../ui/Form";
import { Key, pressButton } from "../../ui/Key";
import { Loading, Pill } from "../../ui/Notice";
import { FoundLines, LineText, SearchField } from "./Lines";
import { useSitting, type Answer } from "./useSitting";
import { LEVELS } from "./wording";

const SAID = { yes: "You said yes to", no: "You said no to", skip: "You skipped" };

export function Questions({ path }: { path: string }) {
  const { question, place, hasBegun, roles, last, answer, undo } = useSitting(path);
  const { card, keepFocus, act } = useKeyedCard();
  if (!question && !hasBegun) return <p>There is nothing to ask about this job.</p>;

  return (
    <section ref={card} className="card questions" aria-label="Questions" tabIndex={0} onKeyDown={pressButton}>
      <header className="row wrap">
        <span className="grow muted">{question && `Question ${place}. Your answers count for every job.`}</span>
        {question && <small className="for-desktop key-hint">Click this card to use the keys</small>}
      </header>
      {question ? (
        <Asking
          key={question.term}
          {...{ path, question, roles, keepFocus }}
          answer={(given) => act(() => answer(given))}
        />
      ) : (
        <p>That is all for now. Your answers count for every job.</p>
      )}
      {last && (
        <footer className="row">
          <small className="grow" role="status">
            {SAID[last.said]} “{last.term}”.
          </small>
          {last.changeId !== undefined && (
            <Key name="u" press={() => act(undo)}>
              Undo
            </Key>
          )}
        </footer>
      )}
    </section>
  );
}

interface AskingProps {
  path: string;
  question: Question;
  roles: LikelyLine[];
  answer: (given?: Answer) => void;
  keepFocus: () => void;
}

function Asking({ path, question, roles, answer, keepFocus }: AskingProps) {
  const [mode, setMode] = useState<"search" | "write" | null>(null);

  function back() {
    keepFocus();
    setMode(null);
  }

  return (
    <div className="stack" onKeyDown={(event) => event.key === "Escape" && back()}>
      <div aria-live="polite">
        <h3>
          {question.term} <Pill>{LEVELS[question.level]}</Pill>
        </h3>
        <p className="muted">They: {question.quote}</p>
      </div>
      {mode === "search" && <AnotherLine {...{ path, answer, back }} />}
      {mode === "write" && <NewLine term={question.term} {...{ roles, answer, back }} />}
      {!mode && (
        <div className="stack tight">
          <p>
            {question.likely_lines.length ? "Does one of these lines show it?" : "Have you done, or do you hold, this?"}
          </p>
          {question.likely_lines.map((line, at) => (
            <Key key={line.id} name={String(at + 1)} className="offered" press={() => answer({ line_id: line.id })}>
              <LineText line={line} />
            </Key>
          ))}
          <div className="row tight wrap">
            <Key name="o" press={() => setMode("search")}>
              Another line
            </Key>
            {roles.length > 0 && (
              <Key name="w" press={() => setMode("write")}>
                Write a new line
              </Key>
            )}
            <Key name="n" press={() => answer({ no: true })}>
              No
            </Key>
            <Key name="s" press={() => answer()}>
              Skip
            </Key>
          </div>
        </div>
      )}
    </div>
  );
}

type Answering = Pick<AskingProps, "answer"> & { back: () => void };

function AnotherLine({ path, answer, back }: Answering & { path: string }) {
  const { data, error } = useRead("get_career_lines", { tracker_path: path });
  const [query, search] = useState("");
  const show = (line: LikelyLine) => (
    <Key key={line.id} className="offered" press={() => answer({ line_id: line.id })}>
      <LineText line={line} />
    </Key>
  );
  return (
    <div className="stack tight">
      <SearchField autoFocus {...{ query, search }} />
      {data ? <FoundLines lines={data.lines} {...{ query, show }} /> : <Loading error={error} />}
      <button className="start" onClick={back}>
        Back
      </button>
    </div>
  );
}

function NewLine({ term, roles, answer, back }: Answering & { term: string; roles: LikelyLine[] }) {
  return (
    <Form
      submit="Add the line"
      about={term}
      act={(form) => answer({ new_line: textOf(form, "text"), role_id: textOf(form, "role") })}
      beside={
        <button type="button" onClick={back}>
          Back
        </button>
      }
    >
      <Field label="What you did, in your own words" hint="It is added to your career, and may print for any job.">
        <input name="text" autoFocus required pattern=".*\S.*" maxLength={2000} autoComplete="off" />
      </Field>
      <Field label="Under which role">
        <select name="role" required defaultValue={roles.length > 1 ? "" : undefined}>
          {roles.length > 1 && <option value="">Choose a role</option>}
          {roles.map(({ id, text }) => (
            <option key={id} value={id}>
              {readable(text)}
            </option>
          ))}
        </select>
      </Field>
    </Form>
  );
}
