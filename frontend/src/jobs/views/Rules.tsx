import type { Rule } from "../../api/operations";
import { Options } from "../../ui/Form";
import { Icon, IconButton } from "../../ui/Icon";
import { useColumns } from "../columns";

const TESTS = {
  is: "is",
  is_not: "is not",
  contains: "contains",
  at_least: "at least",
  at_most: "at most",
  empty: "is empty",
  not_empty: "is not empty",
};
const OF_THE_STATE = { knockouts: "Knockouts", sent: "Is sent", terminal: "Has ended" };

export function Rules({ rules, change }: { rules: Rule[]; change: (rules: Rule[]) => void }) {
  const columns = useColumns().filter((column) => column.id !== "progress");
  const names: Record<string, string> = {
    ...Object.fromEntries(columns.map(({ id, label }) => [id, label])),
    ...OF_THE_STATE,
  };

  function choicesFor(field: string): string[] {
    const column = columns.find(({ id }) => id === field);
    return field === "sent" || field === "terminal" || column?.type === "boolean"
      ? ["true", "false"]
      : (column?.choices ?? []);
  }

  return (
    <div className="stack tight">
      {rules.map((rule, at) => {
        const set = (more: Partial<Rule>) => change(rules.with(at, { ...rule, ...more }));
        const choices = choicesFor(rule.field);
        return (
          <div className="rule" key={at}>
            <select
              aria-label="Field"
              value={rule.field}
              onChange={({ target }) => set({ field: target.value, value: choicesFor(target.value)[0] ?? "" })}
            >
              <Options of={[...new Set([...Object.keys(names), rule.field])]} name={(id) => names[id] ?? id} />
            </select>
            <select
              aria-label="Test"
              value={rule.test}
              onChange={({ target }) => set({ test: target.value as Rule["test"] })}
            >
              <Options of={Object.keys(TESTS)} name={(test) => TESTS[test as Rule["test"]]} />
            </select>
            {rule.test.endsWith("empty") ? (
              <span />
            ) : choices.length ? (
              <select aria-label="Value" value={rule.value} onChange={({ target }) => set({ value: target.value })}>
                <Options of={[...new Set([...choices, rule.value])]} />
              </select>
            ) : (
              <input
                aria-label="Value"
                maxLength={500}
                value={rule.value}
                onChange={({ target }) => set({ value: target.value })}
              />
            )}
            <IconButton icon="close" label="Remove the rule" onClick={() => change(rules.toSpliced(at, 1))} />
          </div>
        );
      })}
      <button
        type="button"
        className="quiet start"
        onClick={() => change([...rules, { field: "score", test: "at_least", value: "0" }])}
      >
        <Icon name="add" /> Add a rule
      </button>
    </div>
  );
}
