import { useEffect, useState } from "react";
import { useRead } from "../api/queries";

/** For one call. */
export const MOST_STATES = 200;

/** Of the jobs in sight, once scrolling has come to rest. */
export function useStates(paths: string[]) {
  const settled = useSettled(JSON.stringify(paths.slice(0, MOST_STATES).sort()), 120);
  const tracker_paths = JSON.parse(settled) as string[];
  return useRead("get_job_states", { tracker_paths }, { when: tracker_paths.length > 0, keep: true }).data?.states;
}

export function useSettled(value: string, milliseconds: number): string {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(setSettled, milliseconds, value);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
