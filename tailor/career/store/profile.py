"""A person's facts, read from their master resume or merged from their other files."""

from dataclasses import dataclass

from tailor.career.line_history import HistoryFile
from tailor.career.markdown.encoding import decode_career
from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.model import Entry, Profile, Section
from tailor.career.saving import LineHome, MarkdownHome
from tailor.career.store.paths import CareerPaths
from tailor.career.tree.derive import derive
from tailor.language.tokens import language_of
from tailor.workspace.errors import Code, TailorError
from tailor.workspace.folder import Workspace
from tailor.workspace.notices import Notice
from tailor.workspace.text import tidy


@dataclass(frozen=True)
class StoredProfile:
    workspace: Workspace
    paths: CareerPaths
    facts: Profile
    line_home: LineHome
    """Where a person's edit of a line is written."""
    is_merged: bool
    """False where the master resume is the whole profile."""
    review_warnings: list[str]
    warnings: list[str]
    """They name lines that may have been misread."""

    @property
    def prose_language(self) -> str:
        """The language of most of its words, which may differ from that of its headings."""
        sections = self.facts.sections
        holders: list[Section | Entry] = [*sections, *(entry for section in sections for entry in section.entries)]
        return language_of(" ".join(line.text for one in holders for line in one.statements), self.facts.language)

    def further_language(self, language: str | None) -> str:
        """The given language, or an empty text if it is the profile's own."""
        return language if language and language != self.facts.language else ""

    def history_file(self, kind: str) -> HistoryFile:
        if self.paths.home:
            return HistoryFile.of(self.workspace, self.paths.home, kind)
        key = f"lineage:{self.workspace.locator(self.paths.master)}"
        return HistoryFile(self.workspace, f"{self.paths.id}.{kind}", key)


def read_profile(workspace: Workspace, paths: CareerPaths) -> StoredProfile:
    """Unlike `load_profile`, this reads the files as they are, and moves no line into the master resume."""
    locator, name = workspace.locator(paths.master), workspace.name(paths.master)

    def master(data: bytes) -> MarkdownHome:
        return MarkdownHome(locator, name, data, lambda text: derive(parse_master_resume(tidy(text), name)))

    if not paths.home or paths.is_plain(workspace):
        if paths.home and not paths.master.exists():
            message = f"{name} does not exist. Write it, or give your CV to `tailor ingest-cv`."
            raise TailorError(Code.FILE_NOT_FOUND, Notice("no_profile", message))
        data = workspace.read(paths.master)
        facts = parse_master_resume(tidy(decode_career(data, name).text), name)
        return StoredProfile(workspace, paths, facts, master(data), False, [], facts.warnings)
    # Merging needs pydantic, which a master resume alone never loads.
    from tailor.career.store.profile_files import ProfileFiles

    files = ProfileFiles.read(workspace, paths.home)
    line_home: LineHome = master(files.contents[locator]) if files.merged.has_master else files
    return StoredProfile(workspace, paths, files.profile, line_home, True, files.review_warnings, files.merged.warnings)
