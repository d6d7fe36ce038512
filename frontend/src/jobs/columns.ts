import { useMemo } from "react";
import type { Column as OwnColumn, Criterion } from "../api/operations";
import { send } from "../api/outbox";
import { useBoard } from "../settings/useBoard";
import type { Value } from "./model";
import type { View } from "./views/changes";
import { useViews } from "./views/useViews";

export interface Column extends Omit<OwnColumn, "type"> {
  id: string;
  type: OwnColumn["type"] | "pay";
  width: number;
  /** The key under which the tracker knows who set it. */
  origin?: string;
  /** Its values are the person's own fields or evaluations, even where one of ours has its name. */
  isOwn?: boolean;
  save?: (tracker_path: string, value: Value) => void;
}

function ours(id: string, label: string, width: number, more: Partial<Column> = {}): Column {
  const save = (tracker_path: string, value: Value) => void send("set_job_fields", { tracker_path, [id]: value ?? "" });
  return { id, label, width, type: "text", choices: [], currency: null, origin: id, save, ...more };
}

export const setStatus = (tracker_path: string, status: Value) =>
  void send("update_tracker_status", { tracker_path, target_status: String(status) });

const choice = (choices: string): Partial<Column> => ({ type: "choice", choices: choices.split(" ") });
const WORKED_OUT = { save: undefined, origin: undefined };

/** The widths of the usual ones add up to what a window of 1280 px has room for. */
const builtIn = (statuses: string[], industries: string[]): Column[] => [
  ours("position", "Position", 215),
  ours("company", "Company", 140),
  ours("status", "Status", 145, { type: "choice", choices: statuses, save: setStatus }),
  ours("score", "Score", 135, { type: "number", ...WORKED_OUT }),
  ours("match", "Match", 135, { type: "number", ...WORKED_OUT }),
  ours("progress", "Progress", 145, WORKED_OUT),
  ours("location", "Location", 145),
  ours("remote", "Remote", 100, choice("remote hybrid onsite")),
  ours("salary", "Pay", 160, { type: "pay" }),
  ours("next_action", "Next step", 170),
  ours("next_action_date", "Due", 125, { type: "date" }),
  ours("application_date", "Applied", 125, { type: "date" }),
  ours("closes", "Closes", 125, { type: "date" }),
  ours("added", "Added", 125, { type: "date", ...WORKED_OUT }),
  ours("seniority", "Seniority", 110, choice("intern junior mid senior lead director executive")),
  ours(
    "employment_type",
    "Employment",
    130,
    choice("full_time part_time contract temporary internship apprenticeship"),
  ),
  ours("industry", "Industry", 140, industries.length ? { type: "choice", choices: industries } : {}),
  ours("url", "Link", 220, { origin: "reference_link" }),
  ofAField("hiring_manager", { label: "Letter to" }),
  ofAField("company_address", { label: "Their address" }),
];

function ofAField(id: string, column: Partial<OwnColumn> & { label: string }): Column {
  const save = (tracker_path: string, value: Value) =>
    void send("set_job_fields", { tracker_path, custom: { [id]: value } });
  return ours(id, column.label, 140, { ...column, save, isOwn: true });
}

export function ofACriterion(id: string, criterion: Criterion): Column {
  const save = (tracker_path: string, value: Value) =>
    void send("evaluate_job", { tracker_path, evaluations: [{ criterion: id, value }] });
  const [type, choices] = [criterion.type ?? "boolean", Object.keys(criterion.choices ?? {})];
  return ours(id, criterion.label ?? id, 130, { type, choices, origin: `evaluations.${id}`, save, isOwn: true });
}

export const BUILT_IN_CRITERIA = ["match", "no_blockers", "pay", "remote", "commute"];

/** Ours, the person's own, and one for each criterion of theirs. */
export function useColumns(): Column[] {
  const [board, own] = [useBoard().data, useViews().views.columns];
  return useMemo(() => {
    const all = [
      ...builtIn(board?.statuses.map((status) => status.name) ?? [], board?.industries ?? []),
      ...Object.entries(own).map(([id, column]) => ofAField(id, column)),
      ...Object.entries(board?.criteria ?? {})
        .filter(([id]) => !BUILT_IN_CRITERIA.includes(id))
        .map(([id, criterion]) => ofACriterion(id, criterion)),
    ];
    return all.filter((column, at) => all.findIndex(({ id }) => id === column.id) === at);
  }, [board, own]);
}

const ON_A_CARD = ["status", "position", "company", "location", "score", "next_action_date"];

export const shownIn = (view: View, columns: Column[]) =>
  view.layout === "kanban"
    ? ON_A_CARD.flatMap((id) => columns.find((column) => column.id === id) ?? [])
    : columns.filter(({ id }) => id === "position" || !view.hidden.includes(id));
