import { useRef, useState } from "react";
import { canEdit } from "../../api/identity";
import { rows } from "../../api/mirrors";
import type { Salary } from "../../api/operations";
import { send } from "../../api/outbox";
import { useUnsaved } from "../../api/unsaved";
import { Dialog } from "../../ui/Dialog";
import { Field, Form, Options } from "../../ui/Form";
import { notify } from "../../ui/toasts";
import { amountIn } from "../../ui/typed";
import { currenciesOf, currencyIn, payInBrief, payInWords, PERIODS_IN_A_YEAR, type Period } from "../pay";
import { CurrencyOptions } from "./CurrencyOptions";

interface Props {
  path: string;
  pay: Salary | null;
  /** For pay that is no amount, such as a grade. */
  words: string | null;
  isEstimate?: boolean;
  isBrief?: boolean;
}

export function PayEditor({ path, pay, words, isEstimate, isBrief }: Props) {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const text = pay ? (isBrief ? payInBrief : payInWords)(pay) : words;
  const face = (
    <span className="cut" title={pay ? payInWords(pay) : undefined}>
      {isEstimate ? <i>{text}, estimated</i> : text}
    </span>
  );
  function close() {
    setOpen(false);
    setTimeout(() => button.current?.focus());
  }
  if (!canEdit) return <span className="in-place">{face}</span>;
  return (
    <span className="in-place">
      <button ref={button} type="button" className="value" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className="unseen">Pay:</span>
        {face}
      </button>
      {isOpen && <PayDialog path={path} pay={isEstimate ? null : pay} words={pay ? null : words} close={close} />}
    </span>
  );
}

type Typed = Record<"min" | "max" | "currency" | "period" | "words", string>;

function fieldsOf({ min, max, currency, period, words }: Typed): { pay: Salary } | { salary: string } {
  const [least = null, most = null] = [min, max].map((text) => {
    const amount = amountIn(text);
    if (text.trim() && !(amount && amount > 0)) throw new Error(`“${text}” is no amount. Write it as 150000 or 150k.`);
    return amount;
  });
  if (!least && !most) return { salary: words.trim() };
  if (least && most && least > most) throw new Error("“From” is more than “To”.");
  return { pay: { min: least, max: most, currency: currency || null, period: (period as Period) || null } };
}

function PayDialog({ path, pay, words, close }: Props & { close: () => void }) {
  const [usual] = useState(() => currenciesOf(rows.store.get().items.values()));
  const [saved, setSaved] = useState<Typed>({
    min: pay?.min?.toLocaleString("en") ?? "",
    max: pay?.max?.toLocaleString("en") ?? "",
    currency: (pay ? pay.currency : usual[0]) ?? "",
    period: pay ? (pay.period ?? "") : "year",
    words: words ?? "",
  });
  const [typed, setTyped] = useState(saved);
  const isEnded = useRef(false);

  function save() {
    if (typed === saved || isEnded.current) return;
    void send("set_job_fields", { tracker_path: path, ...fieldsOf(typed) });
    setSaved(typed);
  }
  function end() {
    isEnded.current = true;
    close();
  }
  useUnsaved(typed !== saved, () => {
    try {
      save();
    } catch (error) {
      notify(`${(error as Error).message} The pay was not changed.`, { tone: "bad" });
    }
  });

  const boundTo = (key: keyof Typed) => ({
    value: typed[key],
    onChange: ({ target: { value } }: { target: { value: string } }) => {
      const named = key === "min" || key === "max" ? currencyIn(value, typed.currency) : null;
      setTyped({ ...typed, currency: named ?? typed.currency, [key]: value });
    },
  });
  return (
    <Dialog title="Pay" close={end}>
      <Form submit="Save the pay" act={() => Promise.resolve().then(save).then(end)}>
        <div className="fields">
          <Field label="From">
            <input placeholder="150k" {...boundTo("min")} />
          </Field>
          <Field label="To">
            <input {...boundTo("max")} />
          </Field>
        </div>
        <div className="fields">
          <Field label="Currency">
            <select {...boundTo("currency")}>
              <option value="">Not stated</option>
              <CurrencyOptions first={[...usual, typed.currency]} />
            </select>
          </Field>
          <Field label="Per">
            <select {...boundTo("period")}>
              <option value="">Not stated</option>
              <Options of={Object.keys(PERIODS_IN_A_YEAR)} />
            </select>
          </Field>
        </div>
        {!typed.min && !typed.max && (
          <Field label="Or in words" hint="Such as a grade. With nothing here, the pay is read from the posting.">
            <input maxLength={500} {...boundTo("words")} />
          </Field>
        )}
      </Form>
    </Dialog>
  );
}
