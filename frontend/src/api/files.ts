import { fromBase64, toBase64 } from "./base64";
import { call } from "./client";
import type { Upload } from "./outbox";

const MOST_BYTES = 20 << 20;

/** What an edit needs to take a file along. */
export async function withFile(file: File, field: Upload["field"]) {
  if (file.size > MOST_BYTES) throw new Error("This file is past the limit of 20 MB.");
  const content_base64 = toBase64(new Uint8Array(await file.arrayBuffer()));
  return { title: file.name, upload: { field, file_name: file.name.slice(-200), content_base64 } };
}

/** Never as a type that the browser would run. */
export function download(path: string, ...base64: string[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(base64.map(fromBase64), { type: "application/octet-stream" }));
  link.download = path.slice(path.lastIndexOf("/") + 1);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export async function downloadStored(document_id: string): Promise<void> {
  const parts: string[] = [];
  for (let offset = 0; ;) {
    const reply = await call("get_document_file", { document_id, offset });
    parts.push(reply.content_base64 ?? "");
    offset += atob(reply.content_base64 ?? "").length;
    if (offset >= reply.byte_size || !reply.content_base64) return download(reply.file_name, ...parts);
  }
}
