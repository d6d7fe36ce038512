"""The steps of every change to a profile's files: try it in memory, journal it, write it, and update the outputs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field

from tailor.build import PROFILE_TASKS, profile_outputs
from tailor.career import held_back
from tailor.career.home import ProfileHome
from tailor.career.markdown.encoding import decode_career
from tailor.career.merge import reports
from tailor.career.merge.changes import Changes
from tailor.career.merge.overrides import with_overrides
from tailor.career.merge.resolving import FileContents, MergedProfile, has_master, markdown_text
from tailor.career.model import Profile
from tailor.career.store.moving_lines import load_profile_files
from tailor.career.store.notices import notices_for
from tailor.career.store.profile_files import ProfileFiles, remember_lines
from tailor.career.store.profile_outputs import write_outputs
from tailor.career.tree.ids import CareerLine
from tailor.operations.base import Call, Reply, Retriable, Warnings
from tailor.operations.career.proposals.profile_facts import hold_back_overrides
from tailor.operations.career.proposals.store import ProposedWording
from tailor.operations.journalling import earlier_reply, intent_of, journal_of
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice, as_coded, from_coded

Revision = Annotated[str, Field(min_length=1, max_length=64)]


class ProfileState(Reply):
    profile_id: str
    revision: str
    """It changes whenever one of the profile's input files does."""
    status: Literal["final", "review_required"]
    review_required: list[reports.ReviewQuestion]
    """Conflicts between the sources. `apply_overrides` resolves them, as the person decides."""
    offered: list[reports.OfferedLine]
    """A merged CV's new bullets for roles that the master resume has. `build_profile` takes or declines them."""
    held_back: list[reports.OfferedLine]
    """What a LaTeX source had commented out. It may be untrue by now, so it prints only once the person says so, and
    `build_profile` accepts it by its id."""
    doubts: list[reports.ReportedDoubt]
    """What may have been misread or wrongly merged. They block nothing. `get_cv_reading` has the CV's text."""
    generated_path: str
    overrides_path: str
    final_path: str | None
    """Null while a review is open."""
    warnings: Warnings


class ProfileChanged(ProfileState):
    change_id: int | None
    """For `undo`. Null if there was nothing to change."""
    written: list[str]
    """The lines that the master resume gained or changed."""
    proposed: list[ProposedWording]
    """An agent's new words. They go in once the person approves them, with `approve_wordings`."""


@dataclass(frozen=True)
class Changed:
    change_id: int | None
    written: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    proposed: list[ProposedWording] = field(default_factory=list)

    @classmethod
    def of(cls, change_id: int | None, result: dict[str, Any]) -> "Changed":
        proposed = [ProposedWording.model_validate(one) for one in result.get("proposed", ())]
        return cls(change_id, result.get("written", []), list(map(from_coded, result.get("warnings", ()))), proposed)


@dataclass
class ProfileDraft:
    """A profile's input files as they will be."""

    before: ProfileFiles
    files: FileContents
    summary: str = ""
    other_edits: list[Edit] = field(default_factory=list)
    """Edits to files that are not inputs of the profile."""
    result: dict[str, Any] = field(default_factory=dict)
    """What a retry needs to know."""
    accept: Sequence[str] = ()
    decline: Sequence[str] = ()
    """The ids of offers, and of lines that are held back."""
    given: list[tuple[Profile, bytes]] = field(default_factory=list)
    """Careers to merge that no file of the profile holds, each with its Markdown."""
    held_back_from: str = ""
    """The name of the source that had commented out what they exclude."""
    withdrawn: frozenset[str] = frozenset()
    """The keys of the lines that this source has lost since its last import."""
    warnings: list[str] = field(default_factory=list)
    overridden: Sequence[CareerLine] = ()

    @property
    def home(self) -> ProfileHome:
        return self.before.home

    def resolved(self) -> MergedProfile:
        return self.before.resolve(self.files)

    def override(self, changes: Changes) -> None:
        if changes:
            path = self.home.overrides
            self.files[path] = with_overrides(self.files.get(path), path, changes, self.resolved().source_values)

    def override_or_propose(self, call: Call, changes: Changes) -> None:
        """Call it after `summary` is set. An agent's new words wait for the person's approval."""
        free, held = hold_back_overrides(call, self.before, self.resolved(), changes)
        self.override(free)
        self.other_edits += held.edits(self.before.workspace, self.home)
        self.summary = held.summary(self.summary)
        self.warnings += held.warnings
        self.result["proposed"] = [one.model_dump() for one in held.proposed]

    def merge_into_master(self, now: datetime) -> None:
        """If there is a master resume, all that the other files would print goes into it."""
        home, old = self.home, self.before.contents
        if not has_master(home, self.files):
            if self.accept or self.decline:
                raise invalid(Notice("line_is_gone", "There is no master resume, and so nothing is offered for it."))
            return
        self._answer_about_held_back_lines()
        merge = self.before.merge_into_master(self.files, self.accept, self.decline, given=self.given)
        # Only what was there before needs a backup: a file that was given is still where the person has it.
        merge.replaced = {path: old[path] for path in merge.replaced if path in old}
        self.files = merge.files
        if merge.set_aside:  # The file is another person's, so the profile keeps the CV that it had.
            cv_files = {home.cv_record, *filter(home.is_cv, self.files | old)}
            self.files = {path: data for path, data in self.files.items() if path not in cv_files}
            self.files |= {path: data for path, data in old.items() if path in cv_files}
        known = {edit.path for edit in self.other_edits}
        self.other_edits += [edit for edit in self.before.backups_for(merge, now) if edit.path not in known]
        self.warnings += merge.warnings
        self.overridden = merge.overridden
        self.result["written"] = merge.written
        if source := self.held_back_from:
            path = home.master_resume
            old_lines = markdown_text(old[path], path).split("\n")
            self._rewrite_master(lambda text: held_back.with_questions(text, source, old_lines))
            self._rewrite_master(lambda text: held_back.with_withdrawn_held_back(text, path, self.withdrawn, source))

    def _answer_about_held_back_lines(self) -> None:
        allowed, refused = (
            [one for one in ids if one.startswith(held_back.PREFIX)] for ids in (self.accept, self.decline)
        )
        self.accept, self.decline = (
            [one for one in ids if one not in allowed + refused] for ids in (self.accept, self.decline)
        )
        if allowed or refused:
            self.summary = "answered which commented-out lines may print"
            self._rewrite_master(lambda text: held_back.with_answers(text, self.home.master_resume, allowed, refused))

    def _rewrite_master(self, rewrite: Callable[[str], str]) -> None:
        path = self.home.master_resume
        saved = decode_career(self.files[path], path)
        self.files[path] = saved.with_text(rewrite(saved.text)).data


def edit_profile(
    call: Call,
    request: Retriable,
    operation: str,
    home: ProfileHome,
    change: Callable[[ProfileDraft], None],
    *,
    revision: str | None = None,
) -> Changed:
    """If the profile could not be read after the change, nothing is written."""
    workspace, intent = call.workspace(), intent_of(call, request, operation)
    if earlier := earlier_reply(call, request, operation):
        return Changed.of(earlier["change_id"], earlier)
    with suppress(TailorError):  # What stands in the way may be what this change mends.
        load_profile_files(workspace, home, call.clock())
    before = ProfileFiles.read(workspace, home)
    _require_revision(before, revision)
    draft = ProfileDraft(before, dict(before.contents))
    change(draft)
    if draft.files:
        draft.merge_into_master(call.clock())
        draft.resolved()  # It raises if the files cannot be read together.
    draft.result["warnings"] = list(map(as_coded, draft.warnings))
    edits = [*draft.other_edits, *before.edits_to(draft.files)]
    if not edits and not intent.op_id:
        return Changed(None, warnings=draft.warnings, proposed=Changed.of(None, draft.result).proposed)
    # Reading a CV takes too long for the write lock, so the files are checked once more under it.
    with journal_of(call, workspace) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return Changed.of(earlier["change_id"], earlier)
        _require_revision(ProfileFiles.read(workspace, home), before.revision, retryable=revision is None)
        change_id = journal.commit(replace(intent, summary=draft.summary, result=draft.result), edits)
        remember_lines(workspace, home, draft.overridden)
    return Changed.of(change_id, draft.result)


def reply_to_change(call: Call, home: ProfileHome, changed: Changed) -> ProfileChanged:
    files, warnings = update_outputs(call, home)
    state = state_fields(files, warnings + changed.warnings)
    return ProfileChanged(**state, change_id=changed.change_id, written=changed.written, proposed=changed.proposed)


def _require_revision(files: ProfileFiles, revision: str | None, *, retryable: bool = False) -> None:
    if revision is not None and revision != files.revision:
        message = f"The profile `{files.home.id}` has changed since it was read, and is left as it is. Read it again."
        raise TailorError(Code.CONFLICT, Notice("changed_meanwhile", message), retryable=retryable)


def update_outputs(
    call: Call, home: ProfileHome, tasks: Sequence[str] = PROFILE_TASKS
) -> tuple[ProfileFiles, list[str]]:
    """Bring the files of these tasks up to date, without waiting for a build. It returns the profile and warnings."""
    files = load_profile_files(call.workspace(), home, call.clock())
    paths = [] if call.only_looks else [path for task in tasks for path in profile_outputs(home, task)]
    return files, write_outputs(files, paths, call.clock()).warnings


def state_fields(files: ProfileFiles, warnings: list[str]) -> dict[str, Any]:
    """The fields of `ProfileState`."""
    home, merged = files.home, files.merged
    return {
        "profile_id": home.id,
        "revision": files.revision,
        "status": "review_required" if merged.open_conflicts else "final",
        "review_required": reports.review_questions(merged),
        "offered": [reports.offered_line(offer) for offer in merged.offers],
        "held_back": [reports.held_back_line(line) for line in _held_back_lines(files)],
        "doubts": reports.doubts_of(merged.profile),
        "generated_path": home.generated,
        "overrides_path": home.overrides,
        "final_path": None if merged.open_conflicts else home.final,
        "warnings": [*notices_for(files.workspace, home), *merged.warnings, *warnings],
    }


def _held_back_lines(files: ProfileFiles) -> list[held_back.HeldBack]:
    path = files.home.master_resume
    return held_back.held_back_lines(markdown_text(files.contents[path], path), path) if path in files.contents else []
