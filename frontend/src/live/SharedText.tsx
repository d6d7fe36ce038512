import {
  Fragment,
  useEffect,
  useLayoutEffect,
  useRef,
  useSyncExternalStore,
  type CSSProperties,
  type ReactNode,
} from "react";
import * as Y from "yjs";
import { fromBase64, toBase64 } from "../api/base64";
import { canEdit } from "../api/identity";
import { useStore } from "../api/store";
import { bind } from "./binding";
import { hueOf, nameOf, ownCursor, ownSeat, people } from "./presence";
import type { SharedTexts } from "./SharedTexts";

interface Props {
  texts: SharedTexts;
  id: string;
  label: string;
  /** What shows until the shared text has come. */
  saved?: string;
  placeholder?: string;
  multiline?: boolean;
  /** How the text shows while nobody's caret is in it. It only covers the text area, which stays as it is. */
  format?: (text: string) => ReactNode;
}

/** A text that several people can type in at once. A copy behind it gives its height, and shows their carets. */
export function SharedText({ texts, id, label, saved = "", placeholder, multiline, format }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const { doc, path } = useStore(texts.state);
  const text = useSyncExternalStore(texts.version.subscribe, () => (path ? texts.text(id) : undefined));
  const value = useSyncExternalStore(texts.version.subscribe, () => text?.toJSON() ?? saved);
  useLayoutEffect(() => (text && area.current ? bind(area.current, text, doc) : undefined), [text, doc]);
  // A text area that leaves the page gets no blur event.
  useEffect(() => () => void (ownCursor.get()?.id === id && ownCursor.set(null)), [id]);

  const announce = () => {
    if (!text || !area.current) return;
    const at = Y.createRelativePositionFromTypeIndex(text, area.current.selectionEnd, -1);
    ownCursor.set({ path, id, at: toBase64(Y.encodeRelativePosition(at)) });
  };
  const isEditable = canEdit && !!text;
  const formatted = format?.(value);
  return (
    <div className={`shared-text ${multiline ? "multiline" : ""}`}>
      <div className={isEditable ? "behind" : "typed"} aria-hidden={isEditable || undefined}>
        <WithCarets value={value || (isEditable ? "" : "–")} doc={doc} path={path} id={id} />{" "}
      </div>
      {formatted && (
        <div className="formatted" aria-hidden={isEditable || undefined}>
          {formatted}
        </div>
      )}
      {isEditable && (
        <textarea
          ref={area}
          rows={1}
          aria-label={label}
          placeholder={placeholder}
          onSelect={announce}
          onFocus={announce}
          onBlur={() => ownCursor.set(null)}
          onCompositionStart={() => texts.hold(true)}
          onCompositionEnd={() => setTimeout(() => texts.hold(false))}
          onKeyDown={(event) => event.key === "Enter" && !multiline && event.preventDefault()}
        />
      )}
    </div>
  );
}

function WithCarets({ value, doc, path, id }: { value: string; doc: Y.Doc; path: string; id: string }) {
  const carets = useStore(people)
    .filter(({ seat, cursor }) => seat !== ownSeat.get() && cursor?.path === path && cursor.id === id)
    .map((person) => ({ person, index: indexOf(person.cursor?.at ?? "", doc) }))
    .filter(({ index }) => index >= 0)
    .sort((a, b) => a.index - b.index);
  return (
    <>
      {carets.map(({ person, index }, number) => (
        <Fragment key={person.seat}>
          {value.slice(carets[number - 1]?.index ?? 0, index)}
          <span
            className="caret"
            data-name={nameOf(person.actor)}
            style={{ "--hue": hueOf(person.actor) } as CSSProperties}
          />
        </Fragment>
      ))}
      {value.slice(carets.at(-1)?.index ?? 0)}
    </>
  );
}

function indexOf(encoded: string, doc: Y.Doc): number {
  try {
    return (
      Y.createAbsolutePositionFromRelativePosition(Y.decodeRelativePosition(fromBase64(encoded)), doc)?.index ?? -1
    );
  } catch {
    return -1;
  }
}
