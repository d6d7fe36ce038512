import { useRef } from "react";

/** For a card whose buttons have keys. */
export function useKeyedCard() {
  const card = useRef<HTMLElement>(null);

  /** The button that was pressed may go, and the keys must still work. */
  const keepFocus = () => card.current?.focus({ preventScroll: true });
  function act(work: () => void) {
    keepFocus();
    work();
  }

  return { card, keepFocus, act };
}
