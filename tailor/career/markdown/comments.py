"""Comments, which never print, and the marks that they may hold. What is unclear is an error, never a printed line."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from tailor.career.titles import SECTION_KINDS
from tailor.language.words import fold, one_line
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.notices import Notice

_WORD_FOR_MARK = {"pinned": "pin", "excluded": "exclude", "locked": "lock", "variant": "variant"}
"""Each mark, with the word that we write for it."""

_SELECTION_MARKS = {word: mark for mark, short in _WORD_FOR_MARK.items() for word in (mark, short)}
_ALL_MARKS = _SELECTION_MARKS | {word: word for word in (*SECTION_KINDS, "text", "headline")}
# Word processors turn `--` into a dash.
_OPENING = re.compile(
    r"`[^`\n]+`|(?P<html><!(?:--|-?[–—]))|(?P<obsidian>%%)|(?P<link>^ {0,3}\[(?://|comment)\]: *(?:#|<>).*)",
    re.MULTILINE,
)
_CLOSING = {"html": re.compile(r"(?:--|[–—])!?>"), "obsidian": re.compile("%%")}
_BEFORE_A_REASON = re.compile(r"\s*(?:[:;(–—]|\s-+\s|\.\s|\sbecause\s)\s*")
_ASKS_TO_HIDE = re.compile(
    r"(?:please |todo )?(?:(?:hide|omit|skip|remove|delete|ignore|excluded?)(?: (?:this|it|me|for now|line))*"
    r"|ausblenden|weglassen|nicht drucken|masquer|exclure|ne pas imprimer"
    r"|(?:do not|don t|dont|never|no|not to) ?(?:print|show|include|publish|use)(?: (?![a-z]{5}).*)?)"
)
"""It must match a whole clause of a comment."""
_CALLS_IT_HIDDEN = ("hidden", "confidential", "nda", "under nda")
"""One of these must be the whole comment."""
_SHOWS = re.compile(r"(?is)[\s–—-]*shows?\s*:(.*)")
_LONGEST_MARK = 200


@dataclass(frozen=True)
class Comment:
    start: int
    end: int
    first_line: int
    last_line: int
    """Lines count from 1."""
    words: str


@dataclass(frozen=True)
class Marks:
    names: tuple[str, ...] = ()
    only: str = ""
    """The one skill or contact of the line that the marks apply to. Empty if they apply to the whole line."""
    reason: str = ""


def find_comments(text: str, name: str) -> list[Comment]:
    """Find HTML comments, Obsidian comments, and the link definitions that Markdown writers use as comments."""
    line_ends = [match.start() for match in re.finditer("\n", text)]
    comments = []
    position = 0
    while opening := _OPENING.search(text, position):
        position = opening.end()
        if not (syntax := opening.lastgroup):
            continue
        first_line = bisect_left(line_ends, opening.start()) + 1
        if syntax == "link":
            words = re.sub(r"^[^:]*: *(?:#|<>)", "", opening[0]).strip(" ()\"'")
        else:
            closing = _CLOSING[syntax].search(text, position)
            words = text[position : closing.start()] if closing else ""
            if not closing or (syntax == "obsidian" and _are_stray_percent_signs(opening, closing)):
                raise invalid(
                    Notice(
                        "career_file_broken",
                        f"{name}, line {first_line}: `{opening[0]}` opens a comment that is never closed. "
                        "Close it with "
                        f"`{'%%' if syntax == 'obsidian' else '-->'}`, or put it between backticks if it is text.",
                    )
                )
            if syntax == "html" and "<!--" in words:
                raise invalid(
                    Notice(
                        "career_file_broken",
                        f"{name}, line {first_line}: this comment holds another `<!--`, "
                        "so it is unclear where it ends. "
                        "Close it with `-->` before the next one, or take the inner one out.",
                    )
                )
            position = closing.end()
        comments.append(Comment(opening.start(), position, first_line, bisect_left(line_ends, position) + 1, words))
    return comments


def _are_stray_percent_signs(opening: re.Match[str], closing: re.Match[str]) -> bool:
    """Two `%%` on different lines may be no pair: `50%%` is a typo, and `%% note` is meant to end with its line."""
    text = opening.string
    if "\n" not in text[opening.end() : closing.start()]:
        return False
    rest_of_the_line = text[closing.end() : closing.end() + _LONGEST_MARK].partition("\n")[0]
    return text[opening.start() - 1 : opening.start()].isdigit() or bool(rest_of_the_line.strip())


def without_comments(text: str, comments: list[Comment]) -> str:
    """The line breaks inside comments are kept, so that line numbers stay the same."""
    kept, position = [], 0
    for comment in comments:
        kept += [text[position : comment.start], "\n" * (comment.last_line - comment.first_line)]
        position = comment.end
    return "".join(kept) + text[position:]


def marks_in(comment: Comment, name: str) -> Marks:
    """Read marks such as `pin, lock`, `exclude: under NDA` or `exclude only: Go`. Any other comment has none."""
    typed = comment.words.strip(" \t\n-–—")
    head, *rest = _BEFORE_A_REASON.split(typed, maxsplit=1)
    words = [word for word in re.findall(r"\w+", head.lower()) if word != "and"]
    reason = "".join(rest)
    if words[-1:] == ["only"] and reason and words[:-1] and set(words[:-1]) <= _SELECTION_MARKS.keys():
        return Marks(tuple(_SELECTION_MARKS[word] for word in words[:-1]), reason.strip())
    if words and set(words) <= (_SELECTION_MARKS if reason else _ALL_MARKS).keys():
        further = re.findall(r"\w+", reason.lower())
        if set(further) <= _SELECTION_MARKS.keys():
            words, reason = words + further, ""
        return Marks(tuple(_ALL_MARKS[word] for word in words), reason=reason.removesuffix(")").strip())
    if "\n" not in typed and len(typed) <= _LONGEST_MARK and _is_meant_as_a_mark(words, head, reason):
        raise bad_mark_error(comment, name, "this mark is not understood")
    return Marks()


def terms_in(comment: str) -> list[str]:
    """The terms of a comment such as `shows: triage, telephone triage`. Any other has none."""
    shows = _SHOWS.fullmatch(comment)
    parts = re.split("[,;]", shows[1].rstrip(" \t\n-–—")) if shows else []
    return [one_line(part) for part in parts if fold(part)]


def mark_comment(names: Sequence[str], only: str = "") -> str:
    """The comment that sets these marks, with a space before it. It is empty if there are none."""
    if not names:
        return ""
    words = ", ".join(_WORD_FOR_MARK.get(mark, mark) for mark in names)
    return f" <!-- {words} only: {only} -->" if only else f" <!-- {words} -->"


def bad_mark_error(comment: Comment, name: str, cause: str) -> TailorError:
    return invalid(
        Notice(
            "career_file_broken",
            f"{name}, line {comment.first_line}: `{' '.join(comment.words.split())[:60]}`: {cause}. "
            "The marks are `pin`, "
            "`exclude`, `lock` and `variant`, at the end of their line, as in `<!-- exclude: under NDA -->`. "
            "To keep it "
            "as a plain comment, begin it with `note:`.",
        )
    )


def _is_meant_as_a_mark(words: list[str], head: str, reason: str) -> bool:
    """Whether the comment looks like a misspelt mark, or asks in other words to hide its line."""
    if not words or words in (["note"], ["shows"], ["show"]):
        return False
    first = words[0]
    if first in _SELECTION_MARKS:
        return first.startswith("exclude") or len(words) <= 2 or "," in head
    if not reason and " ".join(words) in _CALLS_IT_HIDDEN:
        return True
    clauses = re.split(r"[,.;:!()–—]|\s-\s|\bso\b", f"{head}, {reason}".lower())
    if any(_ASKS_TO_HIDE.fullmatch(" ".join(re.findall(r"\w+", clause))) for clause in clauses):
        return True
    is_alone = len(words) == 1 or head[len(first) :].startswith(",")
    is_shuffled = any(sorted(first) == sorted(word) for word in _SELECTION_MARKS)
    is_misspelt = is_shuffled or bool(get_close_matches(first, list(_SELECTION_MARKS), 1, 0.8))
    return is_alone and is_misspelt and first not in ("clock", "block", "blocked", "spin", "ping")
