import { canEdit } from "../api/identity";
import { Editor } from "../editor/Editor";
import type { Which } from "../editor/which";
import { Card } from "../ui/Dialog";
import { Field, Options } from "../ui/Form";
import { go, hrefOf, useTitle } from "../ui/route";
import { FirstProfile } from "./FirstProfile";
import { MissingContacts } from "./MissingContacts";
import { Preferences } from "./Preferences";
import { Sources } from "./Sources";
import { DEFAULT_PROFILE, useProfile, useProfiles } from "./useProfile";

const PARTS = {
  lines: "Resume lines",
  letter: "Letter",
  sources: "CVs and conflicts",
  ...(canEdit && { preferences: "What you look for" }),
};

export function CareerPage({ values }: { values: URLSearchParams }) {
  useTitle("Career");
  const [profile, language] = ["profile", "language"].map((name) => values.get(name) ?? undefined);
  const part = Object.keys(PARTS).find((name) => name === values.get("part")) ?? "lines";
  const { data, exists } = useProfile(profile);
  const open = data ? data.review_required.length + data.offered.length + data.held_back.length : 0;
  const which = { document: part === "letter" ? "cover_letter" : "resume", language, profile_id: profile } as Which;
  return (
    <div className={`page wide ${exists && (part === "lines" || part === "letter") ? "full" : ""}`}>
      <header className="row wrap">
        <div className="grow">
          <h1>Career</h1>
          <p className="muted">Every way you have put it. Each job's documents are chosen from what is ticked.</p>
        </div>
        <ProfileChoice chosen={profile ?? DEFAULT_PROFILE} part={part} />
        <nav className="tabs" aria-label="Parts of your career">
          {Object.entries(PARTS).map(([name, label]) => (
            <a
              key={name}
              aria-current={name === part || undefined}
              href={hrefOf("career", { part: name, profile, language })}
            >
              {label}
              {name === "sources" && open > 0 && ` (${open})`}
            </a>
          ))}
        </nav>
      </header>
      {exists === false && part !== "preferences" ? (
        <Card title="Bring your career">
          {canEdit && !profile ? <FirstProfile /> : <p>There is no such career.</p>}
        </Card>
      ) : part === "sources" ? (
        <Sources key={profile} profileId={profile} />
      ) : part === "preferences" ? (
        <Preferences key={profile} profileId={profile} />
      ) : (
        <>
          <MissingContacts profileId={profile} />
          <Editor which={which} profileId={profile} />
        </>
      )}
    </div>
  );
}

function ProfileChoice({ chosen, part }: { chosen: string; part: string }) {
  const { ids: known, nameOf } = useProfiles();
  const ids = [...new Set([...known, chosen])];
  if (ids.length < 2) return null;
  return (
    <Field label="Profile">
      <select
        value={chosen}
        onChange={({ target: { value } }) => go("career", { part, profile: value === DEFAULT_PROFILE ? null : value })}
      >
        <Options of={ids} name={nameOf} />
      </select>
    </Field>
  );
}
