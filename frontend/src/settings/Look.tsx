import { send } from "../api/outbox";
import { useEdited } from "../api/useEdited";
import { Card } from "../ui/Dialog";
import { Field, itemsIn, Options } from "../ui/Form";
import { Loading } from "../ui/Notice";
import { asNumber, SavedField } from "../ui/SavedField";
import { inWords } from "../ui/words";
import { lookWith } from "./edits";

type Value = string | number | string[] | null;

const OF_THE_THEME = "The theme's";
const DATES: Record<string, string> = {
  "": OF_THE_THEME,
  "MMM yyyy": "Mar 2021",
  "MMMM yyyy": "March 2021",
  "MM/yyyy": "03/2021",
  "MM.yyyy": "03.2021",
  "yyyy-MM": "2021-03",
};
const HEADER_ITEMS = "location, email, phone, link, other";

const set = (name: string, value: Value) => void send("set_look", { design: { [name]: value } });

export function Look() {
  const { data, error } = useEdited("get_look", {}, lookWith);
  if (!data) return <Loading error={error} />;
  const valueOf = (name: string) => [(data.design[name] as Value) ?? []].flat().join(", ");
  const field = (name: string, read: (typed: string) => Value) => ({
    value: valueOf(name),
    placeholder: OF_THE_THEME,
    save: (typed: string) => set(name, typed ? read(typed) : null),
  });
  const choice = (name: string) => ({
    value: valueOf(name),
    onChange: ({ target }: { target: HTMLSelectElement }) => set(name, target.value || null),
  });
  const number = { type: "number", min: 8, step: "any" };
  return (
    <Card title="Look">
      <p className="muted">Documents that are sent keep the look that they had.</p>
      <div className="fields">
        <Field label="Theme">
          <select value={data.theme} onChange={({ target }) => void send("set_look", { theme: target.value })}>
            <Options of={data.themes} />
          </select>
        </Field>
        <SavedField
          label="Pages of a resume"
          type="number"
          required
          min={1}
          max={20}
          value={data.max_pages}
          save={(typed) => void send("set_look", { max_pages: Number(typed) })}
        />
        <SavedField label="Font" list="fonts" maxLength={80} {...field("font", String)} />
        <SavedField label="Font size, in points" {...number} max={14} {...field("font_size", asNumber)} />
        <SavedField
          label="Colour, as in #1F3A5F"
          pattern="#?[0-9A-Fa-f]{6}"
          title="Give six digits or letters from A to F."
          {...field("color", String)}
        />
        <SavedField label="Side margins, in millimetres" {...number} max={45} {...field("margin_sides", asNumber)} />
        <Field label="Dates">
          <select {...choice("date_format")}>
            <Options
              of={[...new Set([...Object.keys(DATES), valueOf("date_format")])]}
              name={(one) => DATES[one] ?? one}
            />
          </select>
        </Field>
        <Field label="Links">
          <select {...choice("links")}>
            <Options of={["", "plain", "color", "underline"]} name={(style) => inWords(style) || OF_THE_THEME} />
          </select>
        </Field>
      </div>
      <SavedField
        label="Header items, in order"
        pattern={`( *(${HEADER_ITEMS.replaceAll(", ", "|")}) *(,|$))* *`}
        title={`Choose from ${HEADER_ITEMS}, with commas between them.`}
        {...field("header", itemsIn)}
        placeholder={HEADER_ITEMS}
      />
      <datalist id="fonts">
        <Options of={data.fonts} />
      </datalist>
    </Card>
  );
}
