import type { JobState } from "../api/operations";
import { Grip } from "../ui/Grip";
import { InPlace } from "../ui/InPlace";
import { hrefOf } from "../ui/route";
import { Progress, ScoreMark, tintOf, ValueEditor } from "./Cell";
import type { Column } from "./columns";
import { PayEditor } from "./editors/PayEditor";
import { titleOf, type Job } from "./model";
import { valueOf } from "./values";

interface Props {
  job: Job;
  columns: Column[];
  state: JobState | undefined;
  /** Absent where the order cannot be changed. */
  drag?: (job: Job | null) => void;
  step: (by: number) => void;
}

const toneOf = ({ status, sent, terminal }: Job) =>
  terminal || status === "New" ? "neutral" : !sent ? "warn" : status === "Applied" ? "info" : "good";

export function TableRow({ job, columns, state, drag, step }: Props) {
  const path = job.tracker_path;

  function contentOf(column: Column) {
    if (column.id === "score") return <ScoreMark {...job} />;
    if (column.id === "match") return <ScoreMark {...job} score={job.match} knockouts={[]} />;
    if (column.id === "progress") return <Progress job={job} state={state} />;
    if (column.type === "pay")
      return <PayEditor isBrief path={path} pay={job.pay} words={job.salary} isEstimate={job.pay_is_estimate} />;
    if (column.id === "next_action_date" && job.terminal) return null;
    if (column.id === "status")
      return (
        <span className={`status ${toneOf(job)}`}>
          <ValueEditor column={column} path={path} value={job.status} />
        </span>
      );
    if (column.id !== "position") return <ValueEditor column={column} path={path} value={valueOf(job, column)} />;
    return (
      <>
        {drag && <Grip of={titleOf(job)} lift={(isLifted) => drag(isLifted ? job : null)} step={step} />}
        <InPlace
          pencil
          label="Position"
          value={job.position ?? ""}
          save={(typed) => column.save?.(path, typed)}
          shown={<a href={hrefOf("job", { path })}>{titleOf(job)}</a>}
        />
      </>
    );
  }

  return columns.map((column) => {
    const key = column.id === "salary" && job.pay_is_estimate ? "salary_estimate" : column.origin;
    return (
      <div role="cell" key={column.id} data-column={column.id} {...tintOf(state?.origins[key ?? ""])}>
        {contentOf(column)}
      </div>
    );
  });
}
