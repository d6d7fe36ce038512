import { useState } from "react";
import { canEdit } from "../../api/identity";
import type { Judgement, Match } from "../../api/operations";
import { outbox } from "../../api/outbox";
import { useRead } from "../../api/queries";
import { useStore } from "../../api/store";
import { Icon } from "../../ui/Icon";
import { Loading, Warnings } from "../../ui/Notice";
import { inWords, percent } from "../../ui/words";
import { AddRequirement } from "./AddRequirement";
import { takeBack, withCorrections } from "./correcting";
import { focusOn, Row } from "./Row";
import { isSameName, JUDGES } from "./wording";

const ADD_BUTTON = "add-requirement";

export function Evidence({ path }: { path: string }) {
  const { data, error } = useRead("get_marked_posting", { tracker_path: path });
  const [isAdding, setAdding] = useState(false);
  const edits = useStore(outbox);
  if (!data) return <Loading error={error} />;
  const { match, judgements, lines, blocks } = withCorrections(data, path, edits);
  if (!match) return <Warnings of={data.warnings} />;
  const names = match.evidence.map((row) => row.requirement);
  const dropped = judgements.filter((one) => one.dropped && !names.some((name) => isSameName(name, one.requirement)));

  function endAdding() {
    setAdding(false);
    focusOn(ADD_BUTTON);
  }

  return (
    <>
      <Outcome match={match} />
      <Warnings
        of={match.blockers.map((one) => `“${one.quote}” — ${one.reason || "you do not meet it"}.`)}
        tone="bad"
      />
      {match.components.map(({ name, points, weight }) => {
        const rows = match.evidence.filter((row) => row.component === name);
        if (!rows.length) return null;
        return (
          <div key={name}>
            <h3 className="row between">
              {inWords(name)}
              <span className="muted">{points === null ? "not known" : `${points} of ${weight}`}</span>
            </h3>
            <ul className="plain ruled">
              {rows.map((row) => (
                <Row
                  key={row.requirement}
                  {...{ path, row }}
                  lines={row.line_ids.flatMap((id) => lines[id] ?? [])}
                  judgement={judgements.find((one) => isSameName(one.requirement, row.requirement))}
                />
              ))}
            </ul>
          </div>
        );
      })}
      {dropped.length > 0 && <Dropped path={path} judgements={dropped} />}
      {isAdding && <AddRequirement {...{ path, blocks, names }} close={endAdding} />}
      {canEdit && !isAdding && blocks.length > 0 && (
        <button id={ADD_BUTTON} className="start" onClick={() => setAdding(true)}>
          <Icon name="add" /> Add a requirement
        </button>
      )}
    </>
  );
}

function Outcome({ match: { outcome, score, confidence } }: { match: Match }) {
  const name = inWords(outcome.toLowerCase());
  const unscored = `${outcome === "BLOCKED" ? "Blocked. " : ""}Too little is known to give a score.`;
  return (
    <p>
      <b>{score === null ? unscored : `${name}: ${score} of 100.`}</b>{" "}
      <span className="muted">
        {percent(confidence)} of what the job asks is known.{confidence < 1 && " What is not known earns no points."}
      </span>
    </p>
  );
}

function Dropped({ path, judgements }: { path: string; judgements: Judgement[] }) {
  return (
    <div>
      <h3>Not asked for</h3>
      <ul className="plain ruled">
        {judgements.map(({ requirement, judged_by }) => (
          <li key={requirement} className="row" aria-label={requirement}>
            <span className="grow">
              {requirement} <small>Dropped by {JUDGES[judged_by]}</small>
            </span>
            {canEdit && <button onClick={() => takeBack(path, requirement)}>Take back</button>}
          </li>
        ))}
      </ul>
    </div>
  );
}
