import { call } from "../api/client";
import { canEdit } from "../api/identity";
import type { Facts, ReviewQuestion as Question, ValueSource as Source } from "../api/operations";
import { send } from "../api/outbox";
import { useRead } from "../api/queries";
import { readable } from "../editor/tree";
import { Card } from "../ui/Dialog";
import { Form, textOf } from "../ui/Form";
import { InPlace } from "../ui/InPlace";
import { Loading, Message, Pill, Warnings } from "../ui/Notice";
import { hrefOf, useTitle } from "../ui/route";
import { counted, inWords } from "../ui/words";
import { withoutConflicts } from "./Conflicts";
import { HeldBack } from "./HeldBack";
import { Offers } from "./Offers";
import { Preferences } from "./Preferences";
import { CvDrop, FirstProfile, useHasProfile } from "./Welcome";

const placeOf = ({ file, page, line }: Source) =>
  [file.split("/").at(-1), page && `page ${page}`, !page && line && `line ${line}`].filter(Boolean).join(", ");

export function ProfilePage() {
  useTitle("Profile");
  const { data, error } = useRead("get_profile", {});
  const hasProfile = useHasProfile();
  const hasCv = !!useRead("get_cv_reading", {}).data;
  return (
    <div className="page">
      <h1>Profile</h1>
      {hasProfile === false ? (
        <Card title="Bring your career">{canEdit ? <FirstProfile /> : <p>There is no profile yet.</p>}</Card>
      ) : (
        (error || !data) && <Loading error={error} />
      )}
      {data && data.review_required.length > 0 && (
        <Card title={`Your sources disagree on ${counted(data.review_required.length, "fact")}`}>
          <p className="muted">
            Until you settle a fact, documents keep its earlier value. All else follows your career.
          </p>
          {data.review_required.map((question) => (
            <Conflict key={question.field} question={question} />
          ))}
        </Card>
      )}
      {data && <Offers offered={data.offered} />}
      {data && <HeldBack lines={data.held_back} />}
      {data && (
        <div className="two-columns">
          <div className="stack">
            <Warnings of={withoutConflicts(data.warnings)} />
            {data.profile && <Career facts={data.profile} />}
            {data.doubts.length > 0 && (
              <Card title="Worth a look">
                <ul className="plain ruled">
                  {data.doubts.map((doubt, at) => (
                    <li key={at}>
                      <Message text={doubt.message} /> <small>{placeOf(doubt)}</small>
                    </li>
                  ))}
                </ul>
              </Card>
            )}
          </div>
          <div className="stack">
            {canEdit && (
              <Card title="Merge a CV" action={hasCv && <a href={hrefOf("reading")}>See what was read</a>}>
                <CvDrop hasProfile />
                <small>
                  Roles and skills that are new in it are added, and you are asked where it disagrees. Activity can undo
                  that.
                </small>
              </Card>
            )}
            <Preferences />
          </div>
        </div>
      )}
    </div>
  );
}

function Conflict({ question: { field, values, note } }: { question: Question }) {
  const settle = (value: string) => call("apply_overrides", { values: { [field]: value } });
  const name = field
    .split(".")
    .map((part) => inWords(part.replace(/-(\d{4})/, ", $1")))
    .join(" › ");
  const apart = note?.includes(".separate") ? field.replace(/[^.]+$/, "separate") : null;
  return (
    <fieldset className="stack tight">
      <legend>{name}</legend>
      {note && !apart && (
        <p>
          <Message text={note} />
        </p>
      )}
      <div className="claims">
        {values.map(({ value, source }, at) => (
          <div key={at} className="claim">
            <small>{placeOf(source)}</small>
            <b>{value}</b>
            {canEdit && (
              <button
                className="start"
                aria-label={`Keep ${value}`}
                onClick={() => void send("apply_overrides", { values: { [field]: value } })}
              >
                Keep this
              </button>
            )}
          </div>
        ))}
      </div>
      {canEdit && apart && (
        <button
          className="quiet accent start"
          onClick={() => void send("apply_overrides", { values: { [apart]: true } })}
        >
          These are two different entries
        </button>
      )}
      {canEdit && (
        <details open={!values.length}>
          <summary>Give another value</summary>
          <Form submit="Use it" act={(data) => settle(textOf(data, "value"))}>
            <input name="value" aria-label={name} required />
          </Form>
        </details>
      )}
    </fieldset>
  );
}

const OWN = ["name", "headline", "email", "phone", "location"] as const;

function Career({ facts }: { facts: Facts }) {
  const correct = (field: string, value: string) => void send("apply_overrides", { values: { [field]: value } });
  const entries = {
    Experience: facts.experience.map((role) => ({ ...role, what: role.title, where: role.organization })),
    Education: facts.education.map((degree) => ({ ...degree, what: degree.degree, where: degree.institution })),
    Projects: facts.projects.map((project) => ({ ...project, what: project.name, where: project.organization })),
  };
  const lists = {
    Skills: facts.skills,
    Languages: facts.languages.map((one) => [one.language, one.level].filter(Boolean).join(": ")),
    Certifications: facts.certifications,
  };
  return (
    <>
      <Card
        title="Facts"
        action={
          <a className="button" href={hrefOf("career")}>
            {canEdit ? "Edit your career" : "See the career"}
          </a>
        }
      >
        <dl className="details">
          {OWN.map((field) => (
            <div key={field}>
              <dt>{inWords(field)}</dt>
              <dd>
                <InPlace label={inWords(field)} value={facts[field] ?? ""} save={(value) => correct(field, value)} />
              </dd>
            </div>
          ))}
        </dl>
        {Object.entries(entries).map(
          ([title, all]) =>
            all.length > 0 && (
              <div key={title}>
                <h3>{title}</h3>
                <ul className="plain ruled">
                  {all.map((entry) => (
                    <li key={entry.id} className="row between top">
                      <span>
                        <b>{readable(entry.what ?? "")}</b> <span className="muted">{readable(entry.where ?? "")}</span>
                      </span>
                      <small className="dates">
                        {[...new Set([entry.start, entry.end])].filter(Boolean).join(" – ")}
                      </small>
                    </li>
                  ))}
                </ul>
              </div>
            ),
        )}
        {Object.entries(lists).map(
          ([title, all]) =>
            all.length > 0 && (
              <div key={title} className="stack tight">
                <h3>{title}</h3>
                <div className="row tight wrap chips">
                  {all.map((item, at) => (
                    <Pill key={at}>{item}</Pill>
                  ))}
                </div>
              </div>
            ),
        )}
      </Card>
      {canEdit && (
        <Card title="Your story">
          <Form
            submit="Save the story"
            savesOnLeaving
            act={(data) => send("apply_overrides", { values: { narrative: textOf(data, "narrative") } })}
          >
            <textarea
              name="narrative"
              rows={4}
              aria-label="Your story"
              placeholder="What you want next, and why. Agents and models read it; it never prints."
              defaultValue={facts.narrative ?? ""}
            />
          </Form>
        </Card>
      )}
    </>
  );
}
