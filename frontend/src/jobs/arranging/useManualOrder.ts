import { useMemo } from "react";
import { outbox, send, unsent } from "../../api/outbox";
import { useStore } from "../../api/store";
import type { Job } from "../model";
import { inManualOrder, moveTo, orderWith } from "./ordering";

export type Place = (job: Job, others: Job[], index: number) => void;

/** The jobs in the manual order, with the moves that are on their way, and how to move one. */
export function useManualOrder(jobs: Job[], order: string[]) {
  const [edits, waiting] = [useStore(outbox), useStore(unsent)];
  const ordered = useMemo(() => {
    const since = edits.findLastIndex((edit) => edit.name === "set_view" && edit.request.order);
    const moves = edits
      .slice(since + 1)
      .flatMap((edit) =>
        edit.name === "set_view" && edit.request.move ? { id: edit.id, move: edit.request.move } : [],
      );
    // Edits go out one at a time, so only the first unanswered one can have reached the server.
    const held = new Set(waiting.slice(1).map(({ id }) => id));
    const sent = moves.filter(({ id }) => !held.has(id)).length;
    return inManualOrder(
      jobs,
      orderWith(
        jobs,
        order,
        moves.map(({ move }) => move),
        sent,
      ),
    );
  }, [jobs, order, edits, waiting]);

  const place: Place = (job, others, index) => {
    const move = moveTo(ordered, job, others, index);
    if (move) void send("set_view", { move });
  };
  return { ordered, place };
}
