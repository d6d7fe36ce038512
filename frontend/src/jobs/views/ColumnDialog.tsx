import { useState } from "react";
import type { Column } from "../../api/operations";
import { send } from "../../api/outbox";
import { Dialog } from "../../ui/Dialog";
import { Field, Form, listOf, Options, textOf } from "../../ui/Form";
import { idFor, inWords } from "../../ui/words";
import { CurrencyOptions } from "../editors/CurrencyOptions";

const TYPES: Column["type"][] = ["text", "number", "amount", "date", "boolean", "choice"];

export function ColumnDialog({
  taken,
  currencies,
  close,
}: {
  taken: string[];
  currencies: string[];
  close: () => void;
}) {
  const [type, setType] = useState<Column["type"]>("text");

  function add(data: FormData) {
    const label = textOf(data, "label");
    const column = { label, type, choices: listOf(data, "choices"), currency: textOf(data, "currency") || null };
    void send("set_column", { id: idFor(label, taken), column });
    close();
    return Promise.resolve();
  }

  return (
    <Dialog title="New column" close={close}>
      <Form submit="Add the column" act={add}>
        <Field label="Name">
          <input name="label" required pattern=".*\S.*" maxLength={60} />
        </Field>
        <Field label="Kind">
          <select value={type} onChange={({ target }) => setType(target.value as typeof type)}>
            <Options of={TYPES} name={(one) => (one === "amount" ? "Amount of money" : inWords(one))} />
          </select>
        </Field>
        {type === "amount" && (
          <Field label="Currency">
            <select name="currency">
              <CurrencyOptions first={currencies} />
            </select>
          </Field>
        )}
        {type === "choice" && (
          <Field label="Choices" hint="With commas between them.">
            <input name="choices" required pattern=".*[^\s,].*" />
          </Field>
        )}
      </Form>
    </Dialog>
  );
}
