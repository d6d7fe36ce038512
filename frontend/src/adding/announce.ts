import type { ReplyOf } from "../api/client";
import { titleOf } from "../jobs/model";
import { go } from "../ui/route";
import { notify } from "../ui/toasts";

/** The workspace's first job opens at once. So does one whose employer or title is a guess, because its page asks. */
export function announce({ job, status, warnings }: ReplyOf<"add_job">, isFirst = false): void {
  const open = () => go("job", { path: job.tracker_path });
  if (job.company_guess || job.position_guess) return open();
  const said = status === "created_job" ? `Added ${titleOf(job)}.` : `You have this job already: ${titleOf(job)}.`;
  if (isFirst) open();
  else notify(said, { action: { label: "Open", act: open } });
  for (const warning of warnings) notify(warning);
}
