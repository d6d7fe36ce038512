import { useState } from "react";
import type { FullJob } from "../../api/operations";
import { send } from "../../api/outbox";
import { FirstProfile } from "../../career/FirstProfile";
import { MissingContacts } from "../../career/MissingContacts";
import { useProfile } from "../../career/useProfile";
import { Field, Form, textOf } from "../../ui/Form";
import { JOB_NAMES } from "../names";

const FIELDS = Object.keys(JOB_NAMES) as (keyof typeof JOB_NAMES)[];

export function Check({ job, done }: { job: FullJob; done: () => void }) {
  const [opened] = useState(job);
  const guesses = { position: opened.position_guess, company: opened.company_guess, location: null };
  const isGuess = (name: keyof typeof JOB_NAMES) => !opened[name] && !!guesses[name];

  async function confirm(data: FormData) {
    const changed = [...FIELDS, "description" as const].filter(
      (name) => data.has(name) && textOf(data, name) !== (opened[name] ?? ""),
    );
    const fields = Object.fromEntries(changed.map((name) => [name, textOf(data, name)]));
    if (changed.length) await send("set_job_fields", { tracker_path: job.tracker_path, ...fields });
    done();
  }

  if (useProfile(job.profile).exists === false)
    return (
      <>
        <p>A resume is chosen from your career, so bring that first.</p>
        <FirstProfile />
      </>
    );
  return (
    <>
      <MissingContacts profileId={job.profile} />
      <Form submit="Confirm" act={confirm} about={job.tracker_path}>
        <p>Is this right? Your documents will use these names.</p>
        <div className="fields three">
          {FIELDS.map((name) => (
            <Field
              key={name}
              label={JOB_NAMES[name]}
              hint={isGuess(name) ? "A guess. No document has it until you confirm it." : undefined}
            >
              <input
                name={name}
                defaultValue={opened[name] ?? guesses[name] ?? ""}
                required={name === "company" || isGuess(name)}
                maxLength={500}
              />
            </Field>
          ))}
        </div>
        {!job.description && (
          <Field label="The posting's text" hint="Your resume is chosen for what it asks.">
            <textarea name="description" rows={8} required />
          </Field>
        )}
      </Form>
    </>
  );
}
