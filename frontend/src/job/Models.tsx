import { call, type RequestOf } from "../api/client";
import type { RequestState } from "../api/operations";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { REQUEST_TONES } from "../jobs/Cell";
import { Card } from "../ui/Dialog";
import { Menu } from "../ui/Menu";
import { Message, Pill, Warnings } from "../ui/Notice";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";

type Stage = RequestOf<"request_model">["stage"];

const STAGES: Partial<Record<string, string>> = {
  extract: "Fill the empty fields",
  estimate_pay: "Estimate the pay",
  evaluate: "Evaluate my criteria",
  evidence: "Judge the requirements",
  tailor: "Reword the resume",
  letter: "Write the letter",
};

export const useHasModel = (when = true) => !!useRead("list_providers", {}, { when }).data?.providers.length;

export async function askModel(request: RequestOf<"request_model">): Promise<void> {
  const { requests } = await call("request_model", request);
  const [first] = requests;
  if (requests.length === 1 && first?.state === "failed") return notify(first.error ?? "", { tone: "bad" });
  const queued = requests.filter((one) => ["queued", "running", "applying"].includes(one.state)).length;
  notify(
    queued ? "The model is asked. Its answer shows when it comes." : (first?.summary ?? "There is nothing to ask."),
  );
}

export function Models({ path, requests }: { path: string; requests: RequestState[] }) {
  const { run } = useAction();
  if (!useHasModel() && !requests.length) return null;
  const ask = (
    <Menu label="Ask">
      {Object.entries(STAGES).map(([stage, label]) => (
        <button
          key={stage}
          onClick={() => run(() => askModel({ stage: stage as Stage, tracker_paths: [path], again: true }))}
        >
          {label}
        </button>
      ))}
    </Menu>
  );
  return (
    <Card title="Model" action={ask}>
      <ul className="plain ruled">
        {requests.map(({ request_id, stage, state, error, summary, origins, warnings }) => (
          <li key={request_id} className="stack tight">
            <div className="part">
              <span>{STAGES[stage] ?? inWords(stage)}</span>
              <span className="row tight end">
                <Pill tone={REQUEST_TONES[state]}>{inWords(state)}</Pill>
                {(state === "queued" || state === "running") && (
                  <button className="quiet" onClick={() => run(() => call("cancel_model_requests", { request_id }))}>
                    Cancel
                  </button>
                )}
              </span>
              <small>
                {!error && <Message text={summary ?? ""} />} {origins.join(", ")}
              </small>
            </div>
            <Warnings of={[error]} tone="bad" />
            <Warnings of={warnings} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
