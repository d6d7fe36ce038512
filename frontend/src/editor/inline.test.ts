import { expect, test } from "vitest";
import { spansOf } from "./inline";

const shown = (markdown: string) =>
  spansOf(markdown)
    .map(({ text, styles }) => (styles.length ? `{${styles.join(" ")}: ${text}}` : text))
    .join("");

test.each([
  ["See [my talk](https://example.com/a_(b)_c).", "See {link: my talk}."],
  ["Cut **40%** of *hot* paths in `a_b`", "Cut {bold: 40%} of {italic: hot} paths in {code: a_b}"],
  ["**Led [Atlas](example.com)**, ***twice***", "{bold: Led }{bold link: Atlas}, {bold italic: twice}"],
  ["*a **b** c* and __d__", "{italic: a }{italic bold: b}{italic:  c} and {bold: d}"],
  ["<https://example.com> \\*not\\*", "{link: https://example.com} *not*"],
])("%s is shown without its marks", (markdown, expected) => expect(shown(markdown)).toBe(expected));

test.each(["2*3*4", "snake_case_name", "items[i](x)", "A* and C* search", "a * b * c", "C:\\tools\\#1"])(
  "%s stays as it is typed",
  (text) => expect(shown(text)).toBe(text),
);
