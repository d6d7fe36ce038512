import { connection } from "../api/events";
import { base } from "../api/identity";
import type { RequestOf } from "../api/client";
import { Store } from "../api/store";
import type { Notice } from "../notices/notice";

export type Address = RequestOf<"get_texts">;
export interface Cursor {
  path: string;
  id: string;
  at: string;
}
export interface Person {
  seat: string;
  kind: "editor" | "viewer" | "agent";
  actor: string;
  page: string;
  cursor: Cursor | null;
}

export type Incoming =
  | { type: "people"; people: Person[]; seat: string }
  | { type: "state"; doc: string; update: string; path: string; generation: string }
  | { type: "update"; doc: string; update: string }
  | { type: "saved"; doc: string; number: number }
  | { type: "problem"; doc: string; notice: Notice | null; is_unwritten: boolean }
  | { type: "notice"; doc: string; notice: Notice }
  | { type: "refused"; doc: string; error: { notice: Notice; retryable: boolean } };

type Outgoing =
  | { type: "here"; actor: string; page: string; cursor: Cursor | null }
  | { type: "open"; doc: string; address: Address }
  | { type: "update"; doc: string; update: string; number: number; generation: string }
  | { type: "close"; doc: string };

export const isOpen = new Store(false);
export const listeners = new Set<(message: Incoming) => void>();

let socket: WebSocket | null = null;
let retry: number | undefined;

export function tell(message: Outgoing): void {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

export function openSocket(): void {
  addEventListener("offline", reconnect);
  addEventListener("online", reconnect);
  connection.subscribe(() => connection.get() === "live" && !socket && reconnect());
  connect();
}

/** Every text is then opened anew, and what is unsaved is sent again. */
export function reconnect(): void {
  if (socket) socket.onclose = socket.onmessage = socket.onopen = null;
  socket?.close();
  socket = null;
  isOpen.set(false);
  clearTimeout(retry);
  if (connection.get() !== "revoked") retry = setTimeout(connect, 500);
}

function connect(): void {
  socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${base}/socket`);
  socket.onopen = () => isOpen.set(true);
  socket.onclose = reconnect;
  socket.onmessage = (event: MessageEvent<string>) => {
    const message = JSON.parse(event.data) as Incoming;
    for (const listener of [...listeners]) listener(message);
  };
}
