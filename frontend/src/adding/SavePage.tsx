import { useQuery } from "@tanstack/react-query";
import { call } from "../api/client";
import { submit } from "../api/outbox";
import { JOB_NAMES } from "../job/names";
import { Card } from "../ui/Dialog";
import { Field, Form, textOf } from "../ui/Form";
import { Loading } from "../ui/Notice";
import { hrefOf, useTitle } from "../ui/route";
import { webAddress } from "../ui/words";
import { bookmarklet, unpack } from "./bookmarklet";

async function read(packed: string) {
  const { url, text } = await unpack(packed).catch(() => {
    throw new Error("The page did not arrive whole, or is too large. Select the posting's text, and try again.");
  });
  const sent = { text, url: webAddress(url) || null };
  return { sent, found: await call("read_posting", sent) };
}

/** What the bookmark sent, to look over before it is stored. */
export function SavePage({ packed }: { packed: string }) {
  useTitle("Save a job");
  const { data, error } = useQuery({ queryKey: ["sent page", packed], queryFn: () => read(packed), retry: false });

  async function save(form: FormData) {
    if (!data) return;
    const names = Object.fromEntries(Object.keys(JOB_NAMES).map((name) => [name, textOf(form, name) || null]));
    const title = names.position ?? names.company ?? "A saved page";
    const reply = await submit("add_job_from_text", { ...data.sent, ...names }, { title });
    location.replace(reply ? hrefOf("job", { path: reply.job.tracker_path }) : hrefOf("jobs"));
  }

  return (
    <div className="page">
      <h1>Save this job?</h1>
      {!data && <Loading error={error} />}
      {data && (
        <Card title={data.found.url ? `From ${new URL(data.found.url).host}` : "What was read"}>
          <Form submit="Save the job" act={save}>
            <div className="fields">
              {Object.entries(JOB_NAMES).map(([name, label]) => (
                <Field key={name} label={label} hint={data.found.guessed.includes(name) ? "A guess. Check it." : ""}>
                  <input name={name} defaultValue={data.found[name as keyof typeof JOB_NAMES]} maxLength={500} />
                </Field>
              ))}
            </div>
          </Form>
          <p className="raw">{data.found.description}</p>
        </Card>
      )}
    </div>
  );
}

/** React refuses a `javascript:` address as a property. */
export function BookmarkOffer() {
  return (
    <div className="stack">
      <p>Drag this button to your bookmarks bar:</p>
      <a
        className="button start"
        ref={(link) => link?.setAttribute("href", bookmarklet())}
        onClick={(event) => event.preventDefault()}
      >
        Save to tailor
      </a>
      <p>
        On a job&apos;s page, signed in or not, click the bookmark while tailor is running. You see what was read before
        anything is saved. If too much is read, select the posting&apos;s text first.
      </p>
    </div>
  );
}
