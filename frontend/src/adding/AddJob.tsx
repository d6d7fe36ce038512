import { useState, type KeyboardEvent } from "react";
import type { ReplyOf } from "../api/client";
import { withFile } from "../api/files";
import { submit } from "../api/outbox";
import { JOB_NAMES } from "../job/names";
import { useJobs } from "../jobs/model";
import { Dialog, Tabs } from "../ui/Dialog";
import { FileDrop } from "../ui/FileDrop";
import { Field, Form, textOf } from "../ui/Form";
import { counted } from "../ui/words";
import { announce } from "./announce";
import { Boards } from "./Boards";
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
    if ("text" in pasted) return added(await submit("add_job_from_text", pasted, { title: pasted.text.slice(0, 60) }));
    const [url = "", ...more] = pasted.links;
    if (!more.length) return added(await submit("add_job_from_link", { url }, { title: url }));
    const title = counted(pasted.links.length, "link");
    const outcome = await submit("import_jobs", { links: pasted.links, fetch: true }, { title });
    if (outcome) setOutcomes([outcome]);
    else close();
  }
  async function byHand(data: FormData) {
    const [position, company] = [textOf(data, "position"), textOf(data, "company")];
    if (!position && !company) throw new Error("Give the position or the company.");
    const location = textOf(data, "location");
    added(await submit("add_job", { position, company, location }, { title: position || company }));
  }
  function afterFiles(taken: (Outcome | null)[], isWhole: boolean) {
    const answered = taken.filter((one) => one !== null);
    const [first = null, ...more] = answered;
    if (isWhole && !more.length && (!first || "job" in first)) added(first);
    else setOutcomes((shown) => [...shown, ...answered]);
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
          {Object.entries(JOB_NAMES).map(([name, label]) => (
            <Field key={label} label={label}>
              <input name={name} maxLength={500} />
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

async function addFile(file: File): Promise<Outcome | null> {
  return submit(
    A_LIST.test(file.name) ? "import_jobs" : "add_job_from_file",
    { path: "" },
    await withFile(file, "path"),
  );
}

function submitOnCtrlEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
