import type { ReplyOf } from "../../api/client";
import type { View as StoredView, ViewChanges } from "../../api/operations";
import type { Edit } from "../../api/outbox";

/** Its hidden columns are spelled out. */
export type View = StoredView & { hidden: string[] };
export type Views = ReplyOf<"list_views">;

export const spelledOut = (view: StoredView, views: Views): View => ({
  ...view,
  hidden: view.hidden ?? views.usually_hidden,
});

export function withChanges(view: View, changes: ViewChanges): View {
  const { show, hide, widths, ...whole } = changes;
  const changed = { ...view, ...whole } as View;
  return {
    ...changed,
    sort: changed.sort || null,
    hidden: [...new Set([...view.hidden, ...(hide ?? [])])].filter((id) => !show?.includes(id)),
    widths: { ...view.widths, ...widths },
  };
}

export function changesBetween(from: View, to: View): ViewChanges {
  const changes: ViewChanges = {};
  for (const key of ["name", "layout", "search", "filters", "groups"] as const)
    if (JSON.stringify(from[key]) !== JSON.stringify(to[key])) Object.assign(changes, { [key]: to[key] });
  if (from.sort !== to.sort || (to.sort && from.descending !== to.descending))
    Object.assign(changes, { sort: to.sort ?? "", descending: to.descending });
  const show = from.hidden.filter((id) => !to.hidden.includes(id));
  const hide = to.hidden.filter((id) => !from.hidden.includes(id));
  const widths = Object.entries(to.widths).filter(([id, width]) => from.widths[id] !== width);
  if (show.length) changes.show = show;
  if (hide.length) changes.hide = hide;
  if (widths.length) changes.widths = Object.fromEntries(widths);
  return changes;
}

/** A move in the manual order needs the jobs too, so it is left to `orderWith`. */
export function viewsWith(views: Views, edit: Edit): Views {
  if (edit.name === "set_column") {
    const { id, column } = edit.request;
    const whole = column && { type: "text" as const, choices: [], currency: null, ...column };
    return { ...views, columns: withEntry(views.columns, id, whole) };
  }
  if (edit.name !== "set_view") return views;
  const { id, view, changes, remove, activate, order } = edit.request;
  const now = { ...views, order: order ?? views.order };
  if (!id) return now;
  const old = views.views[id];
  const edited = old && changes ? withChanges(spelledOut(old, views), changes) : old;
  now.views = withEntry(views.views, id, remove ? views.as_shipped[id] : ((view as StoredView | null) ?? edited));
  const wanted = activate ? id : views.active_view;
  return { ...now, active_view: wanted in now.views ? wanted : (views.built_in[0] ?? "") };
}

function withEntry<T>(entries: Record<string, T>, id: string, value: T | null | undefined): Record<string, T> {
  return value
    ? { ...entries, [id]: value }
    : Object.fromEntries(Object.entries(entries).filter(([key]) => key !== id));
}
