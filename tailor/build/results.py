"""What an action tells doit and the reporter. It is plain data, because the action may have run in another process."""

from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from tailor.workspace.errors import Problem
from tailor.workspace.notices import NoticeText

SourceAction = Literal["created", "preserved", "overwritten", "updated"]


class Findings(Struct, omit_defaults=True):
    """doit keeps these as the task's values, so they hold while the task is skipped."""

    settings: dict[str, str] = {}
    """The settings that the task last ran with."""
    run_again: str = ""
    """Why the task must run again, though nothing has changed."""
    passed_over: bool = False
    """It did not follow its inputs, because the document is sent or its source is edited."""
    warnings: list[NoticeText] = []
    question: NoticeText = ""
    """What an open review of the profile asks."""
    source: str = ""
    """The name of the source."""
    is_edited: bool = False
    is_rendered: bool = False
    lacks_template: bool = False
    pages: int | None = None
    engine: str = ""
    signature: str = ""
    """The engine's signature."""
    day: str = ""
    """The day of the build, if the source prints the date."""
    folders: dict[str, list[str]] = {}
    """The folders that the engine searched, each with the names that it could load there."""


@dataclass
class Result:
    findings: Findings = field(default_factory=Findings)
    files: dict[str, str | None] = field(default_factory=dict)
    """What it read and wrote beyond the task's own `file_dep`, as a compiler's dependency file tells it.

    Each has the digest of the bytes that the action had, if it had them. A file that is not there counts too.
    """
    worked: bool = False
    """It wrote or compiled something of the user's."""
    compiled: bool = False
    wrote_profile: bool = False
    notices: list[str] = field(default_factory=list)
    """Warnings of this run alone."""
    source_action: SourceAction | None = None
    problem: Problem | None = None
    profile_problem: Problem | None = None
    """It fails no task."""
