"""Reads the rows under a heading into the Profile's sections."""

from dataclasses import dataclass

from tailor.career.cv import lists
from tailor.career.cv.entries.history import read_entries
from tailor.career.cv.entries.pieces import split_into_pieces
from tailor.career.cv.layout.columns import find_column_gaps
from tailor.career.cv.layout.geometry import Cell, Style, group_into_rows
from tailor.career.cv.layout.paragraphs import Hyphens, WrappedLine, join_wrapped_lines
from tailor.career.cv.sections import SectionRows
from tailor.career.cv.source import CvFile
from tailor.career.cv.vocabulary import has_date_range, is_date
from tailor.career.model import ENTRY_KINDS, Section
from tailor.career.titles import hinted_kind, kind_of_section
from tailor.language.inline import escape_markdown, plain
from tailor.language.names import role_score, school_score, spoken_language_in
from tailor.workspace.notices import Notice


@dataclass
class SectionReader:
    source: CvFile
    hyphens: Hyphens
    body: Style
    kinds: set[str]
    """The kinds of section that the CV has."""

    def lines(self, part: SectionRows, *, is_list: bool) -> list[WrappedLine]:
        """A section whose entries stand in columns is read column by column."""
        is_on_one_page = len({row.page for row in part.rows}) == 1
        cells = [cell for row in part.rows for cell in row.cells]
        columns = _split_into_columns(cells, part.kind) if is_on_one_page else []
        blocks = [group_into_rows(column) for column in columns] if len(columns) > 1 else [part.rows]
        return [line for rows in blocks for line in join_wrapped_lines(rows, self.hyphens, is_list=is_list)]

    def sections(self, part: SectionRows) -> list[Section]:
        """Spoken languages that are listed among the skills become a second section, which has no title."""
        kind, source = part.kind, self.source
        if kind == "languages" and not any(spoken_language_in(row.text) for row in part.rows):
            kind = "skills"
        lines = self.lines(part, is_list=kind in ("skills", "languages", "certifications"))
        section = Section(kind, escape_markdown(part.title), source.at((part.heading or part.rows[0]).words))
        spoken = Section("languages", "", section.at)
        if kind == "other" and not (kind_of_section(part.title) or hinted_kind(part.title)):
            section.kind = kind = self._guess_kind(section, lines)
        if kind == "skills":
            section.statements, spoken.statements = lists.read_skills(lines, source)
        elif kind == "languages":
            section.statements = lists.read_languages(lines, source)
        elif kind in ENTRY_KINDS or (kind == "other" and self._has_entries(lines)):
            section.statements, section.entries = read_entries(lines, kind, self.body, source)
        else:
            section.statements = lists.read_items(lines, source, are_certificates=kind == "certifications")
        if kind == "summary" and len(section.statements) == 1:  # A bullet before a lone paragraph is decoration.
            section.statements[0].bullet = False
        return [one for one in (section, spoken) if one.statements or one.entries]

    def _guess_kind(self, section: Section, lines: list[WrappedLine]) -> str:
        """A section with an unknown title is the experience or education that the CV lacks, if its entries fit."""
        dated = [index for index, line in enumerate(lines) if any(split_into_pieces(one)[1] for one in line.paragraphs)]
        near = [[one.text for line in lines[max(at - 1, 0) : at + 2] for one in line.paragraphs] for at in dated]
        for kind, score in (("experience", role_score), ("education", school_score)):
            fitting = sum(any(score(text) >= 0.8 for text in texts if len(text) < 120) for texts in near)
            if kind not in self.kinds and 2 * fitting > len(dated):
                self.kinds.add(kind)
                self.source.doubt(
                    Notice(
                        "heading_guessed",
                        f"`{plain(section.title)}` was taken for {kind}",
                        title=plain(section.title),
                        kind=kind,
                    ),
                    section.at,
                )
                return kind
        return "other"

    def _has_entries(self, lines: list[WrappedLine]) -> bool:
        """Whether the section has dates, and begins with a line that stands out like the heading of an entry."""
        plain_lines = [
            line for line in lines if line.paragraphs[0].is_bullet or {w.style for w in line.words} == {self.body}
        ]
        paragraphs = [paragraph for line in lines for paragraph in line.paragraphs if not paragraph.is_bullet]
        has_dates = any(
            is_date(one.text) or (has_date_range(one.text[:80]) and split_into_pieces(one)[1]) for one in paragraphs
        )
        first = next((one for one in lines[0].paragraphs if not is_date(one.text)), lines[0].paragraphs[0])
        is_bold = lines[0].words[0].style.bold or first.words[0].style.bold
        return has_dates and lines[0] not in plain_lines and bool(plain_lines or is_bold)


def _split_into_columns(cells: list[Cell], kind: str) -> list[list[Cell]]:
    """Split a section into columns, if they begin on one line in one style and have other styles below."""
    for gap in find_column_gaps(cells):
        left, right = gap.left[0], gap.right[0]
        is_level = abs(left.y - right.y) < 2 and left.style == right.style and not (gap.above or gap.below)
        if not is_level or is_date(left.text) or is_date(right.text):
            continue
        flush = [cell for cell in gap.right if abs(cell.left - right.left) < 2]
        has_other_styles = all(any(cell.style != left.style for cell in side) for side in (gap.left, flush))
        dated = {any(is_date(cell.text) for cell in side) for side in (gap.left, gap.right)}
        if has_other_styles and (dated == {True} or (dated == {False} and kind not in ("experience", "education"))):
            return [gap.left, *_split_into_columns(gap.right, kind)]
    return [cells]
