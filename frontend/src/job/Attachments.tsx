import { downloadStored, withFile } from "../api/files";
import { canEdit } from "../api/identity";
import type { FullJob } from "../api/operations";
import { outbox, send, submit } from "../api/outbox";
import { useStore } from "../api/store";
import { useAction } from "../api/useAction";
import { Card } from "../ui/Dialog";
import { FileDrop } from "../ui/FileDrop";
import { IconButton } from "../ui/Icon";

const STORED = /\/([0-9a-f]{64})\/[^|]*\|(.*)\]\]$/;

export function Attachments({ job: { tracker_path, custom } }: { job: FullJob }) {
  const { run } = useAction({ alone: true });
  const removed = useStore(outbox).flatMap(({ name, request }) =>
    name === "attach_file" && request.remove && request.tracker_path === tracker_path ? request.document_id : [],
  );
  const links = [custom.attachments ?? []].flat().map(String);
  const attach = async (file: File) =>
    submit("attach_file", { tracker_path, document_id: "" }, await withFile(file, "document_id"));
  if (!canEdit && !links.length) return null;
  return (
    <Card title="Attachments">
      {links.map((link) => {
        const [, document_id, name] = STORED.exec(link) ?? [];
        if (!document_id) return <p key={link}>{nameIn(link)}</p>;
        if (removed.includes(document_id)) return null;
        return (
          <div key={link} className="row between">
            <button className="quiet accent" onClick={() => run(() => downloadStored(document_id))}>
              <span className="cut">{name}</span>
            </button>
            {canEdit && (
              <IconButton
                icon="close"
                label={`Remove ${name}`}
                onClick={() => void send("attach_file", { tracker_path, document_id, remove: true })}
              />
            )}
          </div>
        );
      })}
      {canEdit && <FileDrop label="Drop or choose files" take={attach} />}
    </Card>
  );
}

/** Of a link that the person wrote into the note themselves, such as `[[folder/offer.pdf|Offer]]`. */
const nameIn = (link: string) => /^\[\[(?:.*[/|])?(.+)\]\]$/.exec(link)?.[1] ?? link;
