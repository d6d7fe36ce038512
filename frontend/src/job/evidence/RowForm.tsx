import { useState } from "react";
import type { EvidenceRow, LikelyLine } from "../../api/operations";
import { useRead } from "../../api/queries";
import { Field, Form, Options } from "../../ui/Form";
import { Loading } from "../../ui/Notice";
import { correct } from "./correcting";
import { FoundLines, LineText, SearchField } from "./Lines";
import { LEVELS, STATES, type Level, type State } from "./wording";

const MOST_LINES = 10;

const hasLines = (state: State) => state === "met" || state === "partly";
const distinct = (lines: LikelyLine[]) => [...new Map(lines.map((line) => [line.id, line])).values()];

interface Props {
  path: string;
  row: EvidenceRow;
  lines: LikelyLine[];
  close: () => void;
}

export function RowForm({ path, row, lines, close }: Props) {
  const { requirement } = row;
  const { data, error } = useRead("get_career_lines", { tracker_path: path, requirement });
  const [verdict, setVerdict] = useState<{ state: State; picked: LikelyLine[] } | null>(null);
  const [level, setLevel] = useState<Level | null>(null);
  const [fromSearch, setFromSearch] = useState<LikelyLine[]>([]);
  const [query, search] = useState("");
  const { state, picked } = verdict ?? { state: row.state, picked: lines };
  const offered = distinct([...lines, ...(data?.likely_lines ?? []), ...fromSearch, ...picked]);

  function pick(line: LikelyLine, isPicked: boolean) {
    const others = picked.filter((one) => one.id !== line.id);
    setVerdict({ state: hasLines(state) ? state : "met", picked: isPicked ? [...others, line] : others });
    if (offered.some((one) => one.id === line.id)) return;
    setFromSearch([...fromSearch, line]);
    search("");
  }

  /** Only what the person touched is sent, so that the rest still follows the rules. */
  function save() {
    if (verdict && hasLines(state) && !picked.length && row.term) throw new Error("Tick a line that shows it.");
    if (verdict && picked.length > MOST_LINES) throw new Error(`Tick at most ${MOST_LINES} lines.`);
    const judged = verdict && { state, line_ids: picked.map((line) => line.id) };
    if (judged || level) correct(path, { requirement, level, ...judged }, `Corrected “${requirement}”.`);
    close();
  }

  const drop = () => correct(path, { requirement, drop: true }, `Dropped “${requirement}”.`);
  const show = (line: LikelyLine) => (
    <label key={line.id} className="row top pick">
      <input
        type="checkbox"
        checked={picked.some((one) => one.id === line.id)}
        onChange={(event) => pick(line, event.target.checked)}
      />
      <LineText line={line} />
    </label>
  );

  return (
    <div className="correction" onKeyDown={(event) => event.key === "Escape" && !query && close()}>
      <Form
        submit="Save"
        act={save}
        beside={
          <>
            <button type="button" className="danger dropping" onClick={drop}>
              The posting does not ask for it
            </button>
            <button type="button" onClick={close}>
              Cancel
            </button>
          </>
        }
      >
        <fieldset className="stack tight">
          <legend>The lines that answer it</legend>
          {offered.map(show)}
          {!data && <Loading error={error} />}
          <SearchField {...{ query, search }} />
          {data && (
            <FoundLines
              lines={data.lines.filter(({ id }) => !offered.some((one) => one.id === id))}
              {...{ query, show }}
            />
          )}
        </fieldset>
        <div className="fields">
          <Field label="State">
            <select
              value={state}
              onChange={({ target }) =>
                setVerdict({ state: target.value as State, picked: hasLines(target.value as State) ? picked : [] })
              }
            >
              <Options of={Object.keys(STATES)} name={(one) => STATES[one as State].label} />
            </select>
          </Field>
          <Field label="Level">
            <select value={level ?? row.level} onChange={({ target }) => setLevel(target.value as Level)}>
              <Options of={Object.keys(LEVELS)} name={(one) => LEVELS[one as Level]} />
            </select>
          </Field>
        </div>
      </Form>
    </div>
  );
}
