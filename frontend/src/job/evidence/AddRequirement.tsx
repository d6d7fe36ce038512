import { useMemo, useState } from "react";
import type { MarkedBlock } from "../../api/operations";
import { Field, Form, Options, textOf } from "../../ui/Form";
import { hasWords } from "../../ui/words";
import { correct } from "./correcting";
import { isSameName, LEVELS, type Level } from "./wording";

const MOST_SENTENCES = 100;
const LONGEST_QUOTE = 2000;

const segmenter = new Intl.Segmenter(undefined, { granularity: "sentence" });

function sentencesOf(blocks: MarkedBlock[]): string[] {
  const texts = blocks.map((block) => block.pieces.map((piece) => piece.text).join(""));
  const sentences = texts.flatMap((text) => Array.from(segmenter.segment(text), ({ segment }) => segment.trim()));
  return [...new Set(sentences)].filter((one) => one && one.length <= LONGEST_QUOTE);
}

interface Props {
  path: string;
  blocks: MarkedBlock[];
  /** Of the rows that there are. */
  names: string[];
  close: () => void;
}

export function AddRequirement({ path, blocks, names, close }: Props) {
  const [words, setWords] = useState("");
  const [chosen, choose] = useState("");
  const sentences = useMemo(() => sentencesOf(blocks), [blocks]);
  const found = sentences.filter((one) => one === chosen || hasWords(one, words)).slice(0, MOST_SENTENCES);
  const quote = chosen || (words.trim() ? found[0] : undefined);

  function add(form: FormData) {
    const requirement = words.trim().replace(/\s+/g, " ");
    if (!requirement) throw new Error("Type what the posting asks for.");
    if (!quote) throw new Error("The posting does not have those words.");
    if (names.some((name) => isSameName(name, requirement))) throw new Error("That requirement is listed already.");
    correct(path, { requirement, quote, level: textOf(form, "level") as Level }, `Added “${requirement}”.`);
    close();
  }

  return (
    <div className="correction" onKeyDown={(event) => event.key === "Escape" && close()}>
      <Form
        submit="Add"
        act={add}
        beside={
          <button type="button" onClick={close}>
            Cancel
          </button>
        }
      >
        <div className="fields">
          <Field label="What it asks for, in the posting's words">
            <input autoFocus maxLength={300} value={words} onChange={(event) => setWords(event.target.value)} />
          </Field>
          <Field label="Level">
            <select name="level">
              <Options of={Object.keys(LEVELS)} name={(one) => LEVELS[one as Level]} />
            </select>
          </Field>
        </div>
        <fieldset>
          <legend>Where the posting says so</legend>
          <div className="stack tight found">
            {found.map((sentence) => (
              <label key={sentence} className="row top pick">
                <input type="radio" name="quote" checked={sentence === quote} onChange={() => choose(sentence)} />
                <span className="grow">{sentence}</span>
              </label>
            ))}
          </div>
          {!found.length && <small>No sentence has those words.</small>}
        </fieldset>
      </Form>
    </div>
  );
}
