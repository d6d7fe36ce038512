import { call } from "../api/client";
import { canEdit } from "../api/identity";
import type { PayFloor, Preferences as Wishes } from "../api/operations";
import { useRead } from "../api/queries";
import { Card } from "../ui/Dialog";
import { Field, Form, listOf, numberOf, Options, textOf } from "../ui/Form";
import { Loading } from "../ui/Notice";
import { notify } from "../ui/toasts";

const REMOTE = {
  any: "No matter",
  preferred: "Remote is better",
  hybrid: "Remote or hybrid",
  only: "Remote only",
  no: "On site",
};
const VISA = { "": "Not said", true: "I need one", false: "I need none" };

async function save(data: FormData) {
  const amount = numberOf(data, "amount");
  const [currency, period] = [
    textOf(data, "currency").toUpperCase() || null,
    textOf(data, "period") as PayFloor["period"],
  ];
  const preferences = {
    roles: listOf(data, "roles"),
    places: listOf(data, "places", /[;\n]/),
    languages: listOf(data, "languages"),
    home: textOf(data, "home") || null,
    remote: textOf(data, "remote") as Wishes["remote"],
    visa_need: textOf(data, "visa") ? textOf(data, "visa") === "true" : null,
    pay_floor: amount === null ? null : { amount, currency, period },
  };
  await call("set_preferences", { preferences });
  notify("Your preferences are saved.");
}

export function Preferences() {
  const { data, error } = useRead("get_preferences", {});
  if (!canEdit) return null;
  if (!data) return <Loading error={error} />;
  const { roles, places, languages, home, remote, visa_need, pay_floor } = data.preferences;
  return (
    <Card title="What you are looking for">
      <Form key={JSON.stringify(data.preferences)} submit="Save the preferences" act={save} savesOnLeaving>
        <Field label="Roles" hint="With commas between them.">
          <input name="roles" defaultValue={roles.join(", ")} />
        </Field>
        <Field label="Home address" hint="A town is enough. It gives commutes and the country format.">
          <input name="home" defaultValue={home ?? ""} placeholder="Zürich, Switzerland" />
        </Field>
        <Field label="Places you would move to" hint="With semicolons between them.">
          <input name="places" defaultValue={places.join("; ")} />
        </Field>
        <div className="fields">
          <Field label="Remote work">
            <select name="remote" defaultValue={remote}>
              <Options of={Object.keys(REMOTE)} name={(key) => REMOTE[key as "any"]} />
            </select>
          </Field>
          <Field label="Visa">
            <select name="visa" defaultValue={String(visa_need ?? "")}>
              <Options of={Object.keys(VISA)} name={(key) => VISA[key as ""]} />
            </select>
          </Field>
        </div>
        <div className="fields three">
          <Field label="Lowest pay">
            <input name="amount" type="number" min={0} step="any" defaultValue={pay_floor?.amount} />
          </Field>
          <Field label="Currency">
            <input name="currency" maxLength={3} placeholder="EUR" defaultValue={pay_floor?.currency ?? ""} />
          </Field>
          <Field label="Per">
            <select name="period" defaultValue={pay_floor?.period}>
              <Options of={["year", "month", "week", "day", "hour"]} />
            </select>
          </Field>
        </div>
        <Field label="Languages you work in">
          <input name="languages" defaultValue={languages.join(", ")} />
        </Field>
      </Form>
    </Card>
  );
}
