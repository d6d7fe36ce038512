import { useMemo } from "react";
import type { Name, ReplyOf, RequestOf } from "./client";
import { outbox, type Edit } from "./outbox";
import { useRead } from "./queries";
import { useStore } from "./store";

/**
 * An operation's reply with the edits that are on their way laid over it. The reply may show an edit already, so
 * `withEdit` must give the same result when it is applied twice.
 */
export function useEdited<N extends Name>(
  name: N,
  request: RequestOf<N>,
  withEdit: (reply: ReplyOf<N>, edit: Edit) => ReplyOf<N>,
) {
  const [read, edits] = [useRead(name, request), useStore(outbox)];
  const { data } = read;
  return { ...read, data: useMemo(() => data && edits.reduce<ReplyOf<N>>(withEdit, data), [data, edits, withEdit]) };
}
