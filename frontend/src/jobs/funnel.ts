import type { Status } from "../api/operations";
import type { Job } from "./model";

const STAGES = ["Applied", "Interview", "Offer"];

/**
 * How many jobs have reached each stage, whatever became of them. A later status implies the stages before it, but
 * one that is placed after the ends implies none.
 */
export function funnelOf(jobs: Pick<Job, "reached" | "sent">[], statuses: Status[]): [string, number][] {
  const names = statuses.map(({ name }) => name);
  const onTheWay = statuses.slice(0, names.indexOf("Rejected")).filter(({ terminal }) => !terminal);
  const countOf = (stage: string) => {
    const from = onTheWay.filter(({ name }) => names.indexOf(name) >= names.indexOf(stage)).map(({ name }) => name);
    return jobs.filter((job) => (stage === "Applied" && job.sent) || job.reached.some((one) => from.includes(one)))
      .length;
  };
  return [["Tracked", jobs.length], ...STAGES.map((stage): [string, number] => [stage, countOf(stage)])];
}

/** What a job has reached once it has moved. A move back takes back the later statuses, and any move takes back an end. */
export function reachedAfter(reached: string[], target: string, statuses: Status[]): string[] {
  const place = statuses.findIndex(({ name }) => name === target);
  const stands = (status: Status, at: number) => !status.terminal && (statuses[place]?.terminal || at < place);
  return statuses
    .filter((status, at) => at === place || (reached.includes(status.name) && stands(status, at)))
    .map(({ name }) => name);
}
