import { useEdited } from "../../api/useEdited";
import { viewsWith, type View, type Views } from "./changes";

export const PLAIN: View = {
  name: "All jobs",
  layout: "table",
  search: "",
  filters: [],
  groups: [],
  sort: null,
  descending: false,
  hidden: [],
  widths: {},
};

/** The table works with these while the saved ones cannot be read. */
const NO_VIEWS: Views = {
  views: { all: PLAIN },
  built_in: ["all"],
  as_shipped: { all: PLAIN },
  active_view: "all",
  columns: {},
  order: [],
  usually_hidden: [],
  reserved_fields: [],
};

/** The saved views and the person's own columns, with the edits that are on their way. */
export function useViews() {
  const { data, error, isPending } = useEdited("list_views", {}, viewsWith);
  return { views: data ?? NO_VIEWS, error, isPending };
}
