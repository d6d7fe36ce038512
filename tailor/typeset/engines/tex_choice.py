"""Which TeX program a source asks for."""

import re
from pathlib import Path

from tailor.typeset.dialects import LATEX
from tailor.typeset.engines.search_path import SearchPath

_MAGIC_COMMENT = re.compile(r"(?im)^\s*%+\s*!\s*TeX\s+(?:TS-)?program\s*=\s*(pdf|xe|lua)(?:hb)?(?:la)?tex")
_LOADS = re.compile(
    r"\\(documentclass|LoadClass|usepackage|RequirePackage|input)\s*(?:\[[^\]]*\])?\s*\{([^{}\\#]+)\}|\\(directlua)\b"
)
_ENDINGS = {"documentclass": ".cls", "LoadClass": ".cls", "input": ".tex"}
_TESTS_THE_ENGINE = re.compile(r"(?i)\\if(?:pdftex|xetex|luatex|tutex)|sys_if_engine")
_NEEDS = {
    "lualatex": {"directlua", "luacode", "luatexja", "luaotfload", "lua-ul"},
    "xelatex": {"xeCJK", "xunicode", "xltxtra", "mathspec"},
    "fontspec": {"fontspec", "unicode-math", "polyglossia"},
}
_MOST_FILES = 30


def program_asked_for(source: str, search: SearchPath, usual: str) -> str:
    """`% !TeX program` decides. Otherwise it is `usual`, unless the preamble loads what that cannot run."""
    if named := _MAGIC_COMMENT.search(source[:3000]):
        return f"{named[1].lower()}latex"
    loaded = _always_loaded(source, search)
    needed = next((program for program, packages in _NEEDS.items() if packages & loaded), usual)
    if needed == "fontspec":
        return "xelatex" if usual == "pdflatex" else usual
    return needed


def other_program_for(error: str, program: str) -> str | None:
    """The program that TeX's error says a package needs, where no file of the person's told."""
    if "pdflatex cannot set" in error:  # That message only names xelatex as a way out.
        return None
    if program == "pdflatex" and re.search(r"(?i)fontspec|xe(?:la)?tex", error):
        return "xelatex"
    return "lualatex" if program != "lualatex" and re.search(r"(?i)lua(?:la)?tex|directlua", error) else None


def _always_loaded(source: str, search: SearchPath) -> set[str]:
    """In the preamble and the person's own files that it loads. A file that tests the engine runs under any."""
    names: set[str] = set()
    texts, seen = [source.partition("\\begin{document}")[0]], set[Path]()
    while texts and len(seen) < _MOST_FILES:
        text = LATEX.without_comments(texts.pop())
        for command, listed, primitive in _LOADS.findall(text):
            for name in map(str.strip, (listed or primitive).split(",")):
                if not _TESTS_THE_ENGINE.search(text):
                    names.add(name)
                path = search.find(name.removesuffix(".tex") + _ENDINGS.get(command, ".sty"))
                if path and path not in seen:
                    seen.add(path)
                    texts.append(path.read_bytes().decode("utf-8", "replace"))
    return names
