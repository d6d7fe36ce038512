import type { CSSProperties } from "react";
import { actor, ownName } from "../api/identity";
import { useStore } from "../api/store";
import { Field, textOf } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Menu } from "../ui/Menu";
import { hueOf, nameOf, people } from "./presence";
import type { Person } from "./socket";

const MOST_FACES = 3;
const ROLES = { editor: "can edit", viewer: "is looking", agent: "agent" };

/** One browser is one person, however many tabs it has open. */
export function People() {
  const name = useStore(ownName);
  const present = [...new Map(useStore(people).map((person) => [`${person.kind} ${person.actor}`, person])).values()];
  const agents = present.filter((person) => person.kind === "agent").length;
  const humans = present.length - agents;
  const label = `${humans} ${humans === 1 ? "person" : "people"}${agents ? `, ${agents} agent${agents > 1 ? "s" : ""}` : ""} here`;
  const faces = (
    <span className="faces">
      {present.slice(0, MOST_FACES).map((person) => (
        <Face key={person.seat} person={person} />
      ))}
      {present.length > MOST_FACES && <span className="face more" data-letter={`+${present.length - MOST_FACES}`} />}
    </span>
  );
  if (!present.length) return null;
  return (
    <Menu label={label} face={faces} quiet stays>
      <ul className="plain stack tight">
        {present.map((person) => (
          <li key={person.seat} className="row">
            <Face person={person} />
            <span className="grow">{nameOf(person.actor)}</span>
            <span className="muted">{person.actor === actor() ? "you" : ROLES[person.kind]}</span>
            {person.actor !== actor() && person.page.startsWith("#/") && <a href={person.page}>Go there</a>}
          </li>
        ))}
      </ul>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          ownName.set(textOf(new FormData(event.currentTarget), "name"));
        }}
      >
        <Field label="Your name, as others see it">
          <input
            name="name"
            defaultValue={name}
            maxLength={40}
            onBlur={(event) => event.target.form?.requestSubmit()}
          />
        </Field>
      </form>
    </Menu>
  );
}

function Face({ person }: { person: Person }) {
  const isNamed = !person.actor.startsWith("device:");
  return (
    <span
      className="face"
      data-kind={person.kind}
      data-letter={isNamed ? [...nameOf(person.actor)][0]?.toUpperCase() : undefined}
      style={{ "--hue": hueOf(person.actor) } as CSSProperties}
    >
      {!isNamed && <Icon name="person" />}
    </span>
  );
}
