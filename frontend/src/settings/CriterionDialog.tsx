import { useState } from "react";
import { send } from "../api/outbox";
import { Dialog } from "../ui/Dialog";
import { Field, Form, listOf, numberOf, Options, textOf } from "../ui/Form";
import { idFor } from "../ui/words";
import { changesBetween, whyItCannotCount, type Values } from "./criterion";
import { BUILT_IN_CRITERIA, type Board } from "./edits";

const NUMBERS = ["weight", "worst", "best", "minimum", "penalty"] as const;

function choicesIn(data: FormData): Record<string, number> | null {
  const pairs = listOf(data, "choices").map((pair) => pair.split(":").map((part) => part.trim()));
  if (pairs.some(([, share]) => !share || !(Number(share) >= 0 && Number(share) <= 1)))
    throw new Error("Write the choices as in “small: 1, large: 0.5”.");
  return pairs.length ? Object.fromEntries(pairs.map(([name = "", share]) => [name, Number(share)])) : null;
}

export function CriterionDialog({ id, board, close }: { id?: string; board: Board; close: () => void }) {
  const isBuiltIn = BUILT_IN_CRITERIA.includes(id ?? "");
  const [usual] = useState<Values>(board.criteria[id ?? ""] ?? {});
  // A built-in criterion's limits follow the preferences until the person gives their own.
  const [opened] = useState<Values>(() => {
    const { worst = null, best = null, minimum = null } = board.own_values[id ?? ""] ?? {};
    return isBuiltIn ? { ...usual, worst, best, minimum } : usual;
  });
  const [type, setType] = useState(opened.type ?? "boolean");
  const [knockout, setKnockout] = useState(!!opened.knockout);
  const hasLimit = type === "number" && (knockout || (!opened.knockout && typeof opened.minimum === "number"));

  async function save(data: FormData) {
    const label = textOf(data, "label");
    const numbers = Object.fromEntries(NUMBERS.map((name) => [name, numberOf(data, name)]));
    const now: Values = { label, type, knockout, choices: choicesIn(data), ...numbers };
    if (typeof now.worst === "number" && now.worst === now.best)
      throw new Error("The worst and the best value must differ.");
    if (!id && whyItCannotCount(now)) throw new Error(whyItCannotCount(now));
    const changes = changesBetween({ ...opened, knockout: !!opened.knockout }, now);
    if (Object.keys(changes).length)
      await send("set_score_criterion", { id: id ?? idFor(label, Object.keys(board.criteria)), ...changes });
    close();
  }
  const number = (name: (typeof NUMBERS)[number], label: string, more: object = {}) => (
    <Field label={label}>
      <input
        name={name}
        type="number"
        step="any"
        defaultValue={opened[name] ?? (name === "weight" ? 1 : "")}
        placeholder={isBuiltIn && opened[name] === null ? usual[name]?.toString() : undefined}
        {...more}
      />
    </Field>
  );

  return (
    <Dialog title={id ? "Edit the criterion" : "New criterion"} close={close}>
      <Form submit="Save the criterion" act={save}>
        <Field label="Name">
          <input
            name="label"
            required
            maxLength={500}
            defaultValue={opened.label ?? ""}
            placeholder="Has stock options"
          />
        </Field>
        <div className="fields">
          <Field label="Kind">
            <select value={type} disabled={isBuiltIn} onChange={({ target }) => setType(target.value as typeof type)}>
              <Options of={["boolean", "number", "choice"]} />
            </select>
          </Field>
          {number("weight", "Weight", { required: true, min: 0, max: 1000 })}
          {type === "number" && number("worst", "Worst value")}
          {type === "number" && number("best", "Best value")}
        </div>
        {type === "choice" && (
          <Field label="Choices" hint="Each with what it counts, from 0 to 1.">
            <input
              name="choices"
              required
              placeholder="small: 1, large: 0.5"
              defaultValue={Object.entries(opened.choices ?? {})
                .map((pair) => pair.join(": "))
                .join(", ")}
            />
          </Field>
        )}
        <label className="row">
          <input type="checkbox" checked={knockout} onChange={({ target }) => setKnockout(target.checked)} /> A job that
          fails it is knocked out
        </label>
        <div className="fields">
          {knockout && number("penalty", "Its score is multiplied by", { min: 0, max: 1, placeholder: "0" })}
          {hasLimit && number("minimum", "It fails beyond")}
        </div>
      </Form>
    </Dialog>
  );
}
