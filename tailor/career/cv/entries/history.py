"""Reads a section of roles, degrees or projects into the Profile's entries."""

import re
from dataclasses import dataclass
from itertools import takewhile, zip_longest

from tailor.career.cv.entries.boundaries import group_entries, heading_lines
from tailor.career.cv.entries.fields import Fields, read_fields
from tailor.career.cv.entries.lines import EntryLine, classify_lines
from tailor.career.cv.entries.pieces import Piece
from tailor.career.cv.layout.geometry import Style, markdown_of
from tailor.career.cv.layout.paragraphs import WrappedLine
from tailor.career.cv.source import CvFile
from tailor.career.cv.vocabulary import count_lower_case_words
from tailor.career.model import Entry, Statement
from tailor.language.dates import Period, is_in_order
from tailor.language.inline import escape_markdown, plain
from tailor.language.names import degree_score, employer_score, role_score, school_score
from tailor.workspace.notices import Notice, reworded


@dataclass
class _Draft:
    entry: Entry
    fields: Fields
    items: list[EntryLine]

    @property
    def has_other_names(self) -> bool:
        """Whether a piece that was left over looks more like a title or an employer than the one that was taken."""
        taken = ((role_score, self.entry.title), (employer_score, self.entry.organization))
        left = [piece.text for piece in self.fields.unused if len(piece.words) < 7]
        return any(score(text) >= 0.7 > score(plain(own)) for score, own in taken for text in left)


def read_entries(
    lines: list[WrappedLine], kind: str, body: Style, source: CvFile
) -> tuple[list[Statement], list[Entry]]:
    """Return the statements that stand before any entry, and the entries."""
    loose, groups = group_entries(classify_lines(lines, bold_is_heading=source.is_from_tailor), kind, body)
    headings = [_heading_pieces(items) for items in groups]
    all_fields = list(map(_read_own_theme_heading, groups)) if source.is_from_tailor else read_fields(headings, kind)
    drafts = [_draft_entry(items, fields, source) for items, fields in zip(groups, all_fields, strict=True)]
    statements = _statements(loose, source)
    drafts = _merge_false_entries(drafts, kind, statements, source)
    if kind in ("experience", "education"):
        if not source.is_from_tailor:
            drafts = _share_employers(drafts)
        for draft in drafts:
            _record_doubts(draft, kind, source)
    return statements, [draft.entry for draft in drafts]


def _heading_pieces(items: list[EntryLine]) -> list[Piece]:
    """Return the pieces of an entry's heading, and set the line number of each."""
    named = [item for item in heading_lines(items) if item.pieces]
    for number, item in enumerate(named):
        for piece in item.pieces:
            piece.line = number
    return [piece for item in named for piece in item.pieces]


def _read_own_theme_heading(items: list[EntryLine]) -> Fields:
    """Read a heading that one of tailor's themes set. Nothing is guessed, so a name may hold a comma or a town."""
    heading = heading_lines(items)
    last = next((index for index, item in enumerate(heading) if item.dates), 0)
    dates = {(word.line, word.left) for item in heading if item.dates for word in item.dates.piece.words}
    words = [word for item in heading[: last + 1] for word in item.heading if (word.line, word.left) not in dates]
    bold = Piece(list(takewhile(lambda word: word.style.bold, words)))
    rest = Piece(words[len(bold.words) :])
    dot = rest.text.rfind("· ") if "· " in rest.text else len(rest.text)
    parts = (bold, rest.between(0, dot), rest.between(dot))
    title, organization, location = (piece if piece.words else None for piece in parts)
    return Fields(title, organization, location, [piece for item in heading[last + 1 :] for piece in item.pieces])


def _draft_entry(items: list[EntryLine], fields: Fields, source: CvFile) -> _Draft:
    entry = Entry("", source.at(items[0].heading or items[0].body[0].words))
    for name in ("title", "organization", "location"):
        if piece := getattr(fields, name):
            has_a_link = name != "location" and any(word.link.startswith("http") for word in piece.words)
            setattr(entry, name, markdown_of(piece.words) if has_a_link else escape_markdown(piece.text))
            entry.origins[name] = source.at(piece.words)
    if dates := next((item.dates for item in items if item.dates), None):
        entry.period, entry.origins["period"] = dates.period, source.at(dates.piece.words)
    entry.statements = _statements(items, source, fields)
    return _Draft(entry, fields, items)


def _statements(items: list[EntryLine], source: CvFile, fields: Fields | None = None) -> list[Statement]:
    """Keep all text that did not become one of the `fields`, as it was written."""
    heading = heading_lines(items) if fields else []
    statements = []
    named = [item for item in heading if item.pieces]
    for item in items:
        unused = [one for one in fields.unused if one.line == named.index(item)] if fields and item in named else []
        is_whole = item not in heading or (_are_all_of(unused, item) and not item.dates)
        if is_whole and item.heading:
            statements.append(source.statement(item.heading, bullet=False))
        elif unused:
            text = ", ".join(markdown_of(piece.words) for piece in unused)
            statements.append(Statement(text, False, source.at(unused[0].words)))
        statements += [source.statement(paragraph.words, bullet=paragraph.is_bullet) for paragraph in item.body]
    return statements


def _are_all_of(pieces: list[Piece], line: EntryLine) -> bool:
    """Whether they are the line's own pieces, or those split further, as where a link ends."""
    words, whole = (sum(len(piece.words) for piece in some) for some in (pieces, line.pieces))
    return pieces == line.pieces or (len(pieces) > 1 and words == whole)


def _merge_false_entries(drafts: list[_Draft], kind: str, loose: list[Statement], source: CvFile) -> list[_Draft]:
    """A dated line with no name, or a prize under a degree, belongs to the entry above."""
    kept: list[_Draft] = []
    for draft in drafts:
        text = f"{draft.entry.title} {draft.entry.organization}".strip()
        has_other_style = kept and draft.items[0].style != kept[-1].items[0].style
        is_complete = draft.entry.title and draft.entry.organization
        is_remark = kind == "education" and has_other_style and not is_complete
        if not text or (is_remark and not degree_score(text) and not school_score(text)):
            statements = kept[-1].entry.statements if kept else loose
            statements += _statements(draft.items, source)
        else:
            kept.append(draft)
    return kept


def _share_employers(drafts: list[_Draft]) -> list[_Draft]:
    """An employer that is named once stands for each role below it."""
    kept: list[_Draft] = []
    for draft, following in zip_longest(drafts, drafts[1:]):
        above = kept[-1] if kept else None
        if following and _is_only_an_employer(draft, following):
            draft.entry.organization, draft.entry.title = draft.entry.organization or draft.entry.title, ""
            draft.entry.origins.setdefault("organization", draft.entry.at)
        if above and not draft.entry.organization and above.entry.organization and _employer_covers_next_role(above):
            draft.entry.organization = above.entry.organization
            draft.entry.origins["organization"] = above.entry.origin("organization")
            if not draft.entry.location and _location_belongs_to_employer(above):
                draft.entry.location, draft.entry.origins["location"] = (
                    above.entry.location,
                    above.entry.origin("location"),
                )
            draft.fields.organization = None
            draft.fields.is_sure = True
            if not above.entry.title:
                draft.entry.statements[:0] = kept.pop().entry.statements
        kept.append(draft)
    return kept


def _is_only_an_employer(draft: _Draft, following: _Draft) -> bool:
    if following.entry.organization or not following.entry.title or any(s.bullet for s in draft.entry.statements):
        return False
    inner, outer = following.entry.period, draft.entry.period
    is_within = not outer or bool(inner and outer.start[:4] <= inner.start[:4] and inner.end[:4] <= outer.end[:4])
    is_a_role = bool(draft.entry.title) and max(role_score(draft.entry.title), degree_score(draft.entry.title)) >= 0.8
    return is_within and not is_a_role and not (draft.entry.title and draft.entry.organization)


def _employer_covers_next_role(above: _Draft) -> bool:
    """Whether its employer stood on a line above the title, or was itself taken from the entry above."""
    title, organization = above.fields.title, above.fields.organization
    return not above.entry.title or not title or not organization or organization.line < title.line


def _location_belongs_to_employer(above: _Draft) -> bool:
    location, organization = above.fields.location, above.fields.organization
    return not location or not organization or location.line == organization.line


def _record_doubts(draft: _Draft, kind: str, source: CvFile) -> None:
    entry, period = draft.entry, draft.entry.period
    title, organization = ("title", "employer") if kind == "experience" else ("degree", "school")
    label = ", ".join(filter(None, (entry.title, entry.organization)))
    for name, value in ((title, entry.title), (organization, entry.organization)):
        if not value:
            source.doubt(
                Notice("entry_lacks_field", f"no {name} was found for `{label}`", name=name, entry=label), entry.at
            )
    for name, value in ((title, entry.title), (organization, entry.organization)):
        if value and draft.fields.is_sure and not _could_be(name, plain(value)):
            source.doubt(
                Notice(
                    "field_looks_odd",
                    f"`{value}` was taken for the {name}, but does not look like one",
                    name=name,
                    value=value,
                ),
                entry.at,
            )
    if kind == "experience" and entry.title and entry.organization and draft.fields.is_sure and draft.has_other_names:
        source.doubt(
            Notice(
                "entry_has_further_name",
                f"the heading of `{label}` has a further name, which may be the employer or the title",
                entry=label,
            ),
            entry.at,
        )
    if not draft.fields.is_sure:
        source.doubt(
            Notice(
                "fields_may_be_swapped",
                f"`{entry.title}` was taken for the {title}; it may be the {organization}",
                value=entry.title,
                name=title,
                other=organization,
            ),
            entry.at,
        )
    if period is None and kind == "experience":
        source.doubt(Notice("entry_lacks_dates", f"no dates were found for `{label}`", entry=label), entry.at)
    elif period and (cause := _problem_with(period)):
        source.doubt(reworded(cause, f"the dates `{period.typed}` {cause}"), entry.origin("period"))


def _could_be(name: str, text: str) -> bool:
    """A number or a sentence is no name, and neither is one with the words of the other field alone."""
    if not re.search(r"[^\W\d]{3}|[A-Z].*[A-Z]|\d[A-Z]", text) or text.count(")") != text.count("("):
        return False
    if name == "title":
        return role_score(text) > 0 or (
            not employer_score(text) and not school_score(text) and count_lower_case_words(text) < 3
        )
    if name == "employer":
        return count_lower_case_words(text) < 3 and not re.match("(?i)(?:department|division|abteilung)\\b", text)
    return name == "degree" or (not degree_score(text) and count_lower_case_words(text) < 3)


def _problem_with(period: Period) -> str:
    if not (period.start or period.end[:1].isdigit()):
        return Notice("dates_unreadable", "cannot be read", dates=period.typed)
    if not is_in_order(period.start, period.end):
        return Notice("dates_run_backwards", "end before they start", dates=period.typed)
    if re.search(r"\b(0?[1-9]|1[0-2])/(?!\1/)(?:0?[1-9]|1[0-2])/\d{4}", period.typed):
        return Notice(
            "dates_ambiguous",
            f"were read as {period.start} to {period.end}; day and month may be the reverse",
            dates=period.typed,
            start=period.start,
            end=period.end,
        )
    return ""
