import { useLayoutEffect, useState } from "react";
import { canEdit } from "../../api/identity";
import type { EvidenceRow, Judgement, LikelyLine } from "../../api/operations";
import { Message, Pill } from "../../ui/Notice";
import { takeBack } from "./correcting";
import { LineText } from "./Lines";
import { RowForm } from "./RowForm";
import { LEVELS, STATES, whoJudged } from "./wording";

/** After the page is drawn again. */
export const focusOn = (id: string) => void setTimeout(() => document.getElementById(id)?.focus(), 50);

interface Props {
  path: string;
  row: EvidenceRow;
  lines: LikelyLine[];
  judgement: Judgement | undefined;
}

export function Row({ path, row, lines, judgement }: Props) {
  const [isOpen, setOpen] = useState(false);
  const { requirement, quote, profile, state } = row;
  const buttonId = `correct-${encodeURIComponent(requirement.toWellFormed())}`;
  const reason = profile && !lines[0]?.text.startsWith(profile.replace(/\.\.\.$/, "")) && profile;

  // A row whose level changes may move to another list, and the focus goes with it.
  useLayoutEffect(() => () => void (document.activeElement?.id === buttonId && focusOn(buttonId)), [buttonId]);

  function close() {
    setOpen(false);
    focusOn(buttonId);
  }

  return (
    <li className="finding" aria-label={requirement}>
      <Pill tone={STATES[state].tone}>{STATES[state].label}</Pill>
      <div className="about">
        <b>{requirement}</b>
        <small>
          {LEVELS[row.level]} · {whoJudged(row, judgement)}
        </small>
      </div>
      {canEdit && (
        <span className="row tight actions">
          {judgement && !isOpen && (
            <button
              className="quiet accent"
              onClick={() => {
                takeBack(path, requirement);
                close();
              }}
            >
              Take back
            </button>
          )}
          <button id={buttonId} className="quiet accent" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Change
          </button>
        </span>
      )}
      <div className="stack tight grounds">
        {quote !== requirement && <p className="muted">They: {quote}</p>}
        {reason && (
          <p>
            Why: <Message text={reason} />
          </p>
        )}
        {!isOpen &&
          lines.map((line) => (
            <p key={line.id} className="answering">
              <LineText line={line} />
            </p>
          ))}
        {isOpen && <RowForm {...{ path, row, lines, close }} />}
      </div>
    </li>
  );
}
