import { hashKey, keepPreviousData, QueryCache, QueryClient, useQuery, type Query } from "@tanstack/react-query";
import { call, type Name, type RequestOf } from "./client";
import { coalesced } from "./store";

/** The library forgets an error while it reads again, and a page that follows the error would flicker. */
const lastErrors = new Map<string, Error>();

export const queries = new QueryClient({
  queryCache: new QueryCache({
    onError: (error, query) => void lastErrors.set(query.queryHash, error),
    onSuccess: (_, query) => void lastErrors.delete(query.queryHash),
  }),
  defaultOptions: { queries: { staleTime: Infinity, retry: false, networkMode: "always", gcTime: 600_000 } },
});

/** An operation's reply, kept current by the server's events. */
export function useRead<N extends Name>(name: N, request: RequestOf<N>, options: { when?: boolean; keep?: true } = {}) {
  const read = useQuery({
    queryKey: [name, request],
    queryFn: () => call(name, request),
    enabled: options.when ?? true,
    placeholderData: options.keep && keepPreviousData,
  });
  const { data, isFetching, refetch } = read;
  const error = read.error ?? ((isFetching && lastErrors.get(hashKey([name, request]))) || null);
  return { data, error, isFetching, isPending: !data && !error, refetch };
}

const refreshers = new WeakMap<Query, () => Promise<void>>();

/** A read that is under way may have begun before the change, so another follows it. */
export async function readAgain(wanted: (name: Name, request: { tracker_path?: string }) => boolean): Promise<void> {
  const found = queries.getQueryCache().findAll({
    predicate: ({ queryKey }) => wanted(queryKey[0] as Name, queryKey[1] as object),
  });
  await Promise.all(found.map((query) => refresherOf(query)()));
}

function refresherOf(query: Query): () => Promise<void> {
  const refresh =
    refreshers.get(query) ??
    coalesced(async () => {
      if (query.state.fetchStatus === "fetching") await query.promise?.catch(() => undefined);
      await queries.invalidateQueries({ queryKey: query.queryKey, exact: true });
    });
  refreshers.set(query, refresh);
  return refresh;
}
