import type { Rule } from "../../api/operations";
import { Options } from "../../ui/Form";
import { Icon, IconButton } from "../../ui/Icon";
import { LAST_DAY } from "../../ui/typed";
import { inWords } from "../../ui/words";
import { currencyOfRule, wantedBy } from "../arranging/filtering";
import { useColumns } from "../columns";
import { amountInWords, currencyIn } from "../pay";
import { fieldNamed, isYes, type Field } from "../values";
import { MOST_RULES } from "./address";

type Test = Rule["test"];

const TESTS: Record<Test, string> = {
  is: "is",
  is_not: "is not",
  contains: "contains",
  at_least: "at least",
  at_most: "at most",
  after: "after",
  before: "before",
  empty: "is empty",
  not_empty: "is not empty",
};
const OF_DATES = { ...TESTS, at_least: "on or after", at_most: "on or before" };
const OF_NUMBERS: Test[] = ["at_least", "at_most", "is", "is_not"];
const FITTING: Record<Field["type"], Test[]> = {
  text: ["contains", "is", "is_not"],
  choice: ["is", "is_not"],
  boolean: ["is", "is_not"],
  date: ["after", "before", "at_least", "at_most", "is"],
  number: OF_NUMBERS,
  amount: OF_NUMBERS,
  pay: OF_NUMBERS,
};
const OF_THE_STATE = { knockouts: "Knockouts", sent: "Is sent", terminal: "Has ended" };

interface Props {
  rules: Rule[];
  /** Those that the jobs pay in, the most usual first. */
  currencies: string[];
  change: (rules: Rule[]) => void;
}

export function Rules({ rules, currencies, change }: Props) {
  const columns = useColumns().filter((column) => column.id !== "progress");
  const names: Record<string, string> = {
    ...Object.fromEntries(columns.map(({ id, label }) => [id, label])),
    ...OF_THE_STATE,
  };
  const choicesFor = ({ id, type }: Field) =>
    type === "boolean" ? ["true", "false"] : (columns.find((column) => column.id === id)?.choices ?? []);

  function ruleFor(id: string): Rule {
    const field = fieldNamed(id, columns);
    const currency = field.type === "pay" ? (currencies[0] ?? null) : null;
    return { field: id, test: FITTING[field.type][0] ?? "is", value: choicesFor(field)[0] ?? "", currency };
  }

  return (
    <div className="stack tight">
      {rules.map((rule, at) => {
        const set = (more: Partial<Rule>) => change(rules.with(at, { ...rule, ...more }));
        const field = fieldNamed(rule.field, columns);
        return (
          <div className="rule" key={at}>
            <select aria-label="Field" value={rule.field} onChange={({ target }) => set(ruleFor(target.value))}>
              <Options of={[...new Set([...Object.keys(names), rule.field])]} name={(id) => names[id] ?? inWords(id)} />
            </select>
            <select aria-label="Test" value={rule.test} onChange={({ target }) => set({ test: target.value as Test })}>
              <Options
                of={[...new Set([...FITTING[field.type], "empty", "not_empty", rule.test])]}
                name={(test) => (field.type === "date" ? OF_DATES : TESTS)[test as Test]}
              />
            </select>
            {rule.test.endsWith("empty") ? (
              <span />
            ) : (
              <Wanted {...{ rule, field, currencies, set }} choices={choicesFor(field)} />
            )}
            <IconButton icon="close" label="Remove the rule" onClick={() => change(rules.toSpliced(at, 1))} />
            <Reading {...{ rule, field, currencies }} />
          </div>
        );
      })}
      <button
        type="button"
        className="quiet start"
        disabled={rules.length >= MOST_RULES}
        onClick={() => change([...rules, ruleFor("score")])}
      >
        <Icon name="add" /> Add a rule
      </button>
    </div>
  );
}

interface PartProps {
  rule: Rule;
  field: Field;
  currencies: string[];
}

/** The input that fits the field. */
function Wanted({
  rule,
  field,
  currencies,
  choices,
  set,
}: PartProps & { choices: string[]; set: (more: Partial<Rule>) => void }) {
  const bound = {
    "aria-label": "Value",
    value: rule.value,
    onChange: ({ target }: { target: { value: string } }) => set({ value: target.value }),
  };
  if (rule.test === "contains") return <input maxLength={500} {...bound} />;
  if (choices.length) {
    const name = field.type === "boolean" ? (value: string) => (isYes(value) ? "Yes" : "No") : inWords;
    return (
      <select {...bound}>
        <Options of={[...new Set([...choices, rule.value])]} name={name} />
      </select>
    );
  }
  if (field.type === "date") {
    // While a year is being typed it is 0002, then 0020. It is put right only once the field is left.
    const day = String(wantedBy(rule, field) ?? "");
    const value = /^\d{4}-\d\d-\d\d$/.test(rule.value) ? rule.value : day;
    return <input type="date" max={LAST_DAY} {...bound} value={value} onBlur={() => day && set({ value: day })} />;
  }
  if (field.type !== "pay") return <input maxLength={500} {...bound} />;
  const currency = currencyOfRule(rule, currencies);
  const retype = (value: string) => set({ value, currency: currencyIn(value, currency) ?? currency });
  return (
    <span className="row tight">
      <input maxLength={500} placeholder="150k" {...bound} onChange={({ target }) => retype(target.value)} />
      {currency && (
        <select aria-label="Currency" value={currency} onChange={({ target }) => set({ currency: target.value })}>
          <Options of={[...new Set([...currencies, currency])]} />
        </select>
      )}
    </span>
  );
}

const KINDS: Partial<Record<Field["type"], string>> = {
  number: "number",
  amount: "amount",
  pay: "amount",
  date: "date",
};

/** How a typed value was read, where that is not plain to see. */
function Reading({ rule, field, currencies }: PartProps) {
  const [kind, wanted] = [KINDS[field.type], wantedBy(rule, field)];
  if (!kind || !rule.value.trim() || ["contains", "empty", "not_empty"].includes(rule.test)) return null;
  if (wanted === null) {
    const result = rule.test.startsWith("is") ? "it is compared as words" : "this rule does not count";
    return (
      <small role="status">
        That is no {kind}, so {result}.
      </small>
    );
  }
  if (field.type !== "pay") return null;
  const amount = amountInWords(Number(wanted), currencyOfRule(rule, currencies));
  const others = currencies.length > 1 && " Other currencies are not converted.";
  return (
    <small>
      {amount} a year, at the top of a job’s range.{others}
    </small>
  );
}
