import { canEdit } from "../api/identity";
import { send } from "../api/outbox";
import { Field, Form, textOf } from "../ui/Form";
import { Notice } from "../ui/Notice";
import { useProfile, type ProfileId } from "./useProfile";

export function MissingContacts({ profileId: profile_id }: { profileId?: ProfileId }) {
  const facts = useProfile(profile_id).data?.profile;
  if (!canEdit || !facts || facts.email) return null;
  function save(data: FormData) {
    const values = ["email", "phone"].map((name) => [name, textOf(data, name)]).filter(([, value]) => value);
    return send("apply_overrides", { profile_id, values: Object.fromEntries(values) as Record<string, string> });
  }
  return (
    <Notice tone="warn">
      <Form submit="Add it to my career" act={save} about={profile_id ?? ""}>
        <p>Your career has no e-mail address, so your resume gives none. Where can an employer write to you?</p>
        <div className="fields">
          <Field label="Your e-mail address">
            <input name="email" type="email" required autoComplete="email" />
          </Field>
          {!facts.phone && (
            <Field label="Your phone number, if you like">
              <input name="phone" type="tel" autoComplete="tel" />
            </Field>
          )}
        </div>
      </Form>
    </Notice>
  );
}
