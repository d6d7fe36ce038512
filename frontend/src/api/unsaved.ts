import { useEffect, useEffectEvent } from "react";
import { Store } from "./store";

/** How to save each field that holds typing which is not yet an edit. */
export const unsavedFields = new Store<(() => void)[]>([]);

export function saveFields(): void {
  for (const save of unsavedFields.get()) save();
}

/**
 * While a field is unsaved, the page does not say "Saved". `save` is called when the field leaves the page, when the
 * tab is hidden or closed, and before a build.
 */
export function useUnsaved(isUnsaved: boolean, save: () => void): void {
  const saveIfUnsaved = useEffectEvent(() => isUnsaved && save());
  useEffect(() => () => void saveIfUnsaved(), []);
  useEffect(() => {
    if (!isUnsaved) return;
    const entry = () => saveIfUnsaved();
    unsavedFields.update((all) => [...all, entry]);
    return () => unsavedFields.update((all) => all.filter((other) => other !== entry));
  }, [isUnsaved]);
}

export const openDrafts = new Store(0);
export const stuckTexts = new Store(0);

/** Adds one to the count for as long as `counts` holds and the component is on the page. */
export function useCounted(count: Store<number>, counts: boolean): void {
  useEffect(() => {
    if (!counts) return;
    count.update((now) => now + 1);
    return () => count.update((now) => now - 1);
  }, [count, counts]);
}
