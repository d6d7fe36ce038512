import { useEffect, useState } from "react";
import { canEdit } from "../api/identity";
import { changed } from "../api/refreshing";
import { coalesced } from "../api/store";
import { SharedTexts } from "./SharedTexts";
import type { Address } from "./socket";
import { leftUnsaved } from "./unsaved";

/** They stay open for a while after a page is left, so that it can be edited again with no server. */
const opened = new Map<string, SharedTexts>();
const MOST_OPEN = 6;

export function useTexts(address: Address): SharedTexts | null {
  const [found, setFound] = useState<{ key: string; texts: SharedTexts } | null>(null);
  const key = JSON.stringify(address);
  useEffect(() => {
    const texts = opened.get(key) ?? new SharedTexts(JSON.parse(key) as Address);
    opened.delete(key);
    opened.set(key, texts);
    for (const [old, one] of [...opened].slice(0, -MOST_OPEN)) {
      one.close();
      opened.delete(old);
    }
    setFound({ key, texts });
    texts.retry();
    return changed.subscribe(() => texts.retry());
  }, [key]);
  return found?.key === key ? found.texts : null;
}

/** Send what closed tabs typed, in order: a later one may have been typed over an earlier. */
export const resumeTyping = coalesced(async () => {
  for (const left of canEdit ? await leftUnsaved() : []) {
    const texts = new SharedTexts(left.address, left);
    texts.close();
    await texts.ended;
  }
});
