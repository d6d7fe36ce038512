import type { Notice } from "../notices/notice";
import { actor, base } from "./identity";
import type { Operations } from "./operations";

export type Name = keyof Operations;
export type RequestOf<N extends Name> = Operations[N]["request"];
export type ReplyOf<N extends Name> = Operations[N]["reply"];

export class Failure extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly retryable: boolean,
    readonly notice?: Notice,
  ) {
    super(message);
  }
}

const UNREACHABLE = "The server cannot be reached. Is tailor still running?";

/** How many calls have not reached the server. */
export let missedCalls = 0;

/** The one way in which the app reads or changes the workspace, but for typing in a shared text. */
export async function call<N extends Name>(name: N, request: RequestOf<N>): Promise<ReplyOf<N>> {
  let reply: { error?: { code: string; message: string; retryable: boolean; notice?: Notice } };
  try {
    const response = await fetch(`${base}/api/${name}`, {
      method: "POST",
      priority: "op_id" in request ? "high" : "low", // A browser has only six connections to a server.
      headers: {
        "Content-Type": "application/json",
        "Tailor-Notices": "coded",
        "Tailor-Actor": encodeURIComponent(actor().toWellFormed()),
      },
      body: JSON.stringify(request, (_, value: unknown) => (typeof value === "string" ? value.toWellFormed() : value)),
    });
    reply = (await response.json()) as typeof reply;
  } catch {
    missedCalls += 1;
    throw new Failure("UNREACHABLE", UNREACHABLE, true);
  }
  if (reply.error) throw new Failure(reply.error.code, reply.error.message, reply.error.retryable, reply.error.notice);
  return reply as ReplyOf<N>;
}

/** It is read afresh, because the link may have been replaced since this page was loaded. */
export async function readViewPath(): Promise<string> {
  const response = await fetch(base, { cache: "no-store" }).catch(() => null);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const path = page.querySelector<HTMLMetaElement>("meta[name=tailor-view]")?.content;
  if (!path) throw new Error("The links cannot be read while the server is out of reach.");
  return path;
}
