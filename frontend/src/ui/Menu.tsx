import { useId, useRef, useState, type ReactNode, type ToggleEvent } from "react";
import { Icon } from "./Icon";

interface Props {
  label: string;
  face?: ReactNode;
  quiet?: boolean;
  /** It holds controls, and a click inside does not close it. */
  stays?: boolean;
  children: ReactNode;
}

export function Menu({ label, face, quiet, stays, children }: Props) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);

  function place(event: ToggleEvent<HTMLDivElement>) {
    const from = button.current?.getBoundingClientRect();
    setOpen(event.newState === "open");
    if (!from) return;
    const [isLow, isRight] = [from.bottom > innerHeight * 0.6, from.left > innerWidth / 2];
    Object.assign(event.currentTarget.style, {
      top: isLow ? "auto" : `${from.bottom + 4}px`,
      bottom: isLow ? `${innerHeight - from.top + 4}px` : "auto",
      left: isRight ? "auto" : `${Math.max(8, Math.min(from.left, innerWidth - 330))}px`,
      right: isRight ? `${Math.max(8, Math.min(innerWidth - from.right, innerWidth - 330))}px` : "auto",
    });
  }

  return (
    <>
      <button ref={button} type="button" className={quiet ? "quiet" : undefined} popoverTarget={id} aria-label={label}>
        {face ?? (
          <>
            {label} <Icon name="down" />
          </>
        )}
      </button>
      <div
        id={id}
        popover="auto"
        className={stays ? "popover stack" : "popover menu"}
        onBeforeToggle={place}
        onClick={(event) => stays || event.currentTarget.hidePopover()}
      >
        {isOpen && children}
      </div>
    </>
  );
}
