import type { ReplyOf } from "../api/client";
import { titleOf } from "../jobs/model";
import { go } from "../ui/route";
import { notify } from "../ui/toasts";

/** A job whose employer or title is only a guess opens at once, because its page asks. */
export function announce({ job, status, warnings }: ReplyOf<"add_job">): void {
  const open = () => go("job", { path: job.tracker_path });
  if (job.company_guess || job.position_guess) return open();
  const said = status === "created_job" ? `Added ${titleOf(job)}.` : `You have this job already: ${titleOf(job)}.`;
  notify(said, { action: { label: "Open", act: open } });
  for (const warning of warnings) notify(warning);
}
