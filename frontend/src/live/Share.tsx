import { useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { readViewPath } from "../api/client";
import { base } from "../api/identity";
import { Dialog } from "../ui/Dialog";
import { Field } from "../ui/Form";
import { Loading, Notice } from "../ui/Notice";
import { notify } from "../ui/toasts";

export function Share() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>Share</button>
      {isOpen && (
        <Dialog title="Share this workspace" close={() => setOpen(false)}>
          <Links />
        </Dialog>
      )}
    </>
  );
}

function Links() {
  const { data, error } = useQuery({ queryKey: [useId(), {}], queryFn: readViewPath, gcTime: 0 });
  const isLocal = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
  if (!data) return <Loading error={error} />;
  return (
    <>
      <Link label="To look" hint="It shows everything, your notes too, and changes nothing." path={data} />
      <Link label="To edit" hint="Whoever has it can do all that you can here. Activity can undo it." path={base} />
      {isLocal && <Notice>These links work on this computer only.</Notice>}
      <details>
        <summary>How to reach another device, or end a link</summary>
        <p>
          In a terminal, <code>tailor serve --host</code> with this computer's address lets your other devices in.{" "}
          <code>tailor revoke view</code> or <code>tailor revoke edit</code> ends a link at once.
        </p>
      </details>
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
