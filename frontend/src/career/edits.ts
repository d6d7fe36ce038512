import type { ReplyOf } from "../api/client";
import type { Edit } from "../api/outbox";

type Profile = ReplyOf<"get_profile">;
type Preferences = ReplyOf<"get_preferences">;
type Reading = ReplyOf<"get_cv_reading">;

export const isOf = (profileId: string | null | undefined, { request }: Edit) =>
  (("profile_id" in request && request.profile_id) || "default") === (profileId || "default");

export function profileWith(read: Profile, edit: Edit): Profile {
  if (!isOf(read.profile_id, edit)) return read;
  if (edit.name === "build_profile") {
    const answered = [...(edit.request.accept ?? []), ...(edit.request.decline ?? [])];
    const isOpen = ({ id }: { id: string }) => !answered.includes(id);
    return { ...read, offered: read.offered.filter(isOpen), held_back: read.held_back.filter(isOpen) };
  }
  if (edit.name !== "apply_overrides") return read;
  const values = edit.request.values ?? {};
  const isSettled = (field: string) => field in values || separating(field) in values;
  return {
    ...read,
    profile: read.profile && { ...read.profile, ...values },
    review_required: read.review_required.filter(({ field }) => !isSettled(field)),
  };
}

/** The fact which says that the entry with this field is two entries. */
export const separating = (field: string) => field.replace(/[^.]+$/, "separate");

export function preferencesWith(read: Preferences, edit: Edit): Preferences {
  if (edit.name !== "set_preferences") return read;
  const { pay_floor: pay, ...changes } = edit.request.changes ?? {};
  const merged = { currency: null, period: "year", ...read.preferences.pay_floor, ...(pay as object) } as const;
  const pay_floor = typeof merged.amount === "number" ? { ...merged, amount: merged.amount } : null;
  return { ...read, preferences: { ...read.preferences, ...changes, pay_floor } };
}

export function readingWith(read: Reading, edit: Edit): Reading {
  const given = edit.name === "apply_overrides" ? (edit.request.values ?? {}) : {};
  const parts = read.parts.map((part) => {
    const values = Object.entries(part.values).map(([path, value]) => [path, given[path] ?? value]);
    return { ...part, values: Object.fromEntries(values) as typeof part.values };
  });
  return { ...read, parts };
}
