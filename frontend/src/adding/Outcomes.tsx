import type { ReplyOf } from "../api/client";
import { titleOf } from "../jobs/model";
import { Finding, Notice, Warnings } from "../ui/Notice";
import { hrefOf } from "../ui/route";
import { counted, inWords } from "../ui/words";

export type Outcome = ReplyOf<"add_job"> | ReplyOf<"import_jobs">;

/** What came of several links or files, or of a list. */
export function Outcomes({ of }: { of: Outcome[] }) {
  return of.map((one, at) => ("job" in one ? <Added key={at} {...one} /> : <Imported key={at} {...one} />));
}

function Added({ job, status, warnings }: ReplyOf<"add_job">) {
  return (
    <>
      <Notice tone="good">
        {status === "created_job" ? "Added " : "You have this job already: "}
        <a href={hrefOf("job", { path: job.tracker_path })}>{titleOf(job)}</a>.
      </Notice>
      <Warnings of={warnings} />
    </>
  );
}

/** A row is named as in `links[0]`, or by the path of its file and then `, line 2`. */
function placeOf(row: string): string {
  const index = /^links\[(\d+)\]$/.exec(row)?.[1];
  return index ? `Link ${Number(index) + 1}` : inWords(row.split(", ").at(-1) ?? row);
}

function Imported({ created_count, reused_count, failed_count, results }: ReplyOf<"import_jobs">) {
  return (
    <>
      <Notice tone={failed_count ? "warn" : "good"}>
        Added {counted(created_count, "job")}; {reused_count} known already, {failed_count} failed.
      </Notice>
      {results.map(
        ({ row, problem }) =>
          problem && (
            <Notice key={row} tone="warn">
              {placeOf(row)}: <Finding of={problem} />
            </Notice>
          ),
      )}
    </>
  );
}
