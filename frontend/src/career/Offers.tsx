import { canEdit } from "../api/identity";
import type { OfferedLine } from "../api/operations";
import { send } from "../api/outbox";
import { readable } from "../editor/tree";
import { Card } from "../ui/Dialog";
import { counted } from "../ui/words";
import type { ProfileId } from "./useProfile";

/** A merged CV's new bullets for roles that the career has. None prints until it is added. */
export function Offers({ offered, profileId: profile_id }: { offered: OfferedLine[]; profileId: ProfileId }) {
  if (!offered.length) return null;
  const accept = (ids: string[]) => void send("build_profile", { profile_id, accept: ids });
  const addAll = canEdit && offered.length > 1 && (
    <button onClick={() => accept(offered.map(({ id }) => id))}>Add all</button>
  );
  return (
    <Card title={`Your CV has ${counted(offered.length, "line")} that your career lacks`} action={addAll}>
      <ul className="plain ruled">
        {offered.map(({ id, under, text, in_place_of }) => (
          <li key={id} className="row between top">
            <span className="stack tight">
              <small>{under}</small>
              <span>{readable(text)}</span>
              {in_place_of && <small>In place of: {readable(in_place_of)}</small>}
            </span>
            {canEdit && (
              <span className="row tight">
                <button aria-label={`Add ${readable(text)}`} onClick={() => accept([id])}>
                  {in_place_of ? "Use it" : "Add"}
                </button>
                <button
                  className="quiet"
                  aria-label={`Dismiss ${readable(text)}`}
                  onClick={() => void send("build_profile", { profile_id, decline: [id] })}
                >
                  Dismiss
                </button>
              </span>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
