import { send } from "../api/outbox";
import { Card } from "../ui/Dialog";
import { Field, itemsIn, Options } from "../ui/Form";
import { Loading } from "../ui/Notice";
import { asNumber, SavedField } from "../ui/SavedField";
import { preferencesWith } from "./edits";
import { useOfProfile, useProfile, type ProfileId } from "./useProfile";

const REMOTE: Record<string, string> = {
  any: "No matter",
  preferred: "Remote is better",
  hybrid: "Remote or hybrid",
  only: "Remote only",
  no: "On site",
};
const VISA: Record<string, string> = { "": "Not said", true: "I need one", false: "I need none" };
const CURRENCIES = ["", ...Intl.supportedValuesOf("currency")];

export function Preferences({ profileId: profile_id }: { profileId: ProfileId }) {
  const { data, error } = useOfProfile("get_preferences", { profile_id }, preferencesWith);
  const facts = useProfile(profile_id).data?.profile;
  if (!data) return <Loading error={error} />;
  const { roles, places, languages, home, remote, visa_need, pay_floor } = data.preferences;
  const set = (changes: Record<string, unknown>) => void send("set_preferences", { profile_id, changes });
  return (
    <div className="two-columns">
      <Card title="What you are looking for">
        <SavedField
          label="Roles"
          hint="With commas between them."
          value={roles.join(", ")}
          save={(typed) => set({ roles: itemsIn(typed) })}
        />
        <SavedField
          label="Home address"
          hint="A town is enough. It gives commutes and the country format."
          placeholder="Zürich, Switzerland"
          maxLength={200}
          value={home}
          save={(typed) => set({ home: typed || null })}
        />
        <SavedField
          label="Places you would move to"
          hint="With semicolons between them."
          value={places.join("; ")}
          save={(typed) => set({ places: itemsIn(typed, /;/) })}
        />
        <div className="fields">
          <Field label="Remote work">
            <select value={remote} onChange={({ target }) => set({ remote: target.value })}>
              <Options of={Object.keys(REMOTE)} name={(key) => REMOTE[key] ?? key} />
            </select>
          </Field>
          <Field label="Visa">
            <select
              value={String(visa_need ?? "")}
              onChange={({ target }) => set({ visa_need: target.value ? target.value === "true" : null })}
            >
              <Options of={Object.keys(VISA)} name={(key) => VISA[key] ?? key} />
            </select>
          </Field>
        </div>
        <div className="fields three">
          <SavedField
            label="Lowest pay"
            type="number"
            min={0}
            step="any"
            value={pay_floor?.amount}
            save={(typed) => set({ pay_floor: { amount: asNumber(typed) } })}
          />
          <Field label="Currency">
            <select
              disabled={!pay_floor}
              value={pay_floor?.currency ?? ""}
              onChange={({ target }) => set({ pay_floor: { currency: target.value || null } })}
            >
              <Options of={[...new Set([...CURRENCIES, pay_floor?.currency ?? ""])]} name={(code) => code || "Any"} />
            </select>
          </Field>
          <Field label="Per">
            <select
              disabled={!pay_floor}
              value={pay_floor?.period ?? "year"}
              onChange={({ target }) => set({ pay_floor: { period: target.value } })}
            >
              <Options of={["year", "month", "week", "day", "hour"]} />
            </select>
          </Field>
        </div>
        <SavedField
          label="Languages you work in"
          value={languages.join(", ")}
          save={(typed) => set({ languages: itemsIn(typed) })}
        />
      </Card>
      {facts && (
        <Card title="In your own words">
          <SavedField
            label="Your story"
            hint="What you want next, and why. Agents and models read it; it never prints."
            rows={8}
            value={facts.narrative}
            save={(narrative) => void send("apply_overrides", { profile_id, values: { narrative } })}
          />
        </Card>
      )}
    </div>
  );
}
