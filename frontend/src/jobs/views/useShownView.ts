import { useEffect, useMemo } from "react";
import { rememberedInTab } from "../../api/remembered";
import { useStillWhileDragging } from "../../ui/dragging";
import { hrefOf, replaceAddress, useRoute } from "../../ui/route";
import { asAddress, changesIn } from "./address";
import { changesBetween, spelledOut, withChanges, type View, type Views } from "./changes";
import { PLAIN } from "./useViews";

const LAST_SHOWN = "jobs address";

/** For a link back to the jobs, as this tab last showed them. */
export const jobsHref = () => rememberedInTab(LAST_SHOWN) || hrefOf("jobs");

/** The saved view that the address names, with the changes that the address holds. */
export function useShownView(views: Views, named: string | null) {
  const { page, values } = useRoute();
  const id = useStillWhileDragging(named && Object.hasOwn(views.views, named) ? named : views.active_view);
  const saved = useMemo(() => spelledOut(views.views[id] ?? PLAIN, views), [views, id]);
  const address = hrefOf(page, Object.fromEntries(values));
  useEffect(() => void rememberedInTab(LAST_SHOWN, address), [address]);

  const differences = values.toString();
  const view = useMemo(() => withChanges(saved, changesIn(new URLSearchParams(differences))), [saved, differences]);
  const change = (shown: View) =>
    replaceAddress(hrefOf("jobs", { view: id, ...asAddress(changesBetween(saved, shown)) }));
  return { id, saved, view, change, query: view.search, search: (search: string) => change({ ...view, search }) };
}

export type ShownView = ReturnType<typeof useShownView>;
