import { call } from "../api/client";
import { useRead } from "../api/queries";
import { Card } from "../ui/Dialog";
import { Field, Form, listOf, numberOf, Options, textOf } from "../ui/Form";
import { Loading } from "../ui/Notice";
import { notify } from "../ui/toasts";
import { inWords } from "../ui/words";

async function save(data: FormData) {
  const texts = ["font", "color", "links", "date_format"].map((name) => [name, textOf(data, name) || null] as const);
  const numbers = ["font_size", "margin_sides"].map((name) => [name, numberOf(data, name)] as const);
  const header = textOf(data, "header") ? listOf(data, "header") : null;
  const design = { ...Object.fromEntries(texts), ...Object.fromEntries(numbers), header };
  await call("set_look", { theme: textOf(data, "theme"), max_pages: numberOf(data, "max_pages"), design });
  notify("The look is saved. Documents that are sent keep theirs.");
}

export function Look() {
  const { data, error } = useRead("get_look", {});
  if (!data) return <Loading error={error} />;
  const design = data.design as Record<string, string | number | string[] | undefined>;
  const input = (name: string, label: string, more: object = {}) => (
    <Field label={label}>
      <input name={name} placeholder="The theme's" defaultValue={[design[name] ?? []].flat().join(", ")} {...more} />
    </Field>
  );
  return (
    <Card title="Look">
      <Form key={JSON.stringify(data)} submit="Save the look" act={save} savesOnLeaving>
        <div className="fields">
          <Field label="Theme">
            <select name="theme" defaultValue={data.theme}>
              <Options of={data.themes} />
            </select>
          </Field>
          <Field label="Pages of a resume">
            <input name="max_pages" type="number" min={1} max={20} defaultValue={data.max_pages} />
          </Field>
          {input("font", "Font", { list: "fonts" })}
          {input("font_size", "Font size, in points", { type: "number", min: 8, max: 14, step: "any" })}
          {input("color", "Colour, as in #1F3A5F", { pattern: "#?[0-9A-Fa-f]{6}" })}
          {input("margin_sides", "Side margins, in millimetres", { type: "number", min: 8, max: 45, step: "any" })}
          {input("date_format", "Dates, as in MMM yyyy")}
          <Field label="Links">
            <select name="links" defaultValue={design.links}>
              <Options of={["", "plain", "color", "underline"]} name={(style) => inWords(style) || "The theme's"} />
            </select>
          </Field>
        </div>
        {input("header", "Header items, in order", { placeholder: "location, email, phone, link, other" })}
        <datalist id="fonts">
          <Options of={data.fonts} />
        </datalist>
      </Form>
    </Card>
  );
}
