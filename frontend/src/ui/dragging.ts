import { useEffect, useState } from "react";

/** A dragged element that is removed sends no `dragend`, but the pointer moves only once the drag is over. */
const ENDS = ["drop", "dragend", "pointermove"];

/** The value as it was when the drag began, so that another's change does not pull the page from under it. */
export function useStillWhileDragging<T>(value: T): T {
  const [held, hold] = useState<{ value: T } | null>(null);
  useEffect(() => {
    const listening = new AbortController();
    document.addEventListener("dragstart", () => hold({ value }), { signal: listening.signal });
    for (const end of ENDS) document.addEventListener(end, () => hold(null), { signal: listening.signal });
    return () => listening.abort();
  }, [value]);
  return held ? held.value : value;
}
