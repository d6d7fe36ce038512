"""Learning how the person typed what the master resume cannot say."""

import re
from collections.abc import Iterator, Sequence

from tailor.career.latex.text.cells import Cell
from tailor.career.latex.text.meaning import Meanings
from tailor.career.latex.text.syntax import Node
from tailor.documents.own_latex.theme_writing.jinja_text import quoted
from tailor.documents.own_latex.theme_writing.repeating import canonical
from tailor.language.inline import Rich, rich_as_markdown
from tailor.typeset.dialects import escape_latex
from tailor.typeset.imported.spelling import Spelling
from tailor.typeset.render import as_literal

_LONGEST_SIGN = 12
_HEADING = """\
{# How you typed what the master resume cannot say.
   A sign holds in any text. A whole text holds only while it is unchanged. #}
"""


def spelling_file(texts: Sequence[tuple[Rich, Cell]]) -> str:
    """`texts` has each text of the career, with the cell that it was read from."""
    spelling = Spelling()
    for _, cell in texts:
        for text, typed in _signs(cell):
            spelling.signs.setdefault(text, typed)
    whole: dict[str, str] = {}
    for given, cell in texts:
        typed = _typed(cell.meanings, cell.nodes)
        whole.setdefault(rich_as_markdown(given), "" if canonical(spelling.write(given)) == canonical(typed) else typed)
    rows = [("sign", *pair) for pair in spelling.signs.items()] + [("text", *pair) for pair in whole.items() if pair[1]]
    lines = (
        f"{{% filter typed_{kind}({quoted(text)}) %}}{as_literal(typed)}{{% endfilter %}}\n"
        for kind, text, typed in rows
    )
    return _HEADING + "".join(lines)


def _typed(meanings: Meanings, nodes: Sequence[Node]) -> str:
    """A macro's name is closed, so that a letter may follow."""
    return re.sub(r"\\[a-zA-Z]+\Z", r"\g<0>{}", meanings.typed(nodes))


def _signs(cell: Cell) -> Iterator[tuple[str, str]]:
    """Symbols, accents, formulas and macros with no argument, which any text may need."""
    meanings = cell.meanings
    for node in (inner for top in cell.nodes for inner in top.walk() if inner.kind in ("sign", "macro", "math")):
        text, typed = meanings.of(node).text, _typed(meanings, [node])
        is_short = 0 < len(text) <= _LONGEST_SIGN and text == text.strip() and (not node.groups or len(text) == 1)
        if is_short and typed not in (text, escape_latex(text)) and _may_stand_anywhere(meanings, node, text):
            yield text, typed


def _may_stand_anywhere(meanings: Meanings, node: Node, text: str) -> bool:
    own = meanings.commands.macros.get(node.name)
    is_a_detail = own is not None and ("\\" not in own.body or " " in text)  # The theme defines that by the career.
    is_styled = node.is_macro("styles") or any(
        span.bold or span.italic or span.link for span in meanings.of(node).spans
    )
    is_an_ordinary_word = text.isascii() and text.isalnum() and len(text) < 3
    return not (is_a_detail or is_styled or is_an_ordinary_word or any(one.kind == "math" for one in node.ancestors()))
