import { useState } from "react";
import { call, type ReplyOf } from "../api/client";
import type { Employer } from "../api/operations";
import { outbox, send, submit, type Edit } from "../api/outbox";
import { useRead } from "../api/queries";
import { useStore } from "../api/store";
import { useAction } from "../api/useAction";
import { titleOf } from "../jobs/model";
import { Dialog } from "../ui/Dialog";
import { Field, Form, textOf } from "../ui/Form";
import { IconButton } from "../ui/Icon";
import { Notice, Warnings } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { counted } from "../ui/words";
import { Candidates } from "./Candidates";

/** The employers that the person watches, and what is new at them. */
export function Watching({ close }: { close: () => void }) {
  const { data, error: unread } = useRead("get_watchlist", {});
  const [found, setFound] = useState<ReplyOf<"scan_watchlist"> | null>(null);
  const { busy, error, run } = useAction({ inline: true });
  const employers = useStore(outbox).reduce(withEdit, data?.employers ?? []);
  const scan = (include_seen: boolean) => run(async () => setFound(await call("scan_watchlist", { include_seen })));

  const watch = (form: FormData) =>
    submit("watch_employer", { url: textOf(form, "url"), name: textOf(form, "name") || null });

  return (
    <Dialog title="Employers that you watch" close={close}>
      {employers.length > 0 && (
        <div className="row">
          <button className="primary" disabled={busy} aria-busy={busy} onClick={() => scan(false)}>
            Show what is new
          </button>
          {!!found?.left_out.seen && (
            <button disabled={busy} onClick={() => scan(true)}>
              Also those seen before
            </button>
          )}
        </div>
      )}
      <Warnings of={[error, unread]} tone="bad" />
      {found && (
        <>
          <Warnings of={found.warnings} />
          {found.vanished.map((job) => (
            <Notice key={job.tracker_path} tone="warn">
              <a href={hrefOf("job", { path: job.tracker_path })}>{titleOf({ ...job, url: null })}</a> is no longer on
              its board.
            </Notice>
          ))}
          <p role="status">
            {found.jobs.length ? `${counted(found.jobs.length, "job")}, the best fit first.` : "Nothing is new."}
          </p>
          <Candidates jobs={found.jobs} leftOut={found.left_out} operation="import_board_job" />
        </>
      )}
      <h3>Watched</h3>
      <ul className="plain ruled">
        {employers.map(({ url, name }) => (
          <li key={url} className="row">
            <span className="grow cut">{name || url}</span>
            <IconButton
              icon="remove"
              label={`Stop watching ${name || url}`}
              onClick={() => void send("watch_employer", { url, stop: true })}
            />
          </li>
        ))}
      </ul>
      <Form submit="Watch" act={watch} repeats>
        <div className="fields">
          <Field label="Its careers page, or one of its jobs">
            <input name="url" required placeholder="https://" />
          </Field>
          <Field label="Its name">
            <input name="name" />
          </Field>
        </div>
      </Form>
    </Dialog>
  );
}

function withEdit(employers: Employer[], edit: Edit): Employer[] {
  if (edit.name !== "watch_employer") return employers;
  const { url, name, stop } = edit.request;
  const others = employers.filter((one) => one.url !== url);
  return stop ? others : [...others, { url, name: name ?? "" }];
}
