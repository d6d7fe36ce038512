import { useEffect, useSyncExternalStore } from "react";

/** The page is in the hash, which no request carries: `#/job?path=trackers/a.md`. */
export function hrefOf(page: string, values: Record<string, string | null | undefined> = {}): string {
  const query = new URLSearchParams(Object.entries(values).filter((pair): pair is [string, string] => !!pair[1]));
  return `#/${page}${query.size ? `?${query}` : ""}`;
}

export const go = (...target: Parameters<typeof hrefOf>) => void (location.hash = hrefOf(...target));

function subscribe(listener: () => void) {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useRoute() {
  const [page = "", query] = useSyncExternalStore(subscribe, () => location.hash)
    .slice(2)
    .split("?");
  return { page: page || "jobs", values: new URLSearchParams(query) };
}

export function useTitle(title: string): void {
  useEffect(() => void (document.title = `${title} · tailor`), [title]);
}

const narrow = matchMedia("(max-width: 720px)");

function subscribeToWidth(listener: () => void) {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

export const useIsNarrow = () => useSyncExternalStore(subscribeToWidth, () => narrow.matches);
