import { useCallback } from "react";
import type { ReplyOf } from "../api/client";
import type { Edit } from "../api/outbox";
import { useRead } from "../api/queries";
import { useEdited } from "../api/useEdited";
import { isOf, profileWith } from "./edits";

/** Null or undefined is the default profile. */
export type ProfileId = string | null | undefined;

/** `exists` is undefined until it is known. A profile that is only damaged exists. */
export function useProfile(profileId?: ProfileId) {
  const { data, error } = useEdited("get_profile", { profile_id: profileId ?? undefined }, profileWith);
  const exists = data ? true : error ? !("code" in error && error.code === "FILE_NOT_FOUND") : undefined;
  return { data, error, exists };
}

/** A further reply about a profile, with the edits to that profile laid over it. */
export function useOfProfile<N extends "get_preferences" | "get_cv_reading">(
  name: N,
  request: { profile_id: ProfileId; include_pictures?: true },
  withEdit: (reply: ReplyOf<N>, edit: Edit) => ReplyOf<N>,
) {
  const profile_id = request.profile_id ?? undefined;
  const withOwn = useCallback(
    (reply: ReplyOf<N>, edit: Edit) => (isOf(profile_id, edit) ? withEdit(reply, edit) : reply),
    [profile_id, withEdit],
  );
  return useEdited(name, { ...request, profile_id }, withOwn);
}

export const DEFAULT_PROFILE = "default";

/** The workspace's profiles, and how a choice among them names each. */
export function useProfiles() {
  const profiles = useRead("list_profiles", { limit: 100 }).data?.profiles ?? [];
  const nameOf = (id: string) =>
    `${profiles.find((one) => one.profile_id === id)?.name ?? "No one yet"} (${id === DEFAULT_PROFILE ? "main" : id})`;
  return { ids: profiles.map((one) => one.profile_id), nameOf };
}
