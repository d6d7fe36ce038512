"""From the pages of a CV to a Profile."""

from dataclasses import replace

from tailor.language.inline import literal
from tailor.language.tokens import language_of
from tailor.profile.contacts import EMAIL, read_contact
from tailor.profile.cv import lists
from tailor.profile.cv.columns import blocks_of, splits_of
from tailor.profile.cv.glyphs import UNREADABLE
from tailor.profile.cv.header import Header, labelled_name, read_header, take_name
from tailor.profile.cv.headings import Headings
from tailor.profile.cv.history import read_history
from tailor.profile.cv.layout import Cell, Page, Row, Word, rows_of, text_of
from tailor.profile.cv.pages import drop_headers_and_footers, pages_of_the_cv
from tailor.profile.cv.paragraphs import Hyphens, Line, lines_of
from tailor.profile.cv.sections import Part, parts_of
from tailor.profile.cv.source import Source
from tailor.profile.cv.wording import is_date
from tailor.profile.model import ENTRY_KINDS, Origin, Profile, Reading, Section, Statement
from tailor.profile.names import spoken_language_in
from tailor.profile.titles import language_of_titles, usual_title


def read_pages(pages: list[Page], source: Source) -> Reading:
    """`pages` has some text."""
    texts = [_numbered(page) for page in pages]
    own = pages_of_the_cv([page for page in pages if page.cells])
    everything = [cell for page in pages if page.number <= own[-1].number for cell in page.cells]
    for page in pages:
        notes = page.notes or ["this page is not part of the CV, and was left out"] * (
            page not in own and bool(page.cells)
        )
        for note in notes:
            source.doubt(note, Origin(source.name, page=page.number))
    name = take_name(own[0])
    drop_headers_and_footers(own, text_of(name))
    profile = (
        _Reader(own, source).read(name)
        if any(page.cells for page in own)
        else Profile(literal(text_of(name)), source.at(name or everything[0].words))
    )
    _fill_in(profile, everything, source)
    profile.doubts = sorted(source.doubts, key=lambda doubt: (doubt.at.page, doubt.at.line))
    return Reading(profile, texts)


def text_of_pages(pages: list[Page]) -> list[str]:
    return [_numbered(page) for page in pages]


def _numbered(page: Page) -> str:
    """The page's text in reading order. Each word learns its page and line."""
    if not page.cells:
        return ""
    as_it_stands = replace(page, cells=list(page.cells))
    rows = [row for block in blocks_of([as_it_stands], Headings([as_it_stands], join=False)) for row in block.rows]
    for number, row in enumerate(rows, start=1):
        for word in row.words:
            word.page, word.line = page.number, number
    return "\n".join("  ".join("• " * (cell.mark is not None) + cell.text for cell in row.cells) for row in rows)


class _Reader:
    def __init__(self, pages: list[Page], source: Source) -> None:
        self._source = source
        self._headings = Headings(pages)
        self._hyphens = Hyphens.of([cell for page in pages for cell in page.cells])
        self._parts = parts_of(blocks_of(pages, self._headings), self._headings)
        prose = " ".join(cell.text for page in pages for cell in page.cells)
        self._language = language_of(prose, language_of_titles(part.title for part in self._parts))

    def read(self, name: list[Word]) -> Profile:
        source, header = self._source, Header(text_of(name))
        profile = Profile(
            literal(text_of(name)), source.at(name) if name else Origin(source.name), language=self._language
        )
        for part in self._parts:
            if part.kind in ("contact", "personal"):
                self._read_head(header, part)
            elif part.rows:
                profile.sections += self._sections(part)
        if labelled := labelled_name(header):
            profile.name, profile.at = labelled.text, labelled.at
        if header.headline:
            profile.headline, profile.headline_at = header.headline.text, header.headline.at
        profile.contacts = list({contact.text: contact for contact in header.contacts}.values())
        for kind, statements in (("personal", header.personal), ("summary", header.prose)):
            title = next((part.title for part in self._parts if part.kind == kind == "personal"), "")
            if statements:
                title = title or usual_title(kind, self._language) * (kind == "personal")
                profile.sections.insert(0, Section(kind, title, statements[0].at, statements))
        self._gather_languages(profile)
        for word in self._hyphens.removed:
            source.doubt(f"`{word.text}` was split at the end of a line, and may have a hyphen", source.at([word]))
        return profile

    def _gather_languages(self, profile: Profile) -> None:
        """Into one section: the CV's own, if it has one."""
        found = [section for section in profile.sections if section.kind == "languages"]
        spoken = [statement for section in found for statement in section.statements]
        spoken += [
            one
            for s in profile.sections
            if s.kind in ("personal", "other")
            for one in lists.take_languages(s.statements)
        ]
        for section in found:
            section.statements = []
        if spoken and not found:
            found.append(Section("languages", usual_title("languages", self._language), spoken[0].at))
            profile.sections += found
        if spoken:
            found[0].statements = spoken
        profile.sections = [section for section in profile.sections if section.statements or section.entries]

    def _read_head(self, header: Header, part: Part) -> None:
        lines = [
            line
            for rows in self._side_by_side(part)
            for line in lines_of(
                rows,
                self._hyphens,
                is_list=not any(len(row.words) > 9 and len(row.cells) == 1 and "@" not in row.text for row in rows),
            )
        ]
        read_header(header, lines, self._source, is_top=part.heading is None)

    def _sections(self, part: Part) -> list[Section]:
        assert part.heading
        kind, source = part.kind, self._source
        if kind == "languages" and not any(spoken_language_in(row.text) for row in part.rows):
            kind = "skills"
        is_list = kind in ("skills", "languages", "certifications")
        lines = [line for rows in self._side_by_side(part) for line in lines_of(rows, self._hyphens, is_list=is_list)]
        section = Section(kind, literal(part.title), source.at(part.heading.words))
        spoken: list[Statement] = []
        if kind == "skills":
            section.statements, spoken = lists.read_skills(lines, source)
        elif kind == "languages":
            section.statements = lists.read_languages(lines, source)
        elif kind in ENTRY_KINDS or (kind == "other" and self._has_entries(lines)):
            section.statements, section.entries = read_history(lines, kind, self._headings.body, source)
        else:
            section.statements = lists.read_items(lines, source, at_dots=kind == "certifications")
        languages = Section("languages", usual_title("languages", self._language), section.at, spoken)
        return [one for one in (section, languages) if one.statements or one.entries]

    def _has_entries(self, lines: list[Line]) -> bool:
        """Whether lines that stand out, and have dates, head what follows them."""
        paragraphs = [paragraph for line in lines for paragraph in line.paragraphs]
        heads = [
            line
            for line in lines
            if not line.paragraphs[0].is_bullet and any(word.style != self._headings.body for word in line.words)
        ]
        return (
            bool(heads)
            and heads[0] is lines[0]
            and any(is_date(one.text) for one in paragraphs)
            and (len(lines) > len(heads) or lines[0].words[0].style.bold)
        )

    def _side_by_side(self, part: Part) -> list[list[Row]]:
        """A section whose entries stand in columns is read column by column."""
        if len({row.page for row in part.rows}) != 1:
            return [part.rows]
        return (
            [rows_of(column) for column in columns]
            if len(columns := self._columns([cell for row in part.rows for cell in row.cells], part.kind)) > 1
            else [part.rows]
        )

    def _columns(self, cells: list[Cell], kind: str) -> list[list[Cell]]:
        for split in splits_of(cells):
            left, right = split.left[0], split.right[0]
            if (
                split.above
                or split.below
                or abs(left.y - right.y) > 2
                or left.style != right.style
                or is_date(left.text)
                or is_date(right.text)
            ):
                continue
            flush = [cell for cell in split.right if abs(cell.left - right.left) < 2]
            has_lesser_lines = all(any(cell.style != left.style for cell in side) for side in (split.left, flush))
            dated = [any(is_date(cell.text) for cell in side) for side in (split.left, split.right)]
            if (
                len(flush) > 1
                and has_lesser_lines
                and dated[0] == dated[1]
                and (dated[0] or kind not in ("experience", "education"))
            ):
                return [split.left, *self._columns(split.right, kind)]
        return [cells]


def _fill_in(profile: Profile, cells: list[Cell], source: Source) -> None:
    """What the head of the CV lacks may stand in a footer or on the cover sheet."""
    if not any(read_contact(contact.text).kind == "email" for contact in profile.contacts):
        found = next(((cell, email) for cell in cells if (email := EMAIL.search(cell.text))), None)
        if found:
            profile.contacts.append(Statement(literal(found[1][0]), False, source.at(found[0].words)))
            source.doubt(
                f"`{found[1][0]}` stands outside the head of the CV, and may be someone else's",
                source.at(found[0].words),
            )
        else:
            source.doubt("no e-mail address was found")
    if not profile.name:
        source.doubt("no name was found")
    if not profile.entries("experience"):
        source.doubt("no work experience was found")
    for cell in cells:
        if UNREADABLE in cell.text:
            source.doubt(f"some letters of `{cell.text[:60]}` cannot be read", source.at(cell.words))
