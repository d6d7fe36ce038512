import { call, Failure, type ReplyOf, type RequestOf } from "../api/client";
import { send } from "../api/outbox";
import { newId } from "../api/store";
import { notify } from "../ui/toasts";

type Adding = "add_job" | "add_job_from_link" | "add_job_from_text" | "watch_employer";

/**
 * For an edit whose answer, or refusal, belongs in its form. While the server is away it waits in the outbox instead,
 * and there is no answer. It keeps its id there, so it lands once even if only the answer was lost.
 */
export async function callOrSend<N extends Adding>(name: N, request: RequestOf<N>): Promise<ReplyOf<N> | null> {
  const id = `${Date.now()}-${newId()}`;
  try {
    return await call(name, { ...request, op_id: id });
  } catch (error) {
    if (!(error instanceof Failure && error.code === "UNREACHABLE")) throw error;
    await send(name, request, id);
    notify("It is kept in this browser, and will be added when the server is back.");
    return null;
  }
}
