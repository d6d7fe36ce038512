import { useState } from "react";
import { call, type ReplyOf } from "../../api/client";
import type { Group, View } from "../../api/operations";
import { refresh } from "../../api/refreshing";
import { useAction } from "../../api/useAction";
import { Dialog } from "../../ui/Dialog";
import { Field, Form, listOf, Options, textOf } from "../../ui/Form";
import { Icon, IconButton } from "../../ui/Icon";
import { go } from "../../ui/route";
import { idFor } from "../../ui/words";
import { Rules } from "./Rules";

const TONES = { neutral: "Grey", good: "Green", info: "Blue", warn: "Amber", bad: "Red" };

interface Props {
  /** Null for a new one. */
  id: string | null;
  from: View;
  views: ReplyOf<"list_views">;
  close: (isSaved?: boolean) => void;
}

export function ViewDialog({ id, from, views, close }: Props) {
  const [view, setView] = useState(id ? from : { ...from, name: "" });
  const removal = useAction();
  const setGroups = (groups: Group[]) => setView({ ...view, groups });

  async function save(data: FormData) {
    const target = id ?? idFor(view.name, Object.keys(views.views));
    await call("set_view", { id: target, view, activate: true, order: data.has("forget") ? [] : null });
    await refresh(["data/board.yaml"]);
    close(true);
    go("jobs", { view: target });
  }
  async function remove() {
    await call("set_view", { id, remove: true });
    close(true);
  }

  const removing = id && (
    <button type="button" className="danger" onClick={() => removal.run(remove)}>
      {views.built_in.includes(id) ? "Reset" : "Delete"}
    </button>
  );
  return (
    <Dialog title={id ? "Edit the view" : "New view"} close={() => close()}>
      <Form submit="Save the view" act={save} beside={removing}>
        <div className="fields">
          <Field label="Name">
            <input
              required
              maxLength={80}
              value={view.name}
              onChange={({ target }) => setView({ ...view, name: target.value })}
            />
          </Field>
          <Field label="Layout">
            <select
              value={view.layout}
              onChange={({ target }) => setView({ ...view, layout: target.value as View["layout"] })}
            >
              <Options of={["table", "kanban"]} />
            </select>
          </Field>
        </div>
        <fieldset>
          <legend>Show only jobs where</legend>
          <Rules rules={view.filters} change={(filters) => setView({ ...view, filters })} />
        </fieldset>
        {view.layout === "table" && (
          <>
            {view.groups.map((group, at) => {
              const set = (more: Partial<Group>) => setGroups(view.groups.with(at, { ...group, ...more }));
              return (
                <fieldset key={at} className="stack tight">
                  <legend>Group {at + 1}</legend>
                  <div className="row">
                    <input
                      required
                      className="grow"
                      aria-label="Label"
                      placeholder="Label"
                      maxLength={80}
                      value={group.label}
                      onChange={({ target }) => set({ label: target.value })}
                    />
                    <select
                      aria-label="Colour"
                      value={group.tone}
                      onChange={({ target }) => set({ tone: target.value as Group["tone"] })}
                    >
                      <Options of={Object.keys(TONES)} name={(tone) => TONES[tone as Group["tone"]]} />
                    </select>
                    <IconButton
                      icon="up"
                      label="Move the group up"
                      disabled={!at}
                      onClick={() => setGroups(view.groups.toSpliced(at, 1).toSpliced(at - 1, 0, group))}
                    />
                    <IconButton
                      icon="remove"
                      label="Remove the group"
                      onClick={() => setGroups(view.groups.toSpliced(at, 1))}
                    />
                  </div>
                  <Rules rules={group.rules} change={(rules) => set({ rules })} />
                </fieldset>
              );
            })}
            <div className="row">
              <button
                type="button"
                onClick={() => setGroups([...view.groups, { label: "", tone: "neutral", rules: [] }])}
              >
                <Icon name="add" /> Add a group
              </button>
              <small>A job is in the first group that it fits. One with no rule takes the rest.</small>
            </div>
          </>
        )}
        {views.order.length > 0 && (
          <label className="row">
            <input type="checkbox" name="forget" /> Forget the manual order of the jobs
          </label>
        )}
      </Form>
    </Dialog>
  );
}

export function ColumnDialog({ taken, close }: { taken: string[]; close: () => void }) {
  const [type, setType] = useState<"text" | "choice">("text");

  async function add(data: FormData) {
    const label = textOf(data, "label");
    await call("set_column", { id: idFor(label, taken), column: { label, type, choices: listOf(data, "choices") } });
    close();
  }

  return (
    <Dialog title="New column" close={close}>
      <Form submit="Add the column" act={add}>
        <Field label="Name" hint="Its values are kept in each job's note.">
          <input name="label" required maxLength={60} />
        </Field>
        <Field label="Kind">
          <select value={type} onChange={({ target }) => setType(target.value as typeof type)}>
            <Options of={["text", "number", "date", "boolean", "choice"]} />
          </select>
        </Field>
        {type === "choice" && (
          <Field label="Choices" hint="With commas between them.">
            <input name="choices" required />
          </Field>
        )}
      </Form>
    </Dialog>
  );
}
