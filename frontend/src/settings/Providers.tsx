import { useState } from "react";
import { call, type Failure, type RequestOf } from "../api/client";
import type { ProviderState } from "../api/operations";
import { send, submit } from "../api/outbox";
import { useAction } from "../api/useAction";
import { useEdited } from "../api/useEdited";
import { Card, Dialog } from "../ui/Dialog";
import { Field, Form, Options, textOf } from "../ui/Form";
import { Icon, IconButton } from "../ui/Icon";
import { Loading, Pill, Warnings } from "../ui/Notice";
import { notify } from "../ui/toasts";
import { idFor, inWords, momentOf } from "../ui/words";
import { NEW_PROVIDER, providersWith } from "./edits";

const STORES = { environment: "an environment variable", keyring: "the system's keyring", file: "a private file" };

/** A key goes straight to the server: it never waits in the browser's store. */
async function setKey(request: RequestOf<"set_provider_key">): Promise<void> {
  await call("set_provider_key", request).catch((failure: Failure) => {
    if (failure.code !== "UNREACHABLE") throw failure;
    throw new Error("A key is never kept in the browser. Save it again when the server is back.");
  });
}

export function Providers() {
  const { data, error, refetch } = useEdited("list_providers", { log: 8 }, providersWith);
  const [edited, edit] = useState<{ provider?: ProviderState } | null>(null);
  const { busy, run } = useAction();
  if (!data) return <Loading error={error} />;

  async function save(form: FormData) {
    const [kind, key] = [textOf(form, "kind") as ProviderState["kind"], textOf(form, "key")];
    const model = textOf(form, "model");
    if (!/^\w[\w.:/@+-]*$/.test(model)) throw new Error("Give the model's name as its maker lists it, with no spaces.");
    if (key && !/^[!-~]{8,1000}$/.test(key)) throw new Error("That is not a whole key. Copy it again, with no spaces.");
    const name = edited?.provider?.name ?? idFor(kind, data?.providers.map((provider) => provider.name) ?? []);
    if (model !== edited?.provider?.model) await submit("set_provider", { name, kind: kind || null, model });
    edit({ provider: { ...NEW_PROVIDER, kind, ...edited?.provider, name, model } });
    if (key || form.has("clear")) await setKey({ name, key: key || null, clear: form.has("clear") }).finally(refetch);
    edit(null);
  }
  async function check(name: string) {
    const { ok, detail } = await call("check_provider", { name }).finally(refetch);
    notify(ok ? `${name} works.` : detail, ok ? {} : { tone: "bad" });
  }

  const add = (
    <button onClick={() => edit({})}>
      <Icon name="add" /> Add a provider
    </button>
  );
  return (
    <Card title="Model providers" action={add}>
      <p className="muted">Optional, and tried in this order. Keys stay on the server, outside the workspace.</p>
      <Warnings of={data.warnings} />
      <ul className="plain ruled">
        {data.providers.map((provider, at) => (
          <li key={provider.name} className="row wrap">
            <span className="grow">
              <b>{provider.name}</b> <span className="muted">{provider.model}</span>
            </span>
            {provider.keys.map((key) => (
              <Pill key={key.mark} title={`Kept in ${STORES[key.store]}`}>
                •••• {key.mark}
              </Pill>
            ))}
            <button disabled={busy} onClick={() => run(() => check(provider.name))}>
              Check
            </button>
            <IconButton
              icon="up"
              label={`Try ${provider.name} earlier`}
              disabled={!at}
              onClick={() => void send("set_provider", { name: provider.name, position: at - 1 })}
            />
            <IconButton icon="edit" label={`Edit ${provider.name}`} onClick={() => edit({ provider })} />
            <IconButton
              icon="remove"
              label={`Remove ${provider.name}`}
              onClick={() =>
                confirm(`Remove ${provider.name} and its keys?`) &&
                void send("set_provider", { name: provider.name, remove: true })
              }
            />
          </li>
        ))}
      </ul>
      <details>
        <summary>A model on your own computer, such as Ollama</summary>
        <p className="muted">
          Its address cannot be set from a browser. Run this in a terminal, with your model&apos;s name:
        </p>
        <code>tailor provider set ollama --base-url http://localhost:11434/v1 --model NAME</code>
      </details>
      {data.log.length > 0 && (
        <details>
          <summary>The latest calls</summary>
          {data.log.map((one, at) => (
            <p key={at} className="muted">
              {momentOf(one.time)} · {one.origin} · {inWords(one.outcome)} · {one.seconds} s
            </p>
          ))}
        </details>
      )}
      {edited && (
        <Dialog title={edited.provider?.name ?? "New provider"} close={() => edit(null)}>
          <Form submit="Save the provider" act={save}>
            <div className="fields">
              <Field label="Kind">
                <select name="kind" defaultValue={edited.provider?.kind} disabled={!!edited.provider}>
                  <Options of={["openai", "anthropic", "google"]} />
                </select>
              </Field>
              <Field label="Model">
                <input name="model" required maxLength={200} defaultValue={edited.provider?.model} />
              </Field>
            </div>
            <Field label="Key" hint="It is never shown again.">
              <input name="key" type="password" autoComplete="off" />
            </Field>
            {!!edited.provider?.keys.length && (
              <label className="row">
                <input type="checkbox" name="clear" /> Forget the earlier keys
              </label>
            )}
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
