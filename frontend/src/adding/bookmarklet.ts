export interface SentPage {
  url: string;
  text: string;
}

const MOST_BYTES = 5 << 20;

/**
 * It runs in the visited page, as its own text, so it may use nothing from outside itself. That page can watch all that
 * it does. So it knows no secret, and only opens a window, which no content security policy forbids.
 */
async function sendPage(address: string) {
  const selected = String(getSelection()).trim();
  const copy = document.documentElement.cloneNode(true) as HTMLElement;
  const originals = document.documentElement.querySelectorAll("*");
  copy.querySelectorAll("*").forEach((element, at) => {
    const original = originals[at];
    if (element.matches("script[type*='ld+json']")) return;
    const isHidden = original && document.body.contains(original) && getComputedStyle(original).display === "none";
    if (isHidden || element.matches("script, style, svg, img, noscript, input, textarea")) return element.remove();
    for (const { name, value } of [...element.attributes]) {
      if (value.length > 400 || !/^(class|id|rel|href|property|content|data-)/.test(name))
        element.removeAttribute(name);
    }
  });
  const text = selected.length > 100 ? selected : `<!doctype html>${copy.outerHTML}`;
  const packed = new Blob([JSON.stringify({ url: location.href, text })])
    .stream()
    .pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const letters = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  open(`${address}#${encodeURIComponent(btoa(letters))}`, "_blank", "noopener");
}

export const bookmarklet = () =>
  `javascript:${encodeURIComponent(`void (${sendPage.toString()})(${JSON.stringify(`${location.origin}/save`)})`)}`;

/** Any site can make such an address, so what it holds is only shown until the person saves it. */
export async function unpack(packed: string): Promise<SentPage> {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  let size = 0;
  const limited = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, out) {
      if ((size += chunk.length) > MOST_BYTES) throw new RangeError();
      out.enqueue(chunk);
    },
  });
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")).pipeThrough(limited);
  const { url, text } = (await new Response(unpacked).json()) as SentPage;
  return { url, text };
}
