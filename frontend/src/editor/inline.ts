/** The inline Markdown of a career's lines: bold, italics, code and links. What prints is the server's to decide. */

export type Style = "bold" | "italic" | "code" | "link";

export interface Span {
  text: string;
  styles: Style[];
}

const LONGEST = 5000;
const ADDRESS = String.raw`(?:https?://|mailto:|tel:|[\w.+-]+@|[a-z0-9-]+\.[a-z])(?:[^\s()<>]|\([^\s()]*\))*`;
/** Marks inside a word, as in `2*3*4` and `a_b_c`, are no emphasis. */
const emphasis = (name: string, mark: string, lastIsNot: string) =>
  String.raw`(?<![\p{L}\p{N}])(?<${name}Mark>${mark})(?<${name}>[^\s*_].*?|[*_]+[^\s*_].*?)(?<![\s\\${lastIsNot}])\k<${name}Mark>(?![\p{L}\p{N}*_])`;
const MARKED = new RegExp(
  [
    "\\\\(?<escaped>[*_`])",
    "`(?<code>[^`]+)`",
    String.raw`\[(?<link>[^\[\]]+)\]\(${ADDRESS}\)`,
    `<(?<address>(?:https?://|mailto:)[^\\s<>]+)>`,
    emphasis("bold", String.raw`\*\*|__`, ""),
    emphasis("italic", String.raw`\*|_`, "*_"),
  ].join("|"),
  "gu",
);

export function spansOf(markdown: string, styles: Style[] = []): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const match of markdown.length > LONGEST ? [] : markdown.matchAll(MARKED)) {
    const { escaped, code, link, address, bold, italic } = match.groups ?? {};
    spans.push({ text: markdown.slice(end, match.index), styles });
    if (escaped) spans.push({ text: escaped, styles });
    else if (code) spans.push({ text: code, styles: [...styles, "code"] });
    else if (address) spans.push({ text: address, styles: [...styles, "link"] });
    else spans.push(...spansOf(link ?? bold ?? italic ?? "", [...styles, link ? "link" : bold ? "bold" : "italic"]));
    end = match.index + match[0].length;
  }
  return [...spans, { text: markdown.slice(end), styles }].filter(({ text }) => text);
}
