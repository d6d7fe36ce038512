import { useState, type ReactNode } from "react";
import { call } from "../api/client";
import { upload } from "../api/files";
import { canEdit } from "../api/identity";
import { useRead } from "../api/queries";
import { useAction } from "../api/useAction";
import { build } from "../job/Documents";
import { titleOf, type Job } from "../jobs/model";
import { Dialog } from "../ui/Dialog";
import { Field, FileDrop, Form, listOf, textOf } from "../ui/Form";
import { Icon } from "../ui/Icon";
import { Warnings } from "../ui/Notice";
import { go, hrefOf } from "../ui/route";
import { notify } from "../ui/toasts";
import { counted } from "../ui/words";

/** Undefined until it is known. A profile that is only damaged counts as one. */
export function useHasProfile(): boolean | undefined {
  const { data, error } = useRead("get_profile", {});
  return data ? true : error ? !("code" in error && error.code === "FILE_NOT_FOUND") : undefined;
}

/** A first CV becomes the master resume. A later one is merged with it. */
export function CvDrop({ hasProfile }: { hasProfile: boolean }) {
  const [source, setSource] = useState("");

  async function read(file: File) {
    const isLatex = /\.(tex|zip)$/i.test(file.name);
    setSource(isLatex ? file.name : "");
    if (isLatex) return;
    const { path: cv_path } = await upload(file);
    if (!hasProfile) {
      await call("init_workspace", { cv_path });
      return go("reading");
    }
    const { written, offered, review_required } = await call("build_profile", { cv_path });
    const waiting = `${offered.length} offered, ${counted(review_required.length, "conflict")} to settle`;
    notify(`${file.name} is read: ${counted(written.length, "line")} added, ${waiting}.`);
    document.querySelector("main")?.scrollTo(0, 0);
  }
  return (
    <>
      <FileDrop label="Drop or choose your CV (PDF, Word or LaTeX)" accept=".pdf,.docx,.json,.tex,.zip" take={read} />
      {source && <LatexCommand name={source} />}
    </>
  );
}

/** Whoever has this page's link could else run a program on the computer that serves it. */
function LatexCommand({ name }: { name: string }) {
  const path = `path/to/${name}`;
  const quoted = /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
  return (
    <div className="stack tight" role="status">
      <p>
        A LaTeX resume is a program, so this page does not run it. To bring in your career and your look, run this in a
        terminal, in your job search's folder:
      </p>
      <code>tailor import-latex {quoted}</code>
      <p>This page then shows your career.</p>
    </div>
  );
}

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
    await call("create_profile", { profile: { name, email, experience, skills: listOf(data, "skills") } });
  }

  return (
    <>
      <CvDrop hasProfile={false} />
      <button className="quiet accent start" onClick={() => setTyping(true)}>
        I have no CV at hand
      </button>
      {isTyping && (
        <Dialog title="Begin your profile" close={() => setTyping(false)}>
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
                <input name="start" placeholder="2021-03" />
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

export function Welcome({ job, addJob }: { job: Job | undefined; addJob: () => void }) {
  const hasProfile = useHasProfile();
  const heldBack = useRead("get_profile", {}).data?.held_back.length ?? 0;
  const pdfs = useRead("list_pdfs", {}).data?.pdfs;
  const { busy, error, run } = useAction({ inline: true });
  if (!canEdit) return job ? null : <p className="empty">There are no jobs yet.</p>;
  if (hasProfile === undefined || !pdfs || (job && pdfs.length)) return null;

  async function first(path: string) {
    await build({ tracker_path: path });
    go("editor", { path });
  }

  return (
    <section className="welcome" aria-label="First steps">
      <h2>Three steps to your first tailored PDF</h2>
      <ol className="plain">
        <Step number={1} title="Bring your career" isDone={hasProfile}>
          {hasProfile ? (
            <p>
              It is read. <a href={hrefOf("profile")}>Check your profile</a>, because nothing prints that it does not
              say.
              {heldBack > 0 && ` ${counted(heldBack, "commented-out line")} there will print only if you say so.`}
            </p>
          ) : (
            <FirstProfile />
          )}
        </Step>
        <Step number={2} title="Add a job" isDone={!!job}>
          <p>{job ? `${titleOf(job)} is added.` : "Paste a posting's link or its text."}</p>
          {!job && (
            <button className={`start ${hasProfile ? "primary" : ""}`} onClick={addJob}>
              Add your first job
            </button>
          )}
        </Step>
        <Step number={3} title="Build its resume" isDone={false}>
          <p>One page, chosen from your career for what this job asks.</p>
          <button
            className="primary start"
            disabled={!job || !hasProfile || busy}
            aria-busy={busy}
            onClick={() => job && run(() => first(job.tracker_path))}
          >
            Build the PDF
          </button>
          <Warnings of={[error]} tone="bad" />
        </Step>
      </ol>
    </section>
  );
}

function Step({
  number,
  title,
  isDone,
  children,
}: {
  number: number;
  title: string;
  isDone: boolean;
  children: ReactNode;
}) {
  return (
    <li className="card">
      <h3 className="row">
        <span className={`step ${isDone ? "good" : "info"}`}>{isDone ? <Icon name="check" /> : number}</span> {title}
      </h3>
      {children}
    </li>
  );
}
