import { useEffect, useState } from "react";
import { asTellable, type Tellable } from "../notices/wording";
import { call, type ReplyOf } from "../api/client";
import { changed } from "../api/refreshing";
import { coalesced, pause } from "../api/store";
import type { Which } from "../job/Documents";
import type { SharedTexts } from "../live/SharedTexts";
import { LONG, walk, type Node } from "./tree";

export interface Draft {
  reply?: ReplyOf<"preview_draft">;
  error?: Tellable;
}

/** The page as it would print. One compile runs at a time, and the next takes all that was typed meanwhile. */
export function useDraft(which: Which | null, texts: SharedTexts, tree: Node, file: string): Draft {
  const [draft, setDraft] = useState<Draft>({});
  const key = JSON.stringify(which);
  // Long texts come from what is being typed, so saving them sets nothing again.
  const shape = JSON.stringify(
    walk(tree).map((node) => [
      node.id,
      node.selection,
      LONG.includes(node.kind) ? { ...node.data, text: "" } : node.data,
    ]),
  );

  useEffect(() => {
    const request = JSON.parse(key) as Which | null;
    if (!request) return;
    let isOver = false;
    const compile = async () => {
      const typed = texts.all().filter(({ text }) => text.length < 20_000);
      const reply = await call("preview_draft", {
        ...request,
        texts: typed.slice(0, 2000),
        dpi: devicePixelRatio > 1 ? 130 : 96,
      });
      if (!isOver) setDraft({ reply });
    };
    const render = coalesced(async () => {
      if (isOver) return;
      await compile()
        .catch(() => pause(300).then(compile)) // A build in another process may have cleared its scratch files.
        .catch((error) => isOver || setDraft((old) => ({ ...old, error: asTellable(error) })));
    });
    const matters = (path: string) =>
      path !== file &&
      !/\.(pdf|json|docx|txt)$/.test(path) &&
      (!path.startsWith("trackers/") || path === request.tracker_path);
    const stops = [
      texts.version.subscribe(() => void render()),
      changed.subscribe(() => void ((changed.get().paths?.some(matters) ?? true) && render())),
    ];
    void render();
    return () => {
      isOver = true;
      for (const stop of stops) stop();
    };
  }, [key, texts, shape, file]);
  return draft;
}
