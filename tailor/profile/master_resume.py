"""From the master resume's Markdown to a Profile."""

import re
from collections import Counter
from functools import cache

from tailor.language.words import fold
from tailor.profile.entries import add_statement, read_entries, split_at_bars
from tailor.profile.lines import Line, logical_lines
from tailor.profile.model import Profile, Section, Statement
from tailor.workspace.data import shipped
from tailor.workspace.errors import invalid

MAX_LINES = 5000
MAX_LINE_LENGTH = 10_000

_CONTACT = re.compile(r"@|\d{3}|://|\]\(|\w\.[a-z]{2,}\b|\w: ")
_LONGEST_CONTACT = 90


def parse_master_resume(text: str, name: str) -> Profile:
    """Lines that cannot be placed are named in the Profile's `warnings`."""
    _check_limits(text, name)
    warnings: list[str] = []
    lines = logical_lines(text, lambda number, cause: warnings.append(f"{name}, line {number}: {cause}."))
    while lines and fold(lines[0].text) in map(fold, shipped(__file__, "words.toml")["document_titles"]):
        lines.pop(0)
    at = _name_index(lines)
    if at is None:
        raise invalid(f"{name}, line {lines[0].number if lines else 1}: expected your name, as in `# Ada Example`.")
    warnings += [f"{name}, line {line.number}: text above your name does not print." for line in lines[:at]]
    person, *beside = split_at_bars(lines[at].text)
    profile = Profile(_without_document_title(person.strip("*_ ")), lines[at].number, warnings=warnings)
    header, sections = _split_into_sections(lines[at + 1 :])
    _read_header(profile, [Line(lines[at].number, "text", part, after_gap=True) for part in beside] + header)
    for heading, body in sections:
        _read_section(profile, heading, body, name)
    votes = Counter(language for heading, _ in sections for language in _known(heading.text)[1])
    profile.language = max(("en", "de", "fr"), key=lambda language: votes[language])
    return profile


def _check_limits(text: str, name: str) -> None:
    lines = text.split("\n")
    if len(lines) > MAX_LINES:
        raise invalid(f"{name} has more than the limit of {MAX_LINES:,} lines. Shorten it.")
    for number, line in enumerate(lines, start=1):
        if len(line) > MAX_LINE_LENGTH:
            raise invalid(f"{name}, line {number}: longer than the limit of {MAX_LINE_LENGTH:,} characters. Split it.")


def _name_index(lines: list[Line]) -> int | None:
    top = next((index for index, line in enumerate(lines) if line.kind == "heading"), None)
    if top is not None and (top == 0 or lines[top].level == 1) and not _known(lines[top].text)[0]:
        return top if fold(lines[top].text) else None
    if not lines or lines[0].kind != "text" or _known(lines[0].text)[0] or not fold(lines[0].text):
        return None
    first = split_at_bars(lines[0].text)[0]
    return 0 if len(first.split()) <= 5 and not _CONTACT.search(first) and not first.endswith(".") else None


def _without_document_title(name: str) -> str:
    titles = "|".join([*shipped(__file__, "words.toml")["document_titles"], "Résumé"])
    return re.sub(rf"^(?:{titles})\s*[-–—:]\s+|\s+[-–—]\s+(?:{titles})$", "", name, flags=re.IGNORECASE)


def _split_into_sections(lines: list[Line]) -> tuple[list[Line], list[tuple[Line, list[Line]]]]:
    known = [line for line in lines if line.kind == "heading" and _known(line.text)[0]]
    level = min((line.level for line in known), default=2)
    header: list[Line] = []
    sections: list[tuple[Line, list[Line]]] = []
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.kind == "heading":
            is_headline = not sections and not header and line not in known and _heads_no_section(following, known)
            opens = (line.level <= level and not is_headline) or (
                _known(line.text)[0] == "narrative" and line.level < 3
            )
        else:
            opens = not known and _is_plain_heading(line, _known(sections[-1][0].text)[0] if sections else "contact")
        if opens:
            sections.append((line, []))
        else:
            (sections[-1][1] if sections else header).append(line)
    return header, sections


def _is_plain_heading(line: Line, inside: str) -> bool:
    """In a resume with no `##`. A line such as `Notes:` in the middle of a job must not hide all that follows."""
    kind, stands_out = _known(line.text)[0], line.text.isupper() or line.text.startswith("**")
    if line.kind != "text" or kind not in ("", "narrative"):
        return line.kind == "text"
    if kind:
        return stands_out and line.after_gap
    is_title = (
        stands_out and line.after_gap and len(line.text) < 40 and bool(re.fullmatch(r"[^\d|,.:]+:?\**", line.text))
    )
    return is_title and inside not in ("contact", "experience", "education", "projects", "skills")


def _heads_no_section(following: Line | None, known: list[Line]) -> bool:
    if following is None or following in known:
        return following is not None
    return following.kind == "text" and "@" in following.text


def _read_header(profile: Profile, lines: list[Line]) -> None:
    prose: list[Statement] = []
    for index, line in enumerate(lines):
        parts = split_at_bars(line.text)
        wraps = bool(prose) and not line.after_gap and len(parts) == 1 and "@" not in line.text
        is_contact = bool(_CONTACT.search(line.text))
        if wraps or (
            len(parts) == 1 and len(line.text) > _LONGEST_CONTACT and "@" not in line.text and " " in line.text
        ):
            add_statement(prose, line)
        elif (
            index == 0
            and not is_contact
            and line.kind != "bullet"
            and not re.fullmatch(r"[\w .-]+, [\w .]+", line.text)
        ):
            profile.headline = line.text
        else:
            profile.contacts += _contacts(line)
    if prose:
        profile.sections.append(Section("summary", "", prose[0].line, prose))


def _contacts(line: Line) -> list[Statement]:
    return [Statement(part, False, line.number, line.marks) for part in split_at_bars(line.text)]


def _read_section(profile: Profile, heading: Line, body: list[Line], name: str) -> None:
    kind = _known(heading.text)[0] or "other"
    title = heading.text.strip("*_: ")
    if kind == "narrative":
        lines = [f"- {line.text}" if line.kind == "bullet" else line.text for line in body]
        profile.narrative = "\n".join(filter(None, [profile.narrative, f"{title}:", *lines]))
    elif kind == "contact":
        profile.contacts += [contact for line in body for contact in _contacts(line)]
    elif not body:
        profile.warnings.append(f"{name}, line {heading.number}: nothing stands under this heading; it does not print.")
    elif kind in ("skills", "languages"):
        profile.sections.append(Section(kind, title, heading.number, _read_lists(body), [], heading.marks))
    else:
        profile.sections.append(Section(kind, title, heading.number, *read_entries(body, kind), heading.marks))


def _read_lists(lines: list[Line]) -> list[Statement]:
    """One line for each group: bullets under a label or subheading follow it, with commas between them."""
    statements: list[Statement] = []
    label: Line | None = None
    for line in lines:
        bare = line.text.strip("*_ ")
        if line.kind == "heading" or bare.endswith(":") or (line.kind == "text" and line.text == f"**{bare}**"):
            label = line
            statements.append(Statement(f"{bare.rstrip(':*_ ')}:", True, line.number, line.marks))
        elif label and (label.kind != "bullet" or line.indent > label.indent) and ": " not in line.text:
            statements[-1].text += f"{'' if statements[-1].text.endswith((':', ',')) else ','} {line.text}"
        elif statements and line.kind == "text" and statements[-1].text.endswith(","):
            statements[-1].text += f" {line.text}"
        else:
            label = None
            statements.append(Statement(line.text, True, line.number, line.marks))
    return statements


def kind_of_section(title: str) -> str:
    """Empty for a title that is not known."""
    return _known(title)[0]


def _known(title: str) -> tuple[str, tuple[str, ...]]:
    """The kind of section that a title names, and the languages in which it does."""
    return _section_titles().get(fold(re.sub(r"\([^()]*\)", "", title)), ("", ()))


@cache
def _section_titles() -> dict[str, tuple[str, tuple[str, ...]]]:
    titles: dict[str, tuple[str, tuple[str, ...]]] = {}
    for kind, by_language in shipped(__file__, "words.toml")["sections"].items():
        for language, names in by_language.items():
            for title in map(fold, names):
                titles[title] = (kind, (*titles.get(title, ("", ()))[1], language))
    return titles
