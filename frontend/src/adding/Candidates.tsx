import { useState } from "react";
import { connection } from "../api/events";
import type { Candidate } from "../api/operations";
import { submit } from "../api/outbox";
import { useAction } from "../api/useAction";
import { Pill } from "../ui/Notice";
import { webAddress } from "../ui/words";
import { announce } from "./announce";

const REASONS: Record<string, string> = {
  tracked: "that you track",
  seen: "seen before",
  limit: "for the next look",
  search: "by your search",
  role: "for other roles",
  remote: "by your wish for remote work",
  place: "in other places",
  pay: "below your pay floor",
  language: "in other languages",
};

interface Props {
  jobs: (Candidate & { score?: number | null })[];
  leftOut: Record<string, number>;
  operation: "import_arbeitnow_job" | "import_board_job";
}

/** What a scan found, each with a button that adds it. */
export function Candidates({ jobs, leftOut, operation }: Props) {
  const [taken, setTaken] = useState<string[]>([]);
  const { busy, run } = useAction({ alone: true });
  const counts = Object.entries(leftOut).map(([reason, count]) => `${count} ${REASONS[reason] ?? "for other reasons"}`);

  async function take({ candidate_token, url, position: title }: Candidate) {
    const byItsLink = () => submit("add_job_from_link", { url }, { title }); // A token lasts a quarter of an hour.
    const reply = await (connection.get() === "live"
      ? submit(operation, { candidate_token }, { title }).catch(byItsLink)
      : byItsLink());
    if (reply) announce(reply);
    setTaken((earlier) => [...earlier, url]);
  }

  return (
    <>
      <ul className="plain ruled">
        {jobs.map((job) => (
          <li key={job.url} className="row">
            {typeof job.score === "number" && <Pill title="Your score">{job.score}</Pill>}
            <span className="grow">
              <a href={webAddress(job.url) ?? undefined} target="_blank" rel="noreferrer">
                {job.position}
              </a>{" "}
              <span className="muted">{[job.company, job.location].filter(Boolean).join(" · ")}</span>
            </span>
            <button
              aria-label={`Add ${job.position}`}
              disabled={busy || job.is_known || taken.includes(job.url)}
              onClick={() => run(() => take(job))}
            >
              Add
            </button>
          </li>
        ))}
      </ul>
      {counts.length > 0 && <small>Left out: {counts.join(", ")}.</small>}
    </>
  );
}
