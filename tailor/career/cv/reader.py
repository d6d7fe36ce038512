"""Reads the pages of a CV into a Profile."""

from tailor.career.contacts import EMAIL, read_contact
from tailor.career.cv.contents import SectionReader
from tailor.career.cv.header import HeaderReader
from tailor.career.cv.headings import Headings
from tailor.career.cv.layout.columns import find_column_blocks, sidebar_cells
from tailor.career.cv.layout.geometry import Cell, Page, Word, cells_on, text_of
from tailor.career.cv.layout.glyphs import UNREADABLE
from tailor.career.cv.layout.pages import drop_headers_and_footers, select_cv_pages
from tailor.career.cv.layout.paragraphs import Hyphens
from tailor.career.cv.lists import take_languages
from tailor.career.cv.person_name import looks_like_a_persons, put_given_name_first, take_name
from tailor.career.cv.sections import SectionRows, split_into_sections, with_unheaded_roles_apart
from tailor.career.cv.source import CvFile
from tailor.career.cv.unplaced import unplaced_cells
from tailor.career.cv.vocabulary import pattern
from tailor.career.model import CvReading, Origin, Profile, Section, Statement
from tailor.career.titles import language_of_titles, usual_title
from tailor.language.inline import escape_markdown
from tailor.language.tokens import language_of
from tailor.language.words import shortened
from tailor.workspace.notices import Notice


def read_pages(pages: list[Page], source: CvFile) -> CvReading:
    """At least one of the pages must have text."""
    texts = number_lines(pages)
    cv_pages = select_cv_pages([page for page in pages if page.cells])
    all_cells = cells_on(page for page in pages if page.number <= cv_pages[-1].number)
    for page in pages:
        at = Origin(source.name, page=page.number)
        for note in page.notes:
            source.doubt(note, at)
        if page.cells and not page.notes and page not in cv_pages:
            source.doubt(Notice("page_left_out", "this page is not part of the CV, and was left out"), at)
    name = take_name(cv_pages[0])
    drop_headers_and_footers(cv_pages, text_of(name))
    profile = Profile(escape_markdown(text_of(name)), source.at(name) if name else Origin(source.name))
    if any(page.cells for page in cv_pages):
        _read_sections(profile, cv_pages, name, source)
        for cell in unplaced_cells(cells_on(cv_pages), profile, [doubt.message for doubt in source.doubts]):
            if not pattern("signature").match(cell.text):
                source.doubt(
                    Notice(
                        "part_not_read",
                        f"not all of `{shortened(cell.text, 100)}` was given a place",
                        words=shortened(cell.text, 100),
                    ),
                    source.at(cell.words),
                )
    profile.name = put_given_name_first(profile.name)
    _note_what_is_missing(profile, all_cells, source)
    profile.doubts = sorted(source.doubts, key=lambda doubt: (doubt.at.page, doubt.at.line))
    return CvReading(profile, texts)


def number_lines(pages: list[Page]) -> list[str]:
    """Return the text of each page in reading order, and set the page and line number of each word."""
    return [_number_page_lines(page) if page.cells else "" for page in pages]


def _number_page_lines(page: Page) -> str:
    rows = [row for block in find_column_blocks([page], Headings([page])) for row in block.rows]
    lines = []
    for number, row in enumerate(rows, start=1):
        for word in row.words:
            word.page, word.line = page.number, number
        lines.append("  ".join(cell.text if cell.bullet_left is None else f"• {cell.text}" for cell in row.cells))
    return "\n".join(lines)


def _read_sections(profile: Profile, pages: list[Page], name: list[Word], source: CvFile) -> None:
    headings = Headings(pages, adjust_cells=True)
    blocks = find_column_blocks(pages, headings)
    parts = with_unheaded_roles_apart(split_into_sections(blocks, headings))
    cells = cells_on(pages)
    reader = SectionReader(source, Hyphens.from_cells(cells), headings.body, {part.kind for part in parts})
    profile.language = language_of(" ".join(cell.text for cell in cells), language_of_titles(p.title for p in parts))
    header = HeaderReader(text_of(name), source)
    sidebar = sidebar_cells(blocks)
    above: list[Section] = []
    below: list[Section] = []
    for part in parts:
        if part.kind == "summary":
            part.rows = header.take_contacts(part.rows, reader.hyphens)
        if part.kind in ("contact", "personal"):
            header.read(reader.lines(part, is_list=not _has_prose(part)), part.kind if part.heading else "top")
        elif part.rows and part.heading in sidebar:
            target = above if part.kind == "summary" else below
            target.extend(reader.sections(part))
        elif part.rows:
            profile.sections += reader.sections(part)
    profile.sections = [*above, *profile.sections, *below]
    header.add_icon_links(_icon_links_of_the_head(pages[0], parts))
    for section in (one for one in profile.sections if one.kind == "experience" and not one.title):
        section.title = usual_title("experience", profile.language)
        source.doubt(
            Notice("roles_without_heading", "these roles stand under no heading, and were taken for your experience"),
            section.at,
        )
    personal = next((part.title for part in parts if part.kind == "personal"), "")
    header.fill(profile, personal or usual_title("personal", profile.language))
    _gather_languages(profile)
    for word in reader.hyphens.guessed:
        source.doubt(
            Notice(
                "word_may_have_hyphen",
                f"`{word.text}` was split at the end of a line, and may have a hyphen",
                word=word.text,
            ),
            source.at([word]),
        )


def _icon_links_of_the_head(page: Page, parts: list[SectionRows]) -> list[str]:
    """Beside an entry, an icon links to something else, such as a project's source."""
    rows = [(row, part.kind) for part in parts for row in part.rows if row.page == page.number]

    def is_of_the_head(top: float) -> bool:
        nearest = min(rows, key=lambda one: abs(one[0].y - top - one[0].cells[0].size), default=None)
        return nearest is None or nearest[1] in ("contact", "personal")

    return [address for top, address in page.icon_links if is_of_the_head(top)]


def _has_prose(part: SectionRows) -> bool:
    return any(len(row.words) > 9 and len(row.cells) == 1 and "@" not in row.text for row in part.rows)


def _gather_languages(profile: Profile) -> None:
    """Move all spoken languages into one section, which is the CV's own if it has one."""
    sections = [section for section in profile.sections if section.kind == "languages"]
    spoken = list(profile.statements("languages"))
    for section in profile.sections:
        if section.kind in ("personal", "other"):
            spoken += take_languages(section.statements)
    if spoken:
        title = next((one.title for one in sections if one.title), usual_title("languages", profile.language))
        at = profile.sections.index(sections[0]) if sections else len(profile.sections)
        profile.sections[at : at + 1] = [Section("languages", title, spoken[0].at, spoken)]
    profile.sections = [one for one in profile.sections if one not in sections[1:] and (one.statements or one.entries)]


def _note_what_is_missing(profile: Profile, cells: list[Cell], source: CvFile) -> None:
    """An e-mail address that the head of the CV lacks may stand in a footer or on the cover sheet."""
    if not any(read_contact(contact.text).kind == "email" for contact in profile.contacts):
        for cell in cells:
            if email := EMAIL.search(cell.text):
                at = source.at(cell.words)
                profile.contacts.append(Statement(escape_markdown(email[0]), False, at))
                source.doubt(
                    Notice(
                        "email_may_be_anothers",
                        f"`{email[0]}` stands outside the head of the CV, and may be someone else's",
                        email=email[0],
                    ),
                    at,
                )
                break
        else:
            source.doubt(Notice("no_email_found", "no e-mail address was found"))
    if not profile.name:
        source.doubt(Notice("no_name_found", "no name was found"))
    elif not looks_like_a_persons(profile.name) or (profile.name.isascii() and " " not in profile.name):
        source.doubt(Notice("name_guessed", f"`{profile.name}` was taken for your name", name=profile.name), profile.at)
    if not profile.entries("experience"):
        source.doubt(Notice("no_experience_found", "no work experience was found"))
    for cell in (cell for cell in cells if UNREADABLE in cell.text):
        source.doubt(
            Notice("cv_letters_unreadable", f"some letters of `{cell.text[:60]}` cannot be read", words=cell.text[:60]),
            source.at(cell.words),
        )
