"""Before a profile is read, lines that are kept outside its master resume are moved into it.

They come from a CV or an override that was put beside the master resume by hand, or from an earlier release, whose
quarry was a copy of the career. An upgrade archives the workspace first, and every step is in the journal.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from tailor.career.home import ProfileHome
from tailor.career.line_history import HistoryFile
from tailor.career.merge.into_master import MergeResult, quoted_list
from tailor.career.quarry.file import Addition
from tailor.career.quarry.header import is_of_version_1
from tailor.career.quarry.upgrade import upgraded_tree
from tailor.career.resolved import EditableCareer, StoredQuarry
from tailor.career.saving import plan_save
from tailor.career.store.notices import add_notice
from tailor.career.store.paths import QuarryKind, paths_of
from tailor.career.store.profile import read_profile
from tailor.career.store.profile_files import ProfileFiles, remember_lines
from tailor.career.store.quarries import quarry_path, resolve_quarry
from tailor.career.tree.ids import stored_lines
from tailor.career.tree.nodes import Node
from tailor.career.tree.snapshot_file import read_tree_file
from tailor.workspace.concurrency.locks import write_lock
from tailor.workspace.errors import TailorError
from tailor.workspace.folder import MAX_TREE_BYTES, Workspace
from tailor.workspace.journal.changes import Actor, Edit, Intent, open_journal
from tailor.workspace.notices import Notice, joined

UPGRADE = "upgrade"

_quoted = partial(quoted_list, limit=40, width=200)


def load_profile_files(workspace: Workspace, home: ProfileHome, now: datetime) -> ProfileFiles:
    files = ProfileFiles.read(workspace, home)
    if not (paths_of(workspace, home).quarries_of_version_1(workspace) or files.needs_merge_into_master):
        return files
    with write_lock(workspace):
        _LineMover(workspace, home, now).run()
    return ProfileFiles.read(workspace, home)


@dataclass
class _LineMover:
    workspace: Workspace
    home: ProfileHome
    now: datetime
    has_archived: bool = False

    def run(self) -> None:
        files = ProfileFiles.read(self.workspace, self.home)
        result = self._merge_into_master(files) if files.needs_merge_into_master else None
        if old_quarries := paths_of(self.workspace, self.home).quarries_of_version_1(self.workspace):
            # The order matters, because a translation builds on its original, and a letter on the career.
            for kind in ("cv", "letter"):
                languages = [path.name.split(".")[1] for path in old_quarries if path.name.startswith(f"{kind}.")]
                for language in (None, *sorted(languages)):
                    self._upgrade_quarry(kind, language)
        if result:
            remember_lines(self.workspace, self.home, result.overridden)

    def _merge_into_master(self, files: ProfileFiles) -> MergeResult:
        is_upgrade = False
        with suppress(TailorError):  # A damaged `as-printed.json` is written anew.
            is_upgrade = files.last_printed is not None and files.last_printed.version == 1
        result = files.merge_into_master(files.contents, is_upgrade=is_upgrade)
        edits = [*files.backups_for(result, self.now), *files.edits_to(result.files)]
        notice = joined([_written_notice(self.home.master_resume, result.written), *result.warnings])
        if is_upgrade or self._is_old_and_never_final(files):
            self._commit(UPGRADE, notice, edits)
        else:
            # These are two changes, so that undoing the one to the master resume does not cause the merge again.
            master = [edit for edit in edits if edit.path == self.home.master_resume]
            self._commit("take_in", notice, master, by_person=True)
            self._commit("take_in", "" if master else notice, [edit for edit in edits if edit not in master])
        return result

    def _is_old_and_never_final(self, files: ProfileFiles) -> bool:
        """If an earlier release left its first review open, there is no final profile whose version tells its age."""
        has_generated = (self.workspace.root / self.home.generated).exists()
        return has_generated and not files.has_final and not HistoryFile.of(self.workspace, self.home, "cv").exists

    def _upgrade_quarry(self, kind: QuarryKind, language: str | None) -> None:
        profile = read_profile(self.workspace, paths_of(self.workspace, self.home))
        path = quarry_path(profile, kind, language)
        name, data = self.workspace.name(path), self.workspace.read_if_there(path, limit=MAX_TREE_BYTES)
        if data is None or not is_of_version_1(data):
            return
        try:
            file, comments = read_tree_file(data, name, "letter" if kind == "letter" else "document")
        except TailorError:
            return
        history = None
        if not profile.further_language(language):
            bare = resolve_quarry(profile, kind, language, StoredQuarry(name))
            history = bare.history_file
            history.start_from(list(stored_lines(file.tree)), bare.career.written.tree)
        quarry = resolve_quarry(profile, kind, language, StoredQuarry(name, comments=comments), history)
        career = replace(quarry.career, history=quarry.career.history.with_draft(None))
        wanted, outdated = upgraded_tree(file, career)
        result = plan_save(career, wanted, quarry.line_home, is_the_persons=not career.is_translation, strict=False)
        lines = {line.id: line for line in result.quarry.lines}
        for line_id, variant_id in result.variants.items():  # An agent's wording printed in its line's place.
            lines[line_id] = replace(lines.get(line_id, Addition(line_id)), order=[variant_id], keep_order=False)
        for one in outdated:
            lines[one.id] = replace(lines.get(one.id, one), text=one.text, original=one.original, by_agent=one.by_agent)
        new = career.as_bytes(replace(result.quarry, lines=list(lines.values())))
        before = {(line.id, line.digest) for line in career.history.lines}
        gained = [line.words for line in result.history.lines if (line.id, line.digest) not in before]
        notices: list[str] = [
            Notice("wordings_upgraded", f"{name} now holds only variants, translations and selection.")
        ]
        notices += [_written_notice(edit.path, gained) for edit in result.edits]
        notices += _other_notices(career, wanted, outdated)
        self._commit(UPGRADE, joined(notices), [*result.edits, Edit(self.workspace.locator(path), data, new)])
        quarry.history_file.save(result.history)

    def _commit(self, operation: str, notice: str, edits: list[Edit], *, by_person: bool = False) -> None:
        from tailor.workspace.storage import archives

        if not edits:
            return
        if operation == UPGRADE and not self.has_archived:
            path = archives.next_archive_path(self.workspace, None, self.now)
            archives.make_archive(self.workspace, path, self.now, lambda: None)
            self.has_archived = True
            message = f"The workspace is upgraded; {self.workspace.name(path)} has it as it was."
            notice = joined([Notice("workspace_upgraded", message), notice])
        actor = Actor("human", "editor") if by_person else Actor("system", operation)
        with open_journal(self.workspace, self.now, lambda path, content: False) as journal:
            journal.commit(Intent(actor, operation, notice or "noted which files are merged"), edits)
        if notice:
            add_notice(self.workspace, self.home, notice)


def _written_notice(path: str, written: list[str]) -> str:
    return (
        Notice(
            "lines_added_to_career",
            f"Written into {path}, which is now their one home: {_quoted(written)}.",
            lines=[words[:200] for words in written[:10]],
            count=len(written),
        )
        if written
        else ""
    )


def _other_notices(career: EditableCareer, wanted: Node, outdated: list[Addition]) -> Iterator[str]:
    was_excluded = {node.id: node.data.excluded for node in career.tree.walk()}
    marked = [node for node in wanted.walk() if node.data.excluded != was_excluded.get(node.id, False)]
    if excluded := [node.words for node in marked if node.data.excluded]:
        yield Notice(
            "lines_hidden_by_upgrade",
            f"Marked as excluded, as the quarry had them hidden or deleted: {_quoted(excluded)}.",
            lines=excluded,
        )
    if included := [node.words for node in marked if not node.data.excluded]:
        yield Notice(
            "lines_shown_by_upgrade",
            f"No longer marked as excluded, as the quarry had it: {_quoted(included)}.",
            lines=included,
        )
    if outdated:
        yield Notice(
            "wordings_kept_by_upgrade",
            f"Kept in the quarry, because their lines have changed since: {_quoted([one.text for one in outdated])}.",
            lines=[one.text for one in outdated],
        )
