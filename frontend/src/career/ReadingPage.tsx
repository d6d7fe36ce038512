import { useState } from "react";
import { AddJob } from "../adding/AddJob";
import { canEdit } from "../api/identity";
import { rows, useMirror } from "../api/mirrors";
import type { ReadPart } from "../api/operations";
import { send } from "../api/outbox";
import { readable } from "../editor/tree";
import { Card } from "../ui/Dialog";
import { InPlace } from "../ui/InPlace";
import { Loading, Warnings } from "../ui/Notice";
import { hrefOf, useTitle } from "../ui/route";
import { counted, inWords } from "../ui/words";
import { readingWith } from "./edits";
import { MissingContacts } from "./MissingContacts";
import { useOfProfile, type ProfileId } from "./useProfile";

const KINDS: Record<string, string> = { experience: "Role", education: "Education", projects: "Project" };

/** The CV beside what was read from it, with the doubts first. */
export function ReadingPage({ profileId }: { profileId: ProfileId }) {
  useTitle("What was read");
  const { data, error } = useOfProfile(
    "get_cv_reading",
    { profile_id: profileId, include_pictures: true },
    readingWith,
  );
  const [jobs, [isAdding, setAdding]] = [useMirror(rows), useState(false)];
  const count = data ? data.doubts.length + data.parts.flatMap((part) => part.doubts).length : 0;
  return (
    <div className="page">
      <header className="row wrap between">
        <h1>What was read</h1>
        {canEdit && jobs.isComplete && !jobs.items.size ? (
          <button className="primary" onClick={() => setAdding(true)}>
            It is right: add a job
          </button>
        ) : (
          <a className="button primary" href={hrefOf("jobs")}>
            Go on to your jobs
          </a>
        )}
      </header>
      {isAdding && <AddJob close={() => setAdding(false)} />}
      {!data && <Loading error={error} />}
      {data && (
        <div className="reading-halves">
          <div className="stack">
            <p>
              {count ? `${counted(count, "thing")} to check, at the top.` : "Nothing is in doubt."}{" "}
              {canEdit && "Click a value to correct it. "}
              Bullets and skills are under <a href={hrefOf("career", { profile: profileId })}>Career</a>.
            </p>
            <MissingContacts profileId={profileId} />
            <Warnings of={data.doubts.map(({ message }) => message)} />
            {data.parts.map((part) => (
              <Part key={`${part.kind} ${part.page} ${part.line}`} part={part} profileId={profileId} />
            ))}
          </div>
          <section className="stack reading-pages" aria-label={data.file_name} tabIndex={0}>
            {data.pictures.map((picture, at) => (
              <img
                key={at}
                className="sheet"
                alt={`Page ${at + 1} of your CV`}
                src={`data:image/png;base64,${picture}`}
              />
            ))}
            {!data.pictures.length && <pre className="card raw">{data.pages.join("\n\n")}</pre>}
          </section>
        </div>
      )}
    </div>
  );
}

function Part({ part, profileId }: { part: ReadPart; profileId: ProfileId }) {
  const name = Object.values(part.values).slice(0, 2).filter(Boolean).map(readable).join(", ");
  return (
    <Card title={part.kind === "head" ? "You" : `${KINDS[part.kind]}: ${name}`}>
      <Warnings of={part.doubts} without={["no_email_found"]} />
      <dl className="details">
        {Object.entries(part.values).map(([path, value]) => {
          const label = inWords(path.replace(/.*\./, ""));
          const save = (typed: string) =>
            void send("apply_overrides", { profile_id: profileId, values: { [path]: typed } });
          return (
            <div key={label}>
              <dt>{label}</dt>
              <dd>
                <InPlace label={label} value={value} shown={readable(value)} save={save} />
              </dd>
            </div>
          );
        })}
      </dl>
      {part.bullets.length > 0 && (
        <ul>
          {part.bullets.map((text, at) => (
            <li key={at}>{text}</li>
          ))}
        </ul>
      )}
    </Card>
  );
}
