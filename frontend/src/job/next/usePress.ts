import { useEffect, useEffectEvent, useState } from "react";
import type { Draft } from "../../editor/useDraft";
import { digestOf } from "./steps";

/**
 * For a button that acts on the page as it is shown. A press while the page is being updated waits for that, and
 * `act` is told whether the page is still the one that the person had before them.
 */
export function usePress({ reply, isCurrent, error }: Draft, act: (isSame: boolean) => void) {
  const [seen, see] = useState<string | null>(null);
  const shown = () => digestOf(reply?.pictures ?? []);
  const isBehind = !isCurrent && !error;
  const carryOut = useEffectEvent(() => {
    see(null);
    act(seen === shown());
  });
  useEffect(() => {
    if (seen !== null && !isBehind) carryOut();
  }, [seen, isBehind]);
  return { press: () => see(shown()), isWaiting: seen !== null };
}
