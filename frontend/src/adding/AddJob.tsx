import { useState } from "react";
import { call, type ReplyOf } from "../api/client";
import { upload } from "../api/files";
import { Dialog, Tabs } from "../ui/Dialog";
import { Field, FileDrop, Form, listOf, textOf } from "../ui/Form";
import { Notice, Warnings } from "../ui/Notice";
import { counted, webAddress } from "../ui/words";
import { announce } from "./announce";
import { Boards } from "./Boards";
import { BookmarkOffer } from "./SavePage";

const WAYS = ["Link", "Text", "File or CSV", "By hand", "Job boards", "Bookmark"] as const;

export function AddJob({ close }: { close: () => void }) {
  const [way, setWay] = useState<(typeof WAYS)[number]>("Link");
  const [imported, setImported] = useState<ReplyOf<"import_jobs"> | null>(null);

  function added(reply: ReplyOf<"add_job">) {
    announce(reply);
    close();
  }
  async function byLinks(data: FormData) {
    const links = listOf(data, "links", /\n/);
    const bad = links.length ? links.find((link) => !webAddress(link)) : "";
    if (bad !== undefined)
      throw new Error(
        `${bad ? `“${bad.slice(0, 80)}” is no web address. ` : ""}Give a link that begins with https://.`,
      );
    if (links.length > 1) return setImported(await call("import_jobs", { links, fetch: true }));
    added(await call("add_job_from_link", { url: links[0] ?? "" }));
  }
  async function byFile(file: File) {
    const { path } = await upload(file);
    if (/\.(csv|tsv|xlsx|json|jsonl|db|sqlite3?)$/i.test(file.name)) setImported(await call("import_jobs", { path }));
    else added(await call("add_job_from_file", { path }));
  }
  const byText = async (data: FormData) =>
    added(await call("add_job_from_text", { text: textOf(data, "text"), url: textOf(data, "url") || null }));
  const byHand = async (data: FormData) =>
    added(
      await call("add_job", {
        position: textOf(data, "position"),
        company: textOf(data, "company"),
        location: textOf(data, "location"),
      }),
    );

  // Each way stays mounted, so that what was typed in one survives a look at another.
  return (
    <Dialog title="Add a job" close={close}>
      <Tabs of={WAYS} chosen={way} choose={setWay} />
      <div hidden={way !== "Link"}>
        <Form submit="Add" act={byLinks}>
          <Field label="Link to the posting" hint="Or several, one to a line.">
            <textarea name="links" rows={3} placeholder="https://" />
          </Field>
        </Form>
      </div>
      <div hidden={way !== "Text"}>
        <Form submit="Add" act={byText}>
          <Field label="The posting's text">
            <textarea name="text" rows={10} required />
          </Field>
          <Field label="Its link, if it has one">
            <input name="url" type="url" />
          </Field>
        </Form>
      </div>
      {way === "File or CSV" && (
        <FileDrop
          label="Drop or choose a posting (PDF, HTML, text), or a list of jobs (CSV, Excel, JSON)"
          take={byFile}
        />
      )}
      <div hidden={way !== "By hand"}>
        <Form submit="Add" act={byHand}>
          {["Position", "Company", "Location"].map((label) => (
            <Field key={label} label={label}>
              <input name={label.toLowerCase()} maxLength={500} />
            </Field>
          ))}
        </Form>
      </div>
      {way === "Job boards" && <Boards />}
      {way === "Bookmark" && <BookmarkOffer />}
      {imported && (
        <>
          <Notice tone={imported.failed_count ? "warn" : "good"}>
            Added {counted(imported.created_count, "job")}; {imported.reused_count} known already,{" "}
            {imported.failed_count} failed.
          </Notice>
          <Warnings of={imported.results.filter((one) => one.problem).map((one) => `${one.row}: ${one.problem}`)} />
        </>
      )}
    </Dialog>
  );
}
