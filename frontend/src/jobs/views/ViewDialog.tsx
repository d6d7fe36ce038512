import { useState } from "react";
import type { Group } from "../../api/operations";
import { send } from "../../api/outbox";
import { newId } from "../../api/store";
import { Dialog } from "../../ui/Dialog";
import { Field, Form, Options } from "../../ui/Form";
import { Icon, IconButton } from "../../ui/Icon";
import { hrefOf, replaceAddress } from "../../ui/route";
import { idFor } from "../../ui/words";
import { changesBetween, type View, type Views } from "./changes";
import { Rules } from "./Rules";
import type { ShownView } from "./useShownView";

const TONES = { neutral: "Grey", good: "Green", info: "Blue", warn: "Amber", bad: "Red" };

interface Props {
  isNew: boolean;
  shown: ShownView;
  views: Views;
  currencies: string[];
  close: () => void;
}

export function ViewDialog({ isNew, shown, views, currencies, close }: Props) {
  // As they were when it opened, so that what another person changes meanwhile is not sent back.
  const [{ id, saved }] = useState(shown);
  const [view, setView] = useState(isNew ? { ...shown.view, name: "" } : shown.view);
  const setGroups = (groups: Group[]) => setView({ ...view, groups });

  function save(data: FormData) {
    // Two people who choose the same name at once must get two views.
    const target = isNew ? `${idFor(view.name, [])}_${newId().slice(0, 4)}` : id;
    const what = isNew ? { view } : { changes: changesBetween(saved, view) };
    const order = data.has("forget") ? [] : null;
    void send("set_view", { id: target, ...what, activate: data.has("activate"), order });
    leaveFor(target);
    return Promise.resolve();
  }
  function remove() {
    void send("set_view", { id, remove: true });
    leaveFor(views.built_in.includes(id) ? id : null);
  }
  function leaveFor(target: string | null) {
    close();
    replaceAddress(hrefOf("jobs", { view: target }));
  }

  const removing = !isNew && (
    <button type="button" className="danger" onClick={remove}>
      {views.built_in.includes(id) ? "Reset" : "Delete"}
    </button>
  );
  return (
    <Dialog title={isNew ? "New view" : "Edit the view"} close={close}>
      <Form submit="Save the view" act={save} beside={removing}>
        <div className="fields">
          <Field label="Name">
            <input
              required
              pattern=".*\S.*"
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
          <Rules rules={view.filters} currencies={currencies} change={(filters) => setView({ ...view, filters })} />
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
                      pattern=".*\S.*"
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
                  <Rules rules={group.rules} currencies={currencies} change={(rules) => set({ rules })} />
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
        {(isNew || id !== views.active_view) && (
          <label className="row">
            <input type="checkbox" name="activate" /> Open the jobs in this view
          </label>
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
