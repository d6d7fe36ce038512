import { useEffect, useState } from "react";
import { call, type ReplyOf } from "../api/client";
import { canEdit } from "../api/identity";
import { outbox } from "../api/outbox";
import { changed } from "../api/refreshing";
import { coalesced, pause, useStore } from "../api/store";
import type { SharedTexts } from "../live/SharedTexts";
import { asTellable, type Tellable } from "../notices/wording";
import type { Which } from "./which";

export interface Draft {
  reply?: ReplyOf<"preview_draft">;
  error?: Tellable;
  /** The page is as the files and edits now have it. */
  isCurrent?: boolean;
}

interface Sources {
  /** It changes when the page must be set again. */
  version: string;
  /** A file whose changes `version` and `texts` tell of already. */
  file: string;
  texts?: SharedTexts;
}

/** The page as a download would give it. One compile runs at a time, and the next takes all that was typed meanwhile. */
export function useDraft(which: Which | null, { version, file, texts }: Sources): Draft {
  const key = JSON.stringify(which);
  const [draft, setDraft] = useState<Draft & { key?: string }>({});
  const isSaving = useStore(outbox).length > 0;

  useEffect(() => {
    const request = JSON.parse(key) as Which | null;
    if (!request) return;
    let [isOver, latest] = [false, 0];
    const compile = async () => {
      const asked = latest;
      const typed = texts?.all().filter(({ text }) => text.length < 20_000);
      const dpi = devicePixelRatio > 1 ? 130 : 96;
      const reply = await call("preview_draft", {
        ...request,
        texts: typed?.slice(0, 2000),
        dpi,
        as_downloaded: canEdit,
      });
      if (!isOver) setDraft({ key, reply, isCurrent: asked === latest });
    };
    const compileNext = coalesced(async () => {
      if (isOver) return;
      await compile()
        .catch(() => pause(300).then(compile)) // A build in another process may have cleared its scratch files.
        .catch(
          (error) => isOver || setDraft((old) => ({ ...(old.key === key && old), key, error: asTellable(error) })),
        );
    });
    const render = () => {
      latest += 1;
      setDraft((old) => (old.isCurrent ? { ...old, isCurrent: false } : old));
      return compileNext();
    };
    const matters = (path: string) =>
      path !== file &&
      !/\.(pdf|json|docx|txt)$/.test(path) &&
      (!path.startsWith("trackers/") || path === request.tracker_path);
    const stops = [
      texts?.version.subscribe(() => void render()),
      changed.subscribe(() => void ((changed.get().paths?.some(matters) ?? true) && render())),
    ];
    void render();
    return () => {
      isOver = true;
      for (const stop of stops) stop?.();
    };
  }, [key, texts, version, file]);
  return draft.key === key ? { ...draft, isCurrent: draft.isCurrent && !isSaving } : {};
}
