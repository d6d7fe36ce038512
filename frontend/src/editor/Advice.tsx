import { useState } from "react";
import type { ReplyOf } from "../api/client";
import { useRead } from "../api/queries";
import { counted } from "../ui/words";

type Finding = ReplyOf<"check_career">["findings"][number];

const TITLES: Record<Finding["code"], string> = {
  trivia: "Trivia",
  repeat: "Near repeats",
  tense: "Mixed tenses",
  too_long: "Overlong",
  no_result: "No result",
};
const SHOWN_AT_FIRST = 5;

export function Advice({ profile_id }: { profile_id?: string | null }) {
  const findings = useRead("check_career", { profile_id }).data?.findings;
  if (!findings?.length) return null;
  const groups = Object.entries(TITLES)
    .map(([code, title]) => ({ title, found: findings.filter((one) => one.code === code) }))
    .filter(({ found }) => found.length);
  return (
    <details className="card advice">
      <summary>
        <b>{counted(findings.length, "line")} could be stronger</b>{" "}
        <span className="muted">{groups.map(({ title, found }) => `· ${title} (${found.length})`).join(" ")}</span>
      </summary>
      <div className="findings">
        {groups.map((group) => (
          <Group key={group.title} {...group} />
        ))}
      </div>
    </details>
  );
}

/** A question that all its lines share is asked once. */
function Group({ title, found }: { title: string; found: Finding[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? found : found.slice(0, SHOWN_AT_FIRST);
  const isShared = new Set(found.map((one) => one.question)).size === 1;
  return (
    <section aria-label={title}>
      <p>
        <b>{title}.</b> {isShared && found[0]?.question}
      </p>
      <ul className="plain">
        {shown.map((one) => (
          <li key={one.id}>
            <button className="quiet" title={one.under} onClick={() => goTo(one.id)}>
              <span className="cut">{one.text}</span>
            </button>
            {!isShared && <small>{one.question}</small>}
          </li>
        ))}
      </ul>
      {shown.length < found.length && (
        <button className="quiet" onClick={() => setShowsAll(true)}>
          Show {found.length - shown.length} more
        </button>
      )}
    </section>
  );
}

function goTo(id: string) {
  const line = document.querySelector(`[data-node="${id}"] > .node-line`);
  line?.scrollIntoView({ block: "center" });
  line?.querySelector("textarea")?.focus();
}
