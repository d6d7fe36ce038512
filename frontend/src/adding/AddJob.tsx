import { useState, type KeyboardEvent } from "react";
import { call, type ReplyOf } from "../api/client";
import { upload } from "../api/files";
import { useJobs } from "../jobs/model";
import { Dialog, Tabs } from "../ui/Dialog";
import { FileDrop } from "../ui/FileDrop";
import { Field, Form, textOf } from "../ui/Form";
import { announce } from "./announce";
import { Boards } from "./Boards";
import { callOrSend } from "./callOrSend";
import { Outcomes, type Outcome } from "./Outcomes";
import { readPasted } from "./pasted";
import { BookmarkOffer } from "./SavePage";

const WAYS = ["Link or text", "File or CSV", "By hand", "Job boards", "Bookmark"] as const;
const A_LIST = /\.(csv|tsv|xlsx|json|jsonl|db|sqlite3?)$/i;

export function AddJob({ close }: { close: () => void }) {
  const [way, setWay] = useState<(typeof WAYS)[number]>("Link or text");
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const { jobs, table } = useJobs();

  function added(reply: ReplyOf<"add_job"> | null) {
    if (reply) announce(reply, table.isComplete && !jobs.length);
    close();
  }
  async function byPasting(data: FormData) {
    const pasted = readPasted(textOf(data, "posting"));
    if ("text" in pasted) return added(await callOrSend("add_job_from_text", pasted));
    const [url = "", ...more] = pasted.links;
    if (more.length) setOutcomes([await call("import_jobs", { links: pasted.links, fetch: true })]);
    else added(await callOrSend("add_job_from_link", { url }));
  }
  async function byHand(data: FormData) {
    const [position, company] = [textOf(data, "position"), textOf(data, "company")];
    if (!position && !company) throw new Error("Give the position or the company.");
    added(await callOrSend("add_job", { position, company, location: textOf(data, "location") }));
  }
  function afterFiles(taken: Outcome[], isWhole: boolean) {
    const [first, ...more] = taken;
    if (isWhole && first && "job" in first && !more.length) added(first);
    else setOutcomes((shown) => [...shown, ...taken]);
  }

  // The forms stay mounted, so that what was typed in one survives a look at another.
  return (
    <Dialog title="Add a job" close={close}>
      <Tabs of={WAYS} chosen={way} choose={setWay} />
      <div hidden={way !== "Link or text"}>
        <Form submit="Add" act={byPasting}>
          <Field
            label="The posting's link or text"
            hint="Paste its link, its text, or the link with the text below it. Several links work too. Ctrl+Enter adds."
          >
            <textarea name="posting" rows={8} onKeyDown={submitOnCtrlEnter} />
          </Field>
        </Form>
      </div>
      <div hidden={way !== "By hand"}>
        <Form submit="Add" act={byHand}>
          {["Position", "Company", "Location"].map((label) => (
            <Field key={label} label={label}>
              <input name={label.toLowerCase()} maxLength={500} />
            </Field>
          ))}
        </Form>
      </div>
      {way === "File or CSV" && (
        <FileDrop
          label="Drop or choose postings (PDF, HTML, text), or a list of jobs (CSV, Excel, JSON)"
          take={addFile}
          done={afterFiles}
        />
      )}
      {way === "Job boards" && <Boards />}
      {way === "Bookmark" && <BookmarkOffer />}
      <Outcomes of={outcomes} />
    </Dialog>
  );
}

async function addFile(file: File): Promise<Outcome> {
  const { path } = await upload(file);
  return call(A_LIST.test(file.name) ? "import_jobs" : "add_job_from_file", { path });
}

function submitOnCtrlEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
