import * as Y from "yjs";

/** Keeps a text area and a shared text the same, and the caret where it was. Returns how to end that. */
export function bind(area: HTMLTextAreaElement, text: Y.Text, doc: Y.Doc): () => void {
  let selection: Y.RelativePosition[] = [];

  const type = () => {
    const { start, removed, added } = spliceOf(text.toJSON(), area.value.toWellFormed(), area.selectionEnd);
    doc.transact(() => {
      text.delete(start, removed);
      text.insert(start, added);
    }, area);
  };
  const noteSelection = () => {
    // Each end keeps to the character before it, so that two people who type at one place do not interleave.
    selection = [area.selectionStart, area.selectionEnd].map((at) =>
      Y.createRelativePositionFromTypeIndex(text, at, -1),
    );
  };
  const show = () => {
    if (area.value === text.toJSON()) return;
    const direction = area.selectionDirection;
    const [start = 0, end = 0] = selection.map((at) => Y.createAbsolutePositionFromRelativePosition(at, doc)?.index);
    area.value = text.toJSON();
    if (document.activeElement === area) area.setSelectionRange(start, end, direction);
  };

  noteSelection();
  show();
  area.addEventListener("input", type);
  doc.on("beforeAllTransactions", noteSelection);
  text.observe(show);
  return () => {
    area.removeEventListener("input", type);
    doc.off("beforeAllTransactions", noteSelection);
    text.unobserve(show);
  };
}

/** The caret tells where a letter was typed among others like it. No pair of surrogates is parted. */
function spliceOf(old: string, now: string, caret: number) {
  const isLow = (text: string, at: number) => (text.charCodeAt(at) & 0xfc00) === 0xdc00;
  let tail = 0;
  while (tail < Math.min(old.length, now.length - caret) && old.at(-1 - tail) === now.at(-1 - tail)) tail += 1;
  if (tail && isLow(old, old.length - tail)) tail -= 1;
  let start = 0;
  while (start < Math.min(old.length, now.length) - tail && old[start] === now[start]) start += 1;
  if (start && (isLow(old, start) || isLow(now, start))) start -= 1;
  return { start, removed: old.length - tail - start, added: now.slice(start, now.length - tail) };
}
