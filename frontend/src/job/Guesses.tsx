import type { FullJob } from "../api/operations";
import { send } from "../api/outbox";
import { Card } from "../ui/Dialog";
import { Field, Form, textOf } from "../ui/Form";

const NAMES = { company: "Employer", position: "Title" } as const;

/** An employer or a title that the posting does not state clearly. No document has it until it is confirmed. */
export function Guesses({ job }: { job: FullJob }) {
  const asked = (["company", "position"] as const).filter((name) => job[`${name}_guess`] && !job[name]);
  const confirm = (data: FormData) =>
    send("set_job_fields", {
      tracker_path: job.tracker_path,
      ...Object.fromEntries(asked.map((name) => [name, textOf(data, name)])),
    });
  if (!asked.length) return null;
  return (
    <Card title="Is this right?">
      <p className="muted">The posting does not say it clearly. No document has it until you confirm it.</p>
      <Form submit="Confirm" act={confirm}>
        <div className="fields">
          {asked.map((name) => (
            <Field key={name} label={NAMES[name]}>
              <input name={name} defaultValue={job[`${name}_guess`] ?? ""} required maxLength={500} />
            </Field>
          ))}
        </div>
      </Form>
    </Card>
  );
}
