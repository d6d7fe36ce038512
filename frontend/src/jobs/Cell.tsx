import { canEdit } from "../api/identity";
import type { FieldOrigin, JobState } from "../api/operations";
import { hueOf, nameOf } from "../live/presence";
import { InPlace } from "../ui/InPlace";
import { Pill, type Tone } from "../ui/Notice";
import { inWords, momentOf, percent } from "../ui/words";
import { markOf, resumeOf, type Built } from "./built";
import type { Column } from "./columns";
import { Choice } from "./editors/Choice";
import type { Job, Value } from "./model";
import { typed, valueInWords } from "./values";

export const ORIGINS = { human: "a person", agent: "an agent", pipeline: "a model", system: "the posting" };

/** The attributes that tint a value by who wrote it. Each model provider has its own shade. */
export function tintOf(origin: FieldOrigin | undefined) {
  if (!origin) return {};
  const who =
    origin.actor_class === "system"
      ? "Read from the posting"
      : `Set by ${ORIGINS[origin.actor_class]} (${nameOf(origin.actor_id)})`;
  return {
    "data-origin": origin.actor_class,
    "data-shade": hueOf(origin.actor_id.split(":")[0] ?? "") % 3,
    title: origin.time ? `${who}, ${momentOf(origin.time)}` : who,
  };
}

interface Props {
  column: Column;
  path: string;
  value: Value;
}

export function ValueEditor({ column, path, value }: Props) {
  const { save, type, label } = column;
  const read = typed(value, column);
  const face = valueInWords(value, column);
  if (!save || !canEdit || type === "pay") return <span className="cut read">{face}</span>;
  if (type === "choice" || type === "boolean") {
    const choices = type === "boolean" ? ["yes", "no"] : column.choices;
    return (
      <Choice
        label={label}
        value={typeof read === "boolean" ? (read ? "yes" : "no") : String(read ?? "")}
        of={column.id === "status" ? choices : ["", ...choices]}
        save={(chosen) => save(path, typed(chosen || null, column))}
      />
    );
  }
  const store = (text: string) => save(path, typed(text || null, column));
  return <InPlace label={label} type={type} value={String(read ?? value ?? "")} shown={face} save={store} />;
}

type Scoring = Pick<Job, "score" | "known" | "is_known_fit" | "knockouts">;

/** Only a known fit is coloured as a promising one. */
function toneOf(score: number, { knockouts, is_known_fit }: Scoring): Tone {
  if (knockouts.length) return "bad";
  return !is_known_fit || score < 45 ? "neutral" : score < 70 ? "warn" : "good";
}

export function ScoreMark(scoring: Scoring) {
  const { score, known, knockouts } = scoring;
  if (known === null) return <span className="muted">–</span>;
  return (
    <span className="score">
      {score !== null && <Pill tone={toneOf(score, scoring)}>{score}</Pill>}
      <span className="score-notes">
        {score === null && <span>Too little to score</span>}
        {score !== null && !known ? (
          <span title="Nothing that the job asks is known to be met or not">By your criteria</span>
        ) : (
          <span title="How much of what the job asks is known to be met or not">{percent(known)} known</span>
        )}
        {knockouts.length > 0 && (
          <span className="knockout" title={`Knocked out by: ${knockouts.map(inWords).join(", ")}`}>
            Knockout
          </span>
        )}
      </span>
    </span>
  );
}

const STAGES = { extract: "Extract", estimate_pay: "Estimate pay", evaluate: "Evaluate" };
export const REQUEST_TONES: Record<string, Tone> = {
  succeeded: "good",
  failed: "bad",
  queued: "warn",
  running: "info",
  applying: "info",
};

export function BuildMark({ built }: { built: Built | undefined }) {
  const { tone, text, meaning } = markOf(built);
  if (!tone) return <span className="muted">{text}</span>;
  return (
    <Pill tone={tone} title={meaning}>
      {text}
    </Pill>
  );
}

/** Three lights: the posting is read, its pay is known, and it is scored. A model's request shows while it runs. */
export function Progress({ job, state }: { job: Job; state: JobState | undefined }) {
  if (!state) return null;
  const isDone = { extract: state.has_description, estimate_pay: !!job.salary, evaluate: job.score !== null };
  return (
    <span className="row tight">
      <span className="lights">
        {(Object.keys(STAGES) as (keyof typeof STAGES)[]).map((stage) => {
          const asked = state.requests.find((one) => one.stage === stage && one.state !== "cancelled");
          const tone = REQUEST_TONES[asked?.state ?? ""] ?? (isDone[stage] ? "good" : "neutral");
          const idle = isDone[stage] ? "done" : state.has_description ? "not known" : "no description";
          const label = `${STAGES[stage]}: ${asked?.state ?? idle}`;
          return <span key={stage} role="img" className={`light ${tone}`} aria-label={label} title={label} />;
        })}
      </span>
      <BuildMark built={resumeOf(state)} />
    </span>
  );
}
