"""How the person typed what Markdown cannot say, such as `\\LaTeX` or a line's own spacing."""

import re
from dataclasses import dataclass, field

from tailor.language.inline import Rich, rich_as_markdown
from tailor.typeset.dialects import escape_latex, styled_latex


@dataclass
class Spelling:
    signs: dict[str, str] = field(default_factory=dict)
    """These hold in any text."""
    texts: dict[str, str] = field(default_factory=dict)
    """By their Markdown. A text that is changed no longer matches, so an old wording never prints from here."""

    def write(self, text: Rich) -> str:
        if self.texts and (typed := self.texts.get(rich_as_markdown(text))):
            return typed
        return "".join(styled_latex(span, self._with_signs(span.text)) for span in text.spans)

    def _with_signs(self, text: str) -> str:
        signs = {"'": "'", **self.signs}
        either = "|".join(map(_as_a_whole, sorted(signs, key=len, reverse=True)))
        pieces = re.split(f"({either})", text)
        return "".join(signs[piece] if at % 2 else escape_latex(piece) for at, piece in enumerate(pieces))


def _as_a_whole(sign: str) -> str:
    return rf"(?<!\w){re.escape(sign)}(?!\w)" if len(sign) > 1 else re.escape(sign)
