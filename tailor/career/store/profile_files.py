"""A profile's input files as they were at one moment, and the facts that follow from them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial

import msgspec

from tailor.career.cv_review import CvReview
from tailor.career.facts import facts_of
from tailor.career.home import ProfileHome
from tailor.career.line_history import HistoryFile
from tailor.career.merge.changes import differences
from tailor.career.merge.into_master import MasterMerger, MergeResult
from tailor.career.merge.overrides import validate_override, with_overrides
from tailor.career.merge.resolving import FileContents, MergedProfile, cv_path, has_master, markdown_profiles, resolve
from tailor.career.model import CvReading, Profile
from tailor.career.tree.derive import DerivedTree, as_profile, derive
from tailor.career.tree.ids import CareerLine
from tailor.career.tree.nodes import MARKS, Node, NodeIndex
from tailor.workspace.cache import cache_value, read_cached
from tailor.workspace.code_digest import code_digest
from tailor.workspace.concurrency.lazy import lazy
from tailor.workspace.digests import digest, digest_of
from tailor.workspace.errors import TailorError, invalid
from tailor.workspace.folder import MAX_FILE_BYTES, MAX_TEXT_BYTES, Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice, reworded
from tailor.workspace.storage.stored_files import decode_record, find_document, plan_storing

AS_PRINTED_VERSION = 2
"""Under version 1, a CV and overrides printed beside a master resume."""


class AsPrinted(msgspec.Struct):
    """All that a resume is made from: the final profile's facts, with their order, section titles and marks."""

    version: int
    profile: Profile


@dataclass(frozen=True)
class ProfileFiles:
    workspace: Workspace
    home: ProfileHome
    contents: FileContents

    @classmethod
    def read(cls, workspace: Workspace, home: ProfileHome) -> "ProfileFiles":
        contents = {
            path: workspace.read(workspace.root / path, limit=MAX_FILE_BYTES if home.is_cv(path) else MAX_TEXT_BYTES)
            for path in home.inputs(workspace)
        }
        return cls(workspace, home, contents)

    @property
    def revision(self) -> str:
        return digest_of([(path, digest(data)) for path, data in self.contents.items()])

    @lazy
    def merged(self) -> MergedProfile:
        return self.resolve(self.contents)

    def resolve(self, contents: FileContents) -> MergedProfile:
        return resolve(self.home, contents, partial(read_cv_cached, self.workspace))

    @property
    def has_final(self) -> bool:
        return all(os.path.isfile(self.workspace.root / path) for path in (self.home.final, self.home.as_printed))

    @lazy
    def last_printed(self) -> AsPrinted | None:
        if not self.has_final:
            return None
        data = self.workspace.read(self.workspace.root / self.home.as_printed, limit=MAX_FILE_BYTES)
        return decode_record(data, self.home.as_printed, AsPrinted, AS_PRINTED_VERSION)

    @property
    def last_final(self) -> Profile | None:
        return self.last_printed.profile if self.last_printed else None

    @property
    def can_print(self) -> bool:
        """False while a review holds back the first final profile."""
        return self.merged.has_master or not self.merged.open_conflicts or self.has_final

    @lazy
    def profile(self) -> Profile:
        """What documents are made from. An open review holds back only the fact in dispute."""
        if not self.can_print:
            raise invalid(reworded(self.question, f"There is no final profile yet. {self.question}"))
        needs_last_final = self.merged.open_conflicts and not self.merged.has_master
        return self.merged.printed(self.last_final if needs_last_final else None)

    @property
    def question(self) -> str:
        """What an open review asks of the person. It is empty if none is open."""
        if not self.merged.open_conflicts:
            return ""
        first, *rest = self.merged.open_conflicts
        values = " or ".join(f'"{value}" ({at})' for value, at in first.values) or first.note
        more = f", and {len(rest)} more" if rest else ""
        return Notice(
            "open_conflicts",
            f"A review is open: `{first.path}` is {values}{more}. Resolve each `review_required` item of "
            f"{self.home.generated} in {self.home.overrides}, or correct the source that is wrong.",
            count=len(self.merged.open_conflicts),
            profile=self.home.id,
        )

    @property
    def review_warnings(self) -> list[str]:
        question = self.question
        return [reworded(question, f"{question} Until then that fact prints as before.")] if question else []

    def rewritten(self, written: DerivedTree, wanted: Node, *, strict: bool) -> tuple[list[Edit], DerivedTree]:
        """This is the `LineHome` of a profile with no master resume, whose edits become overrides.

        No override can hold a mark, or a line of a section of the kind `other`. The quarry takes those.
        """
        lines, unmarked = NodeIndex(written.tree).nodes, wanted.copy()
        for node in unmarked.walk():
            node.set(**{mark: node.id in lines and getattr(lines[node.id].data, mark) for mark in MARKS})
        was, now = (facts_of(as_profile(tree, written)) for tree in (written.tree, unmarked))
        changes = {path: validate_override(path, value) for path, value in differences(was, now).items()}
        contents, path = dict(self.contents), self.home.overrides
        if changes:
            contents[path] = with_overrides(contents.get(path), path, changes, self.merged.source_values)
        derived = derive(self.resolve(contents).printed(self.last_final if self.merged.open_conflicts else None))
        if strict and not changes:
            for node in wanted.walk():
                if node.is_fixed and (node.id not in lines or node.wording != lines[node.id].wording):
                    advice = f"Correct its source, or write {self.home.master_resume}."
                    raise invalid(
                        Notice(
                            "words_cannot_be_saved",
                            f'No override can give "{node.words[:200]}". {advice}',
                            words=node.words[:200],
                        )
                    )
        return self.edits_to(contents), derived

    @property
    def needs_merge_into_master(self) -> bool:
        if self.home.is_plain(self.contents) or not has_master(self.home, self.contents):
            return False
        return self.merge_into_master(self.contents).files != self.contents

    def merge_into_master(
        self,
        files: FileContents,
        accept: Sequence[str] = (),
        decline: Sequence[str] = (),
        *,
        given: Sequence[tuple[Profile, bytes]] = (),
        is_upgrade: bool = False,
    ) -> MergeResult:
        workspace, home, former = self.workspace, self.home, self._former_lines(files)

        def read_stored(document_id: str) -> bytes:
            return find_document(workspace, document_id).content(workspace)

        def merge(last_printed: Profile | None) -> MergeResult:
            read_cv = partial(read_cv_cached, workspace)
            merger = MasterMerger(home, dict(files), read_cv, read_stored, former, is_upgrade, last_printed)
            return merger.run(accept, decline, given)

        result = merge(None)
        return merge(self.last_final) if is_upgrade and home.open_questions in result.files else result

    def _former_lines(self, files: FileContents) -> list[CareerLine]:
        if not (file := HistoryFile.of(self.workspace, self.home, "cv")).exists:
            return []
        history, _ = file.history.after_reading(derive(markdown_profiles(self.home, files)[0]))
        return [line for line in history.former if not line.was_undone]

    @property
    def cv(self) -> tuple[bytes, str] | None:
        """Its bytes and its name."""
        path = cv_path(self.home, self.contents)
        return (self.contents[path], path.rpartition("/")[2]) if path else None

    def review_of_cv(self) -> CvReview | None:
        if not self.cv:
            return None
        former = self._former_lines(self.contents) if self.merged.has_master else []
        return CvReview(read_cv_cached(self.workspace, *self.cv), self.merged.profile, [one.words for one in former])

    def edits_to(self, contents: FileContents) -> list[Edit]:
        edits = (Edit(path, self.contents.get(path), contents.get(path)) for path in {**self.contents, **contents})
        return [edit for edit in edits if edit.old != edit.new]

    def backup_path(self, path: str, data: bytes, now: datetime) -> str:
        return f"{self.home.folder}/backups/{now:%Y-%m-%d-%H%M%S}-{digest(data)[:6]}-{os.path.basename(path)}"

    def backups_for(self, result: MergeResult, now: datetime) -> list[Edit]:
        """The edits that keep a copy of each file that the merge replaces or sets aside."""
        backups = (Edit(self.backup_path(path, data, now), None, data) for path, data in result.replaced.items())
        edits = [edit for edit in backups if not (self.workspace.root / edit.path).exists()]
        for name, data in result.set_aside.items():
            edits += plan_storing(self.workspace, data, name, None, now)[1]
        return edits


def remember_lines(
    workspace: Workspace, home: ProfileHome, overridden: Sequence[CareerLine] = (), *, after_undoing: bool = False
) -> None:
    """Note the lines of the master resume now, so that one which is deleted before any build is known as gone."""
    with suppress(TailorError):  # Whatever reads the profile next says what is wrong.
        contents = ProfileFiles.read(workspace, home).contents
        if has_master(home, contents):
            file = HistoryFile.of(workspace, home, "cv")
            derived = derive(markdown_profiles(home, contents)[0])
            history = file.history.after_undoing(derived) if after_undoing else file.history.after_reading(derived)[0]
            file.save(history.with_former(overridden))


def read_cv_cached(workspace: Workspace, data: bytes, name: str) -> CvReading:
    key = f"cv/{digest_of(digest(data), name, code_digest())}.json"
    if (reading := read_cached(workspace, key, CvReading)) is None:
        from tailor.career.cv.files import read_cv

        reading = read_cv(data, name)
        cache_value(workspace, key, reading, keep=8)
    return reading
