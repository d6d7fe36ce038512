import { useState } from "react";
import { submit } from "../api/outbox";
import { Dialog } from "../ui/Dialog";
import { Field, Form, listOf, textOf } from "../ui/Form";
import { CvDrop } from "./CvDrop";
import { DEFAULT_PROFILE } from "./useProfile";

export function FirstProfile() {
  const [isTyping, setTyping] = useState(false);

  async function create(data: FormData) {
    const [name, email, title, organization, start] = ["name", "email", "title", "organization", "start"].map(
      (key) => textOf(data, key) || null,
    );
    const experience =
      title || organization
        ? [{ title, organization, start, end: start && "present", bullets: listOf(data, "bullets", /\n/) }]
        : [];
    const profile = { name, email, experience, skills: listOf(data, "skills") };
    // With its id given, a second first profile is refused, and does not become a further one.
    await submit("create_profile", { profile, profile_id: DEFAULT_PROFILE }, { title: `The career of ${name}` });
    setTyping(false);
  }

  return (
    <>
      <CvDrop hasProfile={false} />
      <button className="quiet accent start" onClick={() => setTyping(true)}>
        I have no CV at hand
      </button>
      {isTyping && (
        <Dialog title="Begin your career" close={() => setTyping(false)}>
          <Form submit="Save" act={create}>
            <div className="fields">
              <Field label="Name">
                <input name="name" required />
              </Field>
              <Field label="E-mail">
                <input name="email" type="email" />
              </Field>
              <Field label="Current title">
                <input name="title" />
              </Field>
              <Field label="Employer">
                <input name="organization" />
              </Field>
              <Field label="Since">
                <input name="start" placeholder="March 2021" />
              </Field>
              <Field label="Skills">
                <input name="skills" placeholder="With commas between them" />
              </Field>
            </div>
            <Field label="What you achieved there" hint="One to a line. You can add the rest under Career.">
              <textarea name="bullets" rows={4} />
            </Field>
          </Form>
        </Dialog>
      )}
    </>
  );
}
