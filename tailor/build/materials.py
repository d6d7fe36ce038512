"""What documents are made from. Each is read once in a run, and parsed only when some step has work to do."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tailor.build.once import Once
from tailor.build.profile_chain import ProfileChain
from tailor.workspace.digests import digest, digest_of, file_digest
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import MAX_TREE_BYTES, QUARRIES, SKILLS, Workspace

if TYPE_CHECKING:
    from tailor.compose.quarry import Stored
    from tailor.jobs.tracker import Tracker
    from tailor.language.vocabulary import Vocabulary
    from tailor.matching.evidence import Career
    from tailor.matching.requirements import Wanted
    from tailor.profile.model import Profile


@dataclass(frozen=True)
class MasterResume:
    name: str
    text: str


class Materials:
    """Of one profile, or of a master resume that a request named, which has no quarry file."""

    def __init__(self, workspace: Workspace, locator: str, chain: ProfileChain | None) -> None:
        self.locator = locator
        self.path = workspace.path(locator)
        self.chain = chain
        self.merged = chain if chain and not chain.is_plain else None
        """The chain, where the master resume is not the whole profile."""
        self._workspace = workspace
        self._once = Once()

    @property
    def master_resume(self) -> MasterResume:
        """Where there are other sources too, all of them written as one."""

        def read() -> MasterResume:
            if self.merged:
                from tailor.profile.writing import as_master_resume

                return MasterResume(self.merged.home.final, as_master_resume(self.profile))
            return MasterResume(self._workspace.name(self.path), self._workspace.read_text(self.path))

        return self._once("master resume", read)

    @property
    def files(self) -> list[Path]:
        """Those that exist."""
        sources = [self._workspace.root / path for path in self.merged.inputs] if self.merged else [self.path]
        return self._once("files", lambda: [*filter(os.path.isfile, sources), *self.wordings])

    @property
    def wordings(self) -> list[Path]:
        """The quarry's file and the person's own skills, where they exist."""
        paths = (*self._quarry_files, self._workspace.root / SKILLS)
        return self._once("wordings", lambda: [path for path in paths if os.path.isfile(path)])

    @property
    def digest(self) -> str:
        def find() -> str:
            facts = self.merged.digest if self.merged else digest(self.master_resume.text.encode())
            return digest_of(facts, list(map(file_digest, self.wordings)))

        return self._once("digest", find)

    @property
    def profile(self) -> "Profile":
        from tailor.profile.master_resume import parse_master_resume

        if self.merged:
            return self.merged.profile
        return self._once("profile", lambda: parse_master_resume(self.master_resume.text, self.master_resume.name))

    @property
    def unplaced(self) -> list[str]:
        """Warnings of the master resume's lines. A merged profile's chain gives its own."""
        return [] if self.merged else self.profile.warnings

    @property
    def profile_if_it_parses(self) -> "Profile | None":
        """With a plain template or a hand-written source, the master resume is only context."""
        try:
            return self.profile
        except TailorError:
            return None

    @property
    def quarry_path(self) -> Path:
        """A file that exists stays the quarry when new headings make the master resume seem of another language."""
        own = self._quarry_folder / f"cv.{self.profile.language}.yaml"
        return self._quarry_files[0] if len(self._quarry_files) == 1 else own

    @property
    def quarry_data(self) -> bytes | None:
        def read() -> bytes | None:
            return self._workspace.read_if_there(self.quarry_path, limit=MAX_TREE_BYTES) if self._quarry_files else None

        return self._once("quarry data", read)

    @property
    def quarry(self) -> "Stored":
        from tailor.compose.quarry import load_quarry
        from tailor.workspace.journal_store import recall

        def load() -> "Stored":
            lineage = recall(self._workspace, self.lineage_key)
            return load_quarry(self.profile, lineage, self.quarry_data, self._workspace.name(self.quarry_path))

        return self._once("quarry", load)

    @property
    def lineage_key(self) -> str:
        return f"lineage:{self.locator}"

    @property
    def vocabulary(self) -> "Vocabulary":
        from tailor.language.vocabulary import vocabulary_of

        return self._once("skills", lambda: vocabulary_of(self._workspace))

    @property
    def career(self) -> "Career":
        from tailor.compose.quarry import career_of
        from tailor.language.tokens import language_of
        from tailor.matching.evidence import Career

        def read() -> Career:
            if self.profile_if_it_parses:
                return career_of(self.quarry.tree, self.prose_language, self.vocabulary)
            text = self.master_resume.text
            return Career({str(n): line for n, line in enumerate(text.split("\n"))}, language_of(text), self.vocabulary)

        return self._once("career", read)

    @property
    def prose_language(self) -> str:
        from tailor.language.tokens import language_of

        return self._once("language", lambda: language_of(self.master_resume.text, self.profile.language))

    def wanted(self, tracker: "Tracker") -> "Wanted":
        from tailor.matching.requirements import find_requirements

        return find_requirements(tracker.position, tracker.description, self.vocabulary)

    @property
    def _quarry_files(self) -> list[Path]:
        return self._once("quarries", lambda: sorted(self._quarry_folder.glob("cv.??.yaml")) if self.chain else [])

    @property
    def _quarry_folder(self) -> Path:
        return self._workspace.root / (self.chain.home.quarries if self.chain else QUARRIES)
