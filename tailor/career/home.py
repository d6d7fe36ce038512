"""Where a profile's files are. The default one has its own places; any other is a folder of the same shape."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.folder import MASTER_RESUME, QUARRIES, Workspace
from tailor.workspace.notices import Notice

DEFAULT_PROFILE = "default"
PROFILES = "data/profiles"
PROPOSALS_FILE = "proposals.jsonl"
CV_SUFFIXES = (".pdf", ".docx", ".json")

_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_RESERVED = ("cv", "authored", "generated", "overrides", "final", "backups", "con", "prn", "aux", "nul")


@dataclass(frozen=True)
class ProfileHome:
    """Its paths are relative to the workspace."""

    id: str = DEFAULT_PROFILE

    @property
    def folder(self) -> str:
        return PROFILES if self.id == DEFAULT_PROFILE else f"{PROFILES}/{self.id}"

    @property
    def master_resume(self) -> str:
        return MASTER_RESUME if self.id == DEFAULT_PROFILE else f"{self.folder}/full_resume.md"

    @property
    def quarries(self) -> str:
        return QUARRIES if self.id == DEFAULT_PROFILE else f"{self.folder}/quarry"

    @property
    def proposals(self) -> str:
        return f"{self.quarries}/{PROPOSALS_FILE}"

    @property
    def preferences(self) -> str:
        return f"{'data' if self.id == DEFAULT_PROFILE else self.folder}/preferences/search-preferences.yaml"

    @property
    def answers(self) -> str:
        return f"{'data' if self.id == DEFAULT_PROFILE else self.folder}/evidence/answers.yaml"

    def judgements(self, job_id: int | None, tracker: Path) -> str:
        """A job that has an id keeps its judgements when its note is renamed."""
        name = f"job-{job_id}" if job_id else f"note-{tracker.stem}"
        return f"{self.answers.rpartition('/')[0]}/{name}.yaml"

    @property
    def cv_record(self) -> str:
        return f"{self.folder}/cv/source.json"

    @property
    def latex_imports(self) -> str:
        return f"{self.folder}/latex-imports.json"

    @property
    def open_questions(self) -> str:
        return f"{self.folder}/open-questions.json"

    @property
    def raw_text(self) -> str:
        return f"{self.folder}/cv/raw-text.txt"

    @property
    def authored(self) -> str:
        return f"{self.folder}/authored/profile.md"

    @property
    def generated(self) -> str:
        return f"{self.folder}/generated/candidate-profile.generated.yaml"

    @property
    def overrides(self) -> str:
        return f"{self.folder}/overrides/candidate-profile.override.yaml"

    @property
    def final(self) -> str:
        return f"{self.folder}/final/candidate-profile.yaml"

    @property
    def as_printed(self) -> str:
        return f"{self.folder}/final/as-printed.json"

    def cvs(self, workspace: Workspace) -> list[str]:
        """The files in its `cv/` that could be the CV."""
        paths = (f"{self.folder}/cv/{name}" for name in _names_in(workspace.root / self.folder / "cv"))
        return [path for path in paths if self.is_cv(path)]

    def is_cv(self, path: str) -> bool:
        folder, _, name = path.rpartition("/")
        is_there = folder == f"{self.folder}/cv" and path != self.cv_record
        return is_there and name[0] not in ".~" and name.lower().endswith(CV_SUFFIXES)

    def inputs(self, workspace: Workspace) -> list[str]:
        """The paths of those input files that exist."""
        paths = (self.master_resume, self.authored, self.overrides, self.cv_record, self.open_questions)
        return [path for path in paths if os.path.lexists(workspace.root / path)] + self.cvs(workspace)

    def is_plain(self, inputs: Iterable[str]) -> bool:
        """A master resume alone is its own final profile, and needs no other file."""
        return set(inputs) <= {self.master_resume, self.cv_record}

    def exists(self, workspace: Workspace) -> bool:
        return bool(self._sources(workspace))

    def _sources(self, workspace: Workspace) -> set[str]:
        return set(self.inputs(workspace)) - {self.overrides, self.cv_record, self.open_questions}

    def is_blank(self, workspace: Workspace) -> bool:
        """Whether it has no source but a master resume of comments alone, as `init` leaves one."""
        from tailor.career.markdown.master_resume import is_blank

        sources = self._sources(workspace)
        return all(
            path == self.master_resume and is_blank(workspace.read_text(workspace.root / path)) for path in sources
        )


def is_profile_id(text: str) -> bool:
    return bool(_ID.fullmatch(text)) and text not in _RESERVED


def home_named(given: str | None) -> ProfileHome:
    name = (given or DEFAULT_PROFILE).strip().lower()
    if not is_profile_id(name):
        raise invalid(
            Notice(
                "profile_name_unusable",
                f"`{name[:80]}` cannot be a profile's id. Use letters, digits, `-` and `_`, as in `ada-nursing`.",
            )
        )
    return ProfileHome(name)


def existing_home(workspace: Workspace, given: str | None) -> ProfileHome:
    """The default profile always has a home, even before it has a file."""
    home = home_named(given)
    if home.id != DEFAULT_PROFILE and not home.exists(workspace):
        known = ", ".join(home.id for home in list_profile_homes(workspace)) or "none yet"
        raise TailorError(
            Code.FILE_NOT_FOUND,
            Notice("no_such_profile", f"There is no profile `{home.id}`. The workspace has: {known}.", name=home.id),
        )
    return home


def list_profile_homes(workspace: Workspace) -> list[ProfileHome]:
    """Every profile that exists, the default one first."""
    names = [name for name in _names_in(workspace.root / PROFILES) if is_profile_id(name) and name != DEFAULT_PROFILE]
    return [home for home in map(ProfileHome, (DEFAULT_PROFILE, *names)) if home.exists(workspace)]


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []
