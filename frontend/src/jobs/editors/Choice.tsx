import { useRef, useState } from "react";
import { useUnsaved } from "../../api/unsaved";
import { Options } from "../../ui/Form";
import { inWords } from "../../ui/words";

interface Props {
  label: string;
  value: string;
  of: string[];
  save: (value: string) => void;
  name?: (value: string) => string;
  className?: string;
}

/** A change that follows a key so soon was made by that key, in the closed list. */
const KEY_MILLISECONDS = 100;

/**
 * Keys step through a closed list one value at a time, and a job must not pass through Offer on its way to Rejected.
 * So what they reach is saved only on Enter or on leaving.
 */
export function Choice({ label, value, of, save, name = inWords, className = "value" }: Props) {
  const [reached, reach] = useState<string | null>(null);
  const steppedAt = useRef(-Infinity);

  function choose(chosen: string | null) {
    reach(null);
    if (chosen !== null && chosen !== value) save(chosen);
  }
  useUnsaved(reached !== null, () => choose(reached));

  return (
    <select
      className={className}
      aria-label={label}
      value={reached ?? value}
      onChange={({ target, timeStamp }) =>
        (timeStamp - steppedAt.current < KEY_MILLISECONDS ? reach : choose)(target.value)
      }
      onBlur={() => choose(reached)}
      onKeyDown={(event) => {
        const ends = event.key === "Enter" || event.key === "Escape";
        steppedAt.current = ends ? -Infinity : performance.now();
        if (!ends || reached === null) return;
        event.preventDefault();
        choose(event.key === "Enter" ? reached : null);
      }}
    >
      <Options of={[...new Set([...of, value])]} name={(one) => name(one) || "–"} />
    </select>
  );
}
