import { useRead } from "../api/queries";
import { titleOf } from "../jobs/model";
import { Icon } from "../ui/Icon";
import { hrefOf, useTitle } from "../ui/route";
import { inWords } from "../ui/words";
import { Editor } from "./Editor";
import { hrefOfEditor, type Which } from "./which";

/** One of a job's documents. */
export function EditorPage({ path, values }: { path: string; values: URLSearchParams }) {
  const [format, language] = ["format", "language"].map((name) => values.get(name) ?? undefined);
  const document = values.get("document") ?? "resume";
  const which = { tracker_path: path, document, format, language } as Which;
  const job = useRead("get_job", { tracker_path: path }).data?.job;
  useTitle(inWords(document));
  return (
    <div className="page full wide">
      <header className="row wrap">
        <div className="grow">
          <a className="back" href={hrefOf("job", { path })}>
            <Icon name="back" />{" "}
            {job ? [titleOf(job), job.position && job.company].filter(Boolean).join(" at ") : "The job"}
          </a>
          <h1>{inWords(document)}</h1>
        </div>
        <nav className="tabs" aria-label="Documents">
          {(["resume", "cover_letter", "cv"] as const).map((kind) => (
            <a
              key={kind}
              aria-current={kind === document || undefined}
              href={hrefOfEditor({ ...which, document: kind })}
            >
              {inWords(kind)}
            </a>
          ))}
        </nav>
      </header>
      <Editor which={which} profileId={job?.profile} />
    </div>
  );
}
