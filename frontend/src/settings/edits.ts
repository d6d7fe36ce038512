import type { ReplyOf, RequestOf } from "../api/client";
import type { Criterion } from "../api/operations";
import type { ProviderState } from "../api/operations";
import type { Edit } from "../api/outbox";

export type Board = ReplyOf<"get_board">;
type Look = ReplyOf<"get_look">;

export const BUILT_IN_CRITERIA = ["match", "no_blockers", "pay", "remote", "commute"];

const withoutNulls = <T extends object>(values: T) =>
  Object.fromEntries(Object.entries(values).filter(([, value]) => value !== null && value !== undefined)) as {
    [K in keyof T]?: NonNullable<T[K]>;
  };

export function boardWith(board: Board, edit: Edit): Board {
  if (edit.name === "set_score_criterion") return withCriterion(board, edit.request);
  if (edit.name !== "set_board") return board;
  const { add_status, remove_status, add_industries, remove_industries, follow_up_days } = edit.request;
  const industries = new Set([...board.industries, ...(add_industries ?? [])]);
  const next = {
    ...board,
    statuses: board.statuses.filter(({ name }) => name !== remove_status),
    own_statuses: board.own_statuses.filter(({ name }) => name !== remove_status),
    industries: [...industries].filter((one) => !remove_industries?.includes(one)),
    follow_up_days: follow_up_days ?? board.follow_up_days,
  };
  if (add_status && !next.statuses.some(({ name }) => name === add_status.name)) {
    const status = { after: null, sent: false, terminal: false, ...withoutNulls(add_status), name: add_status.name };
    const index = next.statuses.findIndex(({ name }) => name === status.after) + 1 || next.statuses.length;
    next.statuses.splice(index, 0, { ...status, known: true });
    next.own_statuses.push(status);
  }
  return next;
}

function withCriterion(board: Board, { id, remove, clear, ...values }: RequestOf<"set_score_criterion">): Board {
  const [criteria, own_values] = [{ ...board.criteria }, { ...board.own_values }];
  if (remove) {
    delete own_values[id];
    if (!BUILT_IN_CRITERIA.includes(id)) delete criteria[id];
  } else {
    const changes = { ...Object.fromEntries(clear?.map((name) => [name, null]) ?? []), ...withoutNulls(values) };
    criteria[id] = { ...criteria[id], ...changes } as Criterion;
    own_values[id] = { ...own_values[id], ...changes } as Criterion;
  }
  return { ...board, criteria, own_values };
}

export function lookWith(look: Look, { name, request }: Edit): Look {
  if (name !== "set_look") return look;
  const { design, theme, max_pages } = request;
  return { ...look, ...withoutNulls({ theme, max_pages }), design: withoutNulls({ ...look.design, ...design }) };
}

export const NEW_PROVIDER: ProviderState = { name: "", kind: "openai", model: "", address: "", timeout: 0, keys: [] };

export function providersWith(listed: ReplyOf<"list_providers">, edit: Edit): ReplyOf<"list_providers"> {
  if (edit.name !== "set_provider") return listed;
  const { name, kind, model, position, remove } = edit.request;
  const at = listed.providers.findIndex((one) => one.name === name);
  const [old = NEW_PROVIDER, others] = [listed.providers[at], listed.providers.filter((one) => one.name !== name)];
  if (remove) return { ...listed, providers: others };
  const changed = { ...old, name, kind: kind ?? old.kind, model: model ?? old.model };
  return { ...listed, providers: others.toSpliced(position ?? (at < 0 ? others.length : at), 0, changed) };
}
