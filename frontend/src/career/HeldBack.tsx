import { canEdit } from "../api/identity";
import type { OfferedLine } from "../api/operations";
import { send } from "../api/outbox";
import { Card } from "../ui/Dialog";
import { counted } from "../ui/words";
import type { ProfileId } from "./useProfile";

/** What a LaTeX resume had commented out. It may be untrue by now, so each is asked about on its own. */
export function HeldBack({ lines, profileId: profile_id }: { lines: OfferedLine[]; profileId: ProfileId }) {
  if (!lines.length || !canEdit) return null;
  return (
    <Card title={`Your resume had ${counted(lines.length, "line")} commented out. Which may print?`}>
      <ul className="plain ruled">
        {lines.map(({ id, under, text }) => (
          <li key={id} className="row between top">
            <span className="stack tight">
              <small>{under}</small>
              <span>{text}</span>
            </span>
            <span className="row tight">
              <button
                aria-label={`May print: ${text}`}
                onClick={() => void send("build_profile", { profile_id, accept: [id] })}
              >
                May print
              </button>
              <button
                className="quiet"
                aria-label={`Keep out: ${text}`}
                onClick={() => void send("build_profile", { profile_id, decline: [id] })}
              >
                Keep out
              </button>
            </span>
          </li>
        ))}
      </ul>
    </Card>
  );
}
