"""The lines that a career had when it was last read, and those that it had before.

The current lines give each line its lasting id. The former ones tell what was corrected or deleted. The file is
compressed, so that no search of the workspace, and no agent, takes a former line for a fact.
"""

import gzip
import zlib
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from tailor.career.home import ProfileHome
from tailor.career.tree.derive import DerivedTree
from tailor.career.tree.ids import CareerLine, lasting_ids, lines_of, match_ids
from tailor.career.tree.nodes import Node
from tailor.workspace import writes
from tailor.workspace.digests import ABSENT, digest
from tailor.workspace.errors import TailorError, is_from_a_newer_release
from tailor.workspace.folder import LINE_HISTORY, MAX_FILE_BYTES, Workspace
from tailor.workspace.journal.journal_store import recall
from tailor.workspace.storage.stored_files import decode_record

VERSION = 1
MAX_FORMER_LINES = 5000


class LineHistory(msgspec.Struct, frozen=True):
    version: int = VERSION
    lines: list[CareerLine] = []
    former: list[CareerLine] = []
    """The most recent comes first."""

    def after_reading(
        self, derived: DerivedTree, expected: Sequence[CareerLine] = ()
    ) -> tuple["LineHistory", DerivedTree]:
        """The history after this reading of the career, and the reading with its lasting ids.

        `expected` has the lines as an edit meant to leave them, so that even a new wording keeps its id.
        """
        pairs = match_ids([*expected, *self.lines], derived.tree, gone=self.former)
        known = {line.id for line in (*expected, *self.lines, *self.former)}
        derived = derived.renamed(lasting_ids(pairs, derived.tree, known))
        drafts = {(line.id, line.digest) for line in self.lines if line.is_draft}
        lines = [replace(line, is_draft=(line.id, line.digest) in drafts) for line in lines_of(derived.tree)]
        lines = _keep_parents_of_orphans(lines, self.lines)
        seen = {(line.id, line.digest) for line in lines}
        former = []
        for line in (*self.lines, *self.former):
            if (line.id, line.digest) not in seen and not line.is_draft:
                seen.add((line.id, line.digest))
                former.append(line)
        return LineHistory(VERSION, lines, former[:MAX_FORMER_LINES]), derived

    def after_undoing(self, derived: DerivedTree) -> "LineHistory":
        """The history after a merge was undone. The lines that went with it are marked `was_undone`."""
        history, _ = self.after_reading(derived)
        merged = {(line.id, line.digest) for line in self.lines}
        former = [
            replace(line, was_undone=True) if (line.id, line.digest) in merged else line for line in history.former
        ]
        return replace(history, former=former)

    def with_former(self, lines: Sequence[CareerLine]) -> "LineHistory":
        """Add lines that the person took back before they ever stood in the master resume."""
        return replace(self, former=[*(replace(line, id=f"{line.id}-merged") for line in lines), *self.former])

    def with_draft(self, node_id: str | None) -> "LineHistory":
        """Mark one line as being typed, so that its present wording is not kept as a former one. None marks no line."""
        return replace(self, lines=[replace(line, is_draft=line.id == node_id) for line in self.lines])


def _keep_parents_of_orphans(lines: list[CareerLine], earlier: list[CareerLine]) -> list[CareerLine]:
    """A variant of a deleted line keeps that parent, though in the file it now stands under another line."""
    standing = {line.id for line in lines}
    parents = {line.id: line.parent for line in earlier if line.kind == "variant" and line.parent not in standing}
    return [replace(line, parent=parents.get(line.id, line.parent)) for line in lines]


class HistoryFile:
    def __init__(self, workspace: Workspace, name: str, journal_key: str) -> None:
        self._workspace, self._key = workspace, journal_key
        self._path = workspace.root / LINE_HISTORY / f"{name}.json.gz"
        self._data = workspace.read_if_there(self._path, limit=MAX_FILE_BYTES)
        self.exists = self._data is not None
        self.history = self._read(self._data) if self._data is not None else self._read_from_journal()

    @classmethod
    def of(cls, workspace: Workspace, home: ProfileHome, kind: str) -> "HistoryFile":
        """`kind` is `cv`, `letter`, or `letter.de` and the like."""
        suffix = f":letter:{kind.partition('.')[2]}" if kind != "cv" else ""
        return cls(workspace, f"{home.id}.{kind}", f"lineage:{home.master_resume}{suffix}")

    def start_from(self, lines: list[CareerLine], now: Node) -> None:
        """If there is no file yet, start from these lines, so that they keep their ids even if reworded `now`."""
        if not self.exists:
            pairs = match_ids(lines, now)
            ids = {line.id for line in lines}
            digests = {line.digest for line in lines} | {node.wording_digest for node in now.walk() if node.id in pairs}
            known = {(line.id, line.digest): line for line in self.history.lines}
            others = (one for one in self.history.lines if one.id not in ids and one.digest not in digests)
            own = (known.get((line.id, line.digest)) or replace(line, is_draft=True) for line in lines)
            self.history = LineHistory(VERSION, [*own, *others])

    def save(self, history: LineHistory) -> None:
        """The write is refused if another process has saved a later reading meanwhile."""
        if history != self.history or not self.exists:
            if not self._path.parent.exists():  # Git cannot merge it, and it holds what the person has deleted.
                writes.write(self._workspace, self._path.with_name(".gitignore"), b"*\n")
            data = gzip.compress(msgspec.json.encode(history), compresslevel=1, mtime=0)
            writes.write(self._workspace, self._path, data, expect=ABSENT if self._data is None else digest(self._data))
            self._data, self.history, self.exists = data, history, True

    def _read(self, data: bytes) -> LineHistory:
        """A damaged file gives an empty history. A file from a newer release is refused."""
        try:
            return decode_record(gzip.decompress(data), self._workspace.name(self._path), LineHistory, VERSION)
        except TailorError as error:
            if is_from_a_newer_release(error):
                raise
        except (OSError, EOFError, zlib.error):
            pass
        return LineHistory()

    def _read_from_journal(self) -> LineHistory:
        """Earlier releases kept the lines' ids in the journal."""
        with suppress(msgspec.MsgspecError):
            if stored := recall(self._workspace, self._key):
                return LineHistory(VERSION, lines_of(msgspec.json.decode(stored, type=Node)))
        return LineHistory()
