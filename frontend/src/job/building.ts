import { call } from "../api/client";
import { download } from "../api/files";
import { canEdit } from "../api/identity";
import { undoing } from "../api/outbox";
import { refresh } from "../api/refreshing";
import { stuckTexts } from "../api/unsaved";
import { GENERATING, type Which } from "../editor/which";
import { notify } from "../ui/toasts";

export function build({ document, ...which }: Which, more: { force?: boolean } = {}) {
  return call(GENERATING[document ?? "resume"], { ...which, ...more });
}

export async function tailorAgain(which: Which): Promise<void> {
  const reply = await call("tailor_again", { ...which, tracker_path: which.tracker_path ?? "" });
  await refresh(null);
  notify("It is chosen afresh from your career.", { action: undoing(reply) });
}

/** It is built first if it is stale. Returns the file's name. */
export async function downloadDocument(which: Which, file_type: "pdf" | "docx" | "txt"): Promise<string> {
  if (stuckTexts.get()) throw new Error("Some of what you typed is not saved yet, so the download would lack it.");
  const reply = await (canEdit
    ? call("export_document", { ...which, file_type, inline: true })
    : call("get_pdf", which));
  const path = "path" in reply ? reply.path : reply.pdf_path;
  download(path, reply.content_base64 ?? "");
  return path.slice(path.lastIndexOf("/") + 1);
}
