import { call } from "../../api/client";
import { download } from "../../api/files";
import type { JobState, Table } from "../../api/operations";
import { useAction } from "../../api/useAction";
import { Menu } from "../../ui/Menu";
import { counted } from "../../ui/words";
import type { Grouped } from "../arranging/filtering";
import type { Column } from "../columns";
import type { Job } from "../model";
import { MOST_STATES } from "../useStates";
import type { View } from "../views/changes";
import { sheetOf } from "./sheet";

const FORMATS = { Excel: "xlsx", CSV: "csv" };

async function statesOf(jobs: Job[]): Promise<Record<string, JobState>> {
  const states = {};
  for (let at = 0; at < jobs.length; at += MOST_STATES) {
    const tracker_paths = jobs.slice(at, at + MOST_STATES).map((job) => job.tracker_path);
    Object.assign(states, (await call("get_job_states", { tracker_paths })).states);
  }
  return states;
}

async function save(path: string, table?: Table) {
  download(path, (await call("export_jobs", { path, inline: true, table })).content_base64 ?? "");
}

export function ExportMenu({ view, groups, columns }: { view: View; groups: Grouped[]; columns: Column[] }) {
  const { busy, run } = useAction();
  const jobs = groups.flatMap((group) => group.jobs);

  async function saveShown(path: string) {
    const states = columns.some(({ id }) => id === "progress") ? await statesOf(jobs) : {};
    await save(path, sheetOf(groups, columns, states, view.layout === "table" && view.groups.length > 0));
  }

  return (
    <Menu label="Export" face={busy ? "Exporting…" : undefined}>
      <small className="menu-heading">The {counted(jobs.length, "job")} as shown</small>
      {Object.entries(FORMATS).map(([name, suffix]) => (
        <button key={name} onClick={() => run(() => saveShown(`jobs.${suffix}`))}>
          {name}
        </button>
      ))}
      <small className="menu-heading">Every job, with its description and notes</small>
      {Object.entries(FORMATS).map(([name, suffix]) => (
        <button key={name} onClick={() => run(() => save(`all-jobs.${suffix}`))}>
          Everything as {name}
        </button>
      ))}
    </Menu>
  );
}
