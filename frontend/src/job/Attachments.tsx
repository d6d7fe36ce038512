import { call } from "../api/client";
import { downloadStored, upload } from "../api/files";
import { canEdit } from "../api/identity";
import type { FullJob } from "../api/operations";
import { send } from "../api/outbox";
import { useAction } from "../api/useAction";
import { Card } from "../ui/Dialog";
import { FileDrop } from "../ui/Form";
import { IconButton } from "../ui/Icon";

export function Attachments({ job: { tracker_path, custom } }: { job: FullJob }) {
  const { run } = useAction();
  const links = [custom.attachments ?? []].flat().map(String);
  const attach = async (file: File) =>
    call("attach_file", { tracker_path, document_id: (await upload(file)).document_id });
  if (!canEdit && !links.length) return null;
  return (
    <Card title="Attachments">
      {links.map((link) => {
        const [, document_id, name] = /\/([0-9a-f]{64})\/[^|]*\|(.*)\]\]$/.exec(link) ?? [];
        if (!document_id) return <p key={link}>{link}</p>;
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
      {canEdit && <FileDrop label="Drop or choose a file" take={attach} />}
    </Card>
  );
}
