import { Icon } from "./Icon";

interface Props {
  of: string;
  lift: (isLifted: boolean) => void;
  step: (by: number) => void;
}

/** The handle of something in a list: drag it, or press the arrow keys on it. */
export function Grip({ of, lift, step }: Props) {
  return (
    <span
      role="button"
      tabIndex={0}
      draggable
      className="grip on-hover"
      aria-label={`Move ${of}`}
      title="Drag, or press the up and down keys"
      onDragStart={(event) => {
        event.stopPropagation();
        event.dataTransfer.setData("application/x-tailor", of);
        event.dataTransfer.setDragImage(event.currentTarget.parentElement ?? event.currentTarget, 12, 12);
        lift(true);
      }}
      onDragEnd={() => lift(false)}
      onKeyDown={(event) => {
        const [by, handle] = [{ ArrowUp: -1, ArrowDown: 1 }[event.key], event.currentTarget];
        if (!by) return;
        event.preventDefault();
        step(by);
        setTimeout(() => handle.focus());
      }}
    >
      <Icon name="grip" />
    </span>
  );
}
