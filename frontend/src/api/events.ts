import { base } from "./identity";
import { readAgain } from "./queries";
import { refresh, refreshAfterTyping } from "./refreshing";
import { Store } from "./store";

export const connection = new Store<"connecting" | "live" | "lost" | "revoked">("connecting");

interface Told {
  operation?: string;
  actor_class?: string;
  paths?: string[] | null;
  unreported?: string[] | null;
}

let source: EventSource | null = null;
let last = "";
let retry: number | undefined;

/** A hidden tab lets go of its stream, for a browser allows only six connections to one server. */
export function followEvents(): void {
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => void lose());
  connect();
}

function disconnect(): void {
  clearTimeout(retry);
  source?.close();
}

function connect(): void {
  disconnect();
  if (document.hidden) return;
  const stream = (source = new EventSource(`${base}/events?since=${last}`));
  const on = (kind: string, act: (data: Told) => unknown) =>
    stream.addEventListener(kind, (event: MessageEvent<string>) => {
      last = event.lastEventId || last;
      act(JSON.parse(event.data) as object);
    });
  on("hello", () => {
    connection.set("live");
    void refresh(null); // The journal does not hold every edit by hand.
  });
  on("reset", () => refresh(null));
  on("change", ({ operation, actor_class, paths }) =>
    operation === "edit_text" && actor_class === "human" && paths ? refreshAfterTyping(paths) : refresh(paths ?? null),
  );
  on("files", ({ unreported }) => unreported?.length !== 0 && refresh(unreported ?? null));
  on("requests", () => readAgain((name) => ["get_job_states", "get_model_requests", "list_providers"].includes(name)));
  stream.onerror = () => void lose();
}

async function lose(): Promise<void> {
  disconnect();
  const page = await fetch(base, { method: "HEAD" }).catch(() => null);
  connection.set(page?.status === 404 ? "revoked" : "lost");
  clearTimeout(retry);
  if (page?.status !== 404) retry = setTimeout(connect, 700);
}
