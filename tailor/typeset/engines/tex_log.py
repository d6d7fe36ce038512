"""Reading TeX's log: the first error in plain words, what deserves a warning, and whether to run again."""

import re
from collections.abc import Callable

from tailor.typeset.engines.base import CompileError
from tailor.workspace.notices import Notice

_ERROR = re.compile(r"^(?:(?P<file>[^\n:]*(?::[\\/][^\n:]*)?):(?P<line>\d+): |! )(?P<message>.+)$", re.MULTILINE)
_CONTEXT = re.compile(r"^l\.(\d+) ?(.*)$", re.MULTILINE)
_COMMAND = re.compile(r"(\\(?:[A-Za-z@]+|.))\s*$")
_CHARACTER = re.compile(r"Unicode character (.+?) ?\((U\+[0-9A-F]+)\)")
_MISSING_FILE = re.compile(r"File [`'](.+?)' not found")
_ABSOLUTE_PATH = re.compile(r"(?<![\w.\\])(?:[A-Za-z]:|(?:\.\./)*\.\.)?(?:/[^\s/'`\"{}()]+)+/(?=[^\s/])")
_RERUN = re.compile(
    r"[Rr]erun (?!to get outlines)(?:to get|LaTeX)|Please rerun|^No file \S+\.(?:toc|lof|lot)\.", re.MULTILINE
)
_OTHER_ENGINES = 'Set `engine = "typst"` in tailor.toml, or compile with xelatex and a font that has it.'


def needs_rerun(log: str) -> bool:
    """Bookmarks alone are not worth a second pass: they change nothing on the page."""
    return bool(_RERUN.search(log))


def first_error(log: str, source_name: str, name_of: Callable[[str], str | None]) -> CompileError | None:
    """`name_of` gives the name for messages of a file that TeX mentions, or None for one of TeX's own."""
    error = _ERROR.search(log)
    if not error:
        return None
    rest = log[error.end() :][:4000]
    place = error if error["file"] else next((later for later in _ERROR.finditer(rest) if later["file"]), None)
    file = name_of(place["file"]) if place else None
    context = _CONTEXT.search(rest)
    where = f"{file}, line {place['line']}" if place and file else source_name
    message = error["message"].strip()
    if character := _CHARACTER.search(message):
        return CompileError(
            Notice(
                "character_cannot_print",
                f"{where}: pdflatex cannot set {character[1]} ({character[2]}). {_OTHER_ENGINES}",
                character=character[1],
            )
        )
    return CompileError(f"{where}: {_ABSOLUTE_PATH.sub('', _cause(message, rest, context))[:400]}")


def _cause(message: str, rest: str, context: re.Match[str] | None) -> str:
    if missing := _MISSING_FILE.search(message):
        return (
            f"the file `{missing[1]}` was not found. Put it beside the source or the template, or install the TeX "
            "package that has it."
        )
    if message.startswith("Undefined control sequence") and (command := _COMMAND.search(rest.lstrip().split("\n")[0])):
        return f"undefined control sequence {command[1]}. Correct its name, or load the package that defines it."
    if "only possible with scalable fonts" in message:
        return "microtype needs scalable fonts. Load `lmodern`, or install TeX's `cm-super`."
    if message.startswith("Emergency stop") and rest.lstrip().startswith("<*>"):
        return "the source ends before \\end{document}. Complete it."
    near = f" near `{context[2].strip()}`" if context and context[2].strip() else ""
    return f"{message.rstrip('.')}{near}. Correct the source and build again."


def missing_characters(log: str) -> list[str]:
    return list(dict.fromkeys(re.findall(r"Missing character: There is no (\S+) (?!in font nullfont)", log)))


def warnings(log: str, source_name: str) -> list[str]:
    found: list[str] = []
    if characters := missing_characters(log):
        found.append(
            Notice(
                "characters_missing",
                f"{source_name}: the font lacks {' '.join(characters)}, so the PDF leaves it out.",
                characters=characters,
            )
        )
    if references := dict.fromkeys(re.findall(r"Reference [`'](.+?)' on page \d+ undefined", log)):
        found.append(
            Notice("references_undefined", f"{source_name}: undefined references print as ??: {', '.join(references)}.")
        )
    if bibliography := re.search(r"^No file (\S+\.bbl)", log, re.MULTILINE):
        found.append(
            Notice(
                "bibliography_missing",
                f"{source_name}: its bibliography is missing. Run BibTeX, and put {bibliography[1]} beside it.",
            )
        )
    if fonts := re.findall(r"Font shape [`'](\S+/m/n)' undefined", log):
        found.append(
            Notice(
                "font_missing",
                f"{source_name}: the font {fonts[0]} is not installed, so a fallback font stands in for it.",
                font=fonts[0],
            )
        )
    for excess, line in re.findall(r"Overfull \\hbox \((\d+)\.\d+pt too wide\) \D*(\d+)", log):
        if int(excess) >= 20:
            message = f"{source_name}, line {line}: text runs {excess} pt past the margin."
            return [*found, Notice("text_past_margin", message)]
    return found
