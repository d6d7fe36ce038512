import { webAddress } from "../ui/words";

export type Pasted = { links: string[] } | { text: string; url: string | null };

const WITHOUT_SCHEME = /^(?:[\w-]+\.)+[a-z]{2,}\/\S*$/i;

const linkIn = (line: string) => webAddress(WITHOUT_SCHEME.test(line) ? `https://${line}` : line);
const isMeantAsLink = (line: string) => /^https?:/i.test(line) || !/\s/.test(line);

/** Links, or a posting's text with its link on the first line if it has one. It throws where it is neither. */
export function readPasted(pasted: string): Pasted {
  const text = pasted.trim();
  if (!text) throw new Error("Paste a link that begins with https://, or the posting's text.");
  const words = text.split(/\s+/).map(linkIn);
  if (words.every((link) => link !== undefined)) return { links: words };

  const lines = text.split(/\s*\n\s*/);
  const [first = ""] = lines;
  const bad = lines.find((line) => !linkIn(line));
  // Chinese and Japanese have no spaces, so a line without one is no sign of a link there.
  if (bad && lines.every(isMeantAsLink) && /^[ -~]+$/.test(bad))
    throw new Error(
      `“${bad.slice(0, 80)}” is no web address. Paste a link that begins with https://, or the posting's text.`,
    );
  const url = webAddress(first);
  return url ? { text: text.slice(first.length).trim(), url } : { text, url: null };
}
