import type { KeyboardEvent, ReactNode } from "react";

/** A key presses the button that shows it. It does so only while the focus is in the card, and in none of its fields. */
export function pressButton(event: KeyboardEvent<HTMLElement>, card: Element | null = event.currentTarget) {
  const isTyping = (event.target as Element).matches("input, textarea, select");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...(card?.querySelectorAll("button") ?? [])];
  const button = buttons.find((one) => one.getAttribute("aria-keyshortcuts") === event.key.toLowerCase());
  if (!button) return;
  event.preventDefault();
  button.click();
}

/** The second click of a double click is ignored, because it would answer the next question unread. */
export function Key({
  name,
  className,
  press,
  children,
}: {
  name?: string;
  className?: string;
  press: () => void;
  children: ReactNode;
}) {
  return (
    <button
      type="button"
      className={className}
      aria-keyshortcuts={name}
      onClick={(event) => event.detail < 2 && press()}
    >
      {name && (
        <kbd className="for-desktop" aria-hidden>
          {name}
        </kbd>
      )}
      {children}
    </button>
  );
}
