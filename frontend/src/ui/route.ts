import { useEffect, useSyncExternalStore } from "react";
import { Store, useStore } from "../api/store";

/** The page is in the hash, which no request carries: `#/job?path=trackers/a.md`. */
export function hrefOf(page: string, values: Record<string, string | null | undefined> = {}): string {
  const query = new URLSearchParams(Object.entries(values).filter((pair): pair is [string, string] => !!pair[1]));
  return `#/${page}${query.size ? `?${query}` : ""}`;
}

export const go = (...target: Parameters<typeof hrefOf>) => void (location.hash = hrefOf(...target));

const hash = new Store(location.hash);
addEventListener("hashchange", () => hash.set(location.hash));

/** Changes the address without a step in the browser's history. */
export function replaceAddress(href: string): void {
  hash.set(href);
  try {
    history.replaceState(null, "", href);
  } catch {
    // Browsers allow only so many in a few seconds. The page follows all the same.
  }
}

export function useRoute() {
  const [page = "", query] = useStore(hash).slice(2).split("?");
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
