"""Lines that a LaTeX source had commented out. They are excluded in the master resume until the person has answered."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from tailor.career.markdown.comments import mark_comment
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.model import Entry, Origin, Profile, Section, Statement
from tailor.career.tree.derive import without_excluded
from tailor.language.inline import plain
from tailor.workspace.digests import digest_of
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.text import tidy

PREFIX = "held-"
_EXCLUDED = re.compile(r" <!-- (?:(?P<others>[\w, ]+), )?exclude -->(?=\s*$)")
_QUESTION = re.compile(r" <!-- exclude: (?:commented out|no longer) in [^<>]*; may it print\? -->")


@dataclass(frozen=True)
class HeldBack:
    id: str
    under: str
    text: str
    """For an entry or a section, with all that stands under it."""
    at: Origin


def with_questions(master_resume: str, source_name: str, old_lines: Container[str] = ()) -> str:
    """Give each new line that is excluded the reason that makes it a question."""

    def question(mark: re.Match[str]) -> str:
        others = mark_comment([mark["others"]] if mark["others"] else [])
        return f"{others} <!-- exclude: commented out in {_in_a_comment(source_name)}; may it print? -->"

    return "\n".join(line if line in old_lines else _EXCLUDED.sub(question, line) for line in master_resume.split("\n"))


def printed_keys(master_resume: str, name: str) -> list[str]:
    """A digest for each entry and line that prints."""
    return [_key(part) for part in _printed(master_resume, name)]


def with_withdrawn_held_back(master_resume: str, name: str, keys: Container[str], source_name: str) -> str:
    """`keys` are of what the source printed when it was last imported, and no longer does."""
    lines = master_resume.split("\n")
    withdrawn = [part for part in _printed(master_resume, name) if _key(part) in keys]
    of_entries = [line for part in withdrawn if isinstance(part, Entry) for line in part.statements]
    for at in (part.at.line - 1 for part in withdrawn if part not in of_entries):
        text = lines[at].rstrip("\r")
        question = f" <!-- exclude: no longer in {_in_a_comment(source_name)}; may it print? -->"
        lines[at] = text + question + lines[at].removeprefix(text)
    return "\n".join(lines)


def _printed(master_resume: str, name: str) -> Iterator[Entry | Statement]:
    """Without lists of skills, which must not be hidden whole for one skill that has gone."""
    for section in without_excluded(parse_master_resume(tidy(master_resume), name)).sections:
        yield from section.statements if section.kind != "skills" else ()
        for entry in section.entries:
            yield entry
            yield from entry.statements


def _key(part: Entry | Statement) -> str:
    """An entry's dates do not count, because merging asks about those."""
    return digest_of(plain(part.text if isinstance(part, Statement) else f"{part.title} {part.organization}"))[:12]


def _in_a_comment(source_name: str) -> str:
    return re.sub(r"[<>]|-{2,}", "", source_name)


def held_back_lines(master_resume: str, name: str) -> list[HeldBack]:
    asked = {number for number, line in enumerate(master_resume.split("\n"), start=1) if _QUESTION.search(line)}
    found: dict[str, HeldBack] = {}
    for under, part in _parts(parse_master_resume(tidy(master_resume), name)) if asked else ():
        if part.at.line in asked:
            text = _words(part)
            line_id = f"{PREFIX}{digest_of(under, text, sum(one.text == text for one in found.values()))[:5]}"
            found[line_id] = HeldBack(line_id, under, text, part.at)
    return list(found.values())


def with_answers(master_resume: str, name: str, allowed: Sequence[str], refused: Sequence[str]) -> str:
    held = {one.id: one for one in held_back_lines(master_resume, name)}
    lines = master_resume.split("\n")
    for line_id in dict.fromkeys((*allowed, *refused)):
        if line_id not in held:
            raise invalid(
                Notice(
                    "answered_already",
                    f"No line `{line_id[:80]}` is held back. There are: {', '.join(held) or 'none'}.",
                )
            )
        at = held[line_id].at.line - 1
        lines[at] = _QUESTION.sub(mark_comment([] if line_id in allowed else ["excluded"]), lines[at])
    return "\n".join(lines)


def _parts(profile: Profile) -> Iterator[tuple[str, Section | Entry | Statement]]:
    for section in profile.sections:
        yield "", section
        yield from ((plain(section.title), line) for line in section.statements)
        for entry in section.entries:
            yield plain(section.title), entry
            yield from (
                (plain(", ".join(filter(None, (entry.title, entry.organization)))), line) for line in entry.statements
            )


def _words(part: Section | Entry | Statement) -> str:
    if isinstance(part, Statement):
        return plain(part.text)
    if isinstance(part, Section):
        return " / ".join([plain(part.title), *map(_words, part.statements), *map(_words, part.entries)])
    heading = (part.title, part.organization, part.location, part.period.typed if part.period else "")
    return " / ".join([plain(", ".join(filter(None, heading))), *map(_words, part.statements)])
