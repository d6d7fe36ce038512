import type { Facts } from "../api/operations";
import { readable } from "../editor/tree";
import { inWords } from "../ui/words";

/** A fact's path in words, with its entry named as the career writes it. */
export function conflictTitle(field: string, facts: Facts | null | undefined): string {
  const [kind = "", id, name] = field.split(".");
  if (!name) return inWords(kind);
  const has = (entry: { id?: string | null }) => entry.id === id;
  const [role, degree, project] = [
    facts?.experience?.find(has),
    facts?.education?.find(has),
    facts?.projects?.find(has),
  ];
  const names = {
    experience: [role?.title, role?.organization],
    education: [degree?.degree, degree?.institution],
    projects: [project?.name],
  }[kind];
  const entry = readable(names?.filter(Boolean).join(", ") ?? "");
  return [inWords(kind), entry, inWords(name)].filter(Boolean).join(" › ");
}
