import { useState } from "react";
import { base } from "../api/identity";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Form";
import { Notice } from "../ui/Notice";
import { notify } from "../ui/toasts";

const viewPath = document.querySelector<HTMLMetaElement>("meta[name=tailor-view]")?.content ?? "";

export function Share() {
  const [isOpen, setOpen] = useState(false);
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  return (
    <>
      <button onClick={() => setOpen(true)}>Share</button>
      {isOpen && (
        <Dialog title="Share this workspace" close={() => setOpen(false)}>
          <Link label="To look" hint="It shows everything, your notes too, and changes nothing." path={viewPath} />
          <Link label="To edit" hint="Whoever has it can do all that you can here. Activity can undo it." path={base} />
          {isLocal && (
            <Notice>
              These links work on this computer only. For another device, start `tailor serve` with `--host`.
            </Notice>
          )}
          <small>
            <code>tailor revoke view</code> or <code>tailor revoke edit</code> ends a link at once.
          </small>
        </Dialog>
      )}
    </>
  );
}

function Link({ label, hint, path }: { label: string; hint: string; path: string }) {
  const link = location.origin + path;
  return (
    <div className="row">
      <div className="grow">
        <Field label={label} hint={hint}>
          <input readOnly value={link} onFocus={({ target }) => target.select()} />
        </Field>
      </div>
      {isSecureContext && (
        <button onClick={() => void navigator.clipboard.writeText(link).then(() => notify("Copied."))}>Copy</button>
      )}
    </div>
  );
}
