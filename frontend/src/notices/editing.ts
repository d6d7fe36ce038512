import { hrefOf } from "../ui/route";
import { counted } from "../ui/words";
import type { Wordings } from "./notice";

/** Of editing, settings and profiles. */
export const EDITING: Wordings = {
  status_not_added: ({ name, exists }: { name: string; exists: boolean }) => ({
    text: exists ? `There is a status “${name}” already.` : `The status that “${name}” was to follow is gone.`,
  }),
  status_in_use: ({ name, count }: { name: string; count: number }) => ({
    text: `“${name}” is the status of ${counted(count, "job")}. Remove it again, and say where they go.`,
    remedies: [{ label: "Open the settings", href: hrefOf("settings") }],
  }),
};
