"""Long texts: notes, and a tree's bullets, summaries and paragraphs. An edit merges with those of others."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated

from pydantic import Field

from tailor.build.inspecting import OpenDocument
from tailor.career.tree.nodes import Node, NodeIndex
from tailor.jobs.note_text import notes_in, with_notes
from tailor.language.text_merge import merge_texts
from tailor.language.words import one_line
from tailor.operations.base import Call, PathText, ProfileId, Reply, Retriable, Warnings
from tailor.operations.career.nodes import NodeData, NodeId, Text, changed_node
from tailor.operations.career.proposals.store import ProposedWording
from tailor.operations.career.tree_change import TreeEditing
from tailor.operations.career.tree_editing import edit_tree, quarry_of_document, quarry_of_item, with_lasting_ids
from tailor.operations.documents.access import OfDocument, open_with_snapshot
from tailor.operations.jobs.access import Jobs
from tailor.operations.jobs.editing import JobEdit, JobEditing, edit_job
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.errors import Code, TailorError, invalid, size_in_words
from tailor.workspace.folder import MAX_TEXT_BYTES, NOTES
from tailor.workspace.journal.changes import UNPLACED_TEXT, Edit, Intent
from tailor.workspace.journal.journal_store import DamagedJournal
from tailor.workspace.notices import Notice
from tailor.workspace.text import decode

_NOT_PRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")
_LONG_TEXT_KINDS = ("bullet", "variant", "summary", "paragraph")


class ChosenAfresh(TailorError):
    def __init__(self) -> None:
        message = "The snapshot has been chosen afresh since it was read, and is left as it is. Read it again."
        super().__init__(Code.CONFLICT, Notice("typed_before_tailoring_again", message))


class TextsRequest(OfDocument):
    tracker_path: PathText | None = None
    """Use the texts of this job's snapshot. Without it, the career's are used."""
    profile_id: ProfileId | None = None
    notes: bool | None = None
    """Use the job's notes instead or, with no job, the workspace's notes."""

    def as_stored(self, text: str) -> str:
        return _NOT_PRINTABLE.sub(" ", re.sub(r"\r\n?", "\n", text)).strip() if self.notes else one_line(text)


class LongTexts(Reply):
    texts: dict[str, str]
    """Each key is a node's id, or `notes`."""
    path: str
    """The path of the note, the snapshot or the quarry, whether or not that file exists yet."""
    generation: str = ""
    """It changes when a snapshot's edits are dropped, as by `tailor_again`."""
    excluded: list[str] = []
    """The ids of those that never print."""


def get_texts(call: Call, request: TextsRequest) -> LongTexts:
    """Read notes, or the bullets, variants, summaries and paragraphs of a tree, for `edit_text`."""
    workspace = call.workspace()
    if request.notes and not request.tracker_path:
        data = workspace.read_if_there(workspace.path(NOTES)) or b""
        return LongTexts(texts={"notes": decode(data, NOTES).text.strip()}, path=NOTES)
    if request.notes:
        path = workspace.path(request.tracker_path or "")
        data = workspace.read(path)
        body_start = Jobs(call, workspace).reader.parse(data, path).front_matter.body_start
        text = notes_in(decode(data, workspace.name(path)), body_start, workspace.settings.tracker_headings)
        return LongTexts(texts={"notes": text}, path=workspace.locator(path))
    item = request.item(request.tracker_path, request.document, request.profile_id)
    generation = ""
    if request.tracker_path:
        document = open_with_snapshot(call, item)
        generation = _generation(call, document)
        tree, path = document.snapshot().tree, document.spec.snapshot_path
        with_lasting_ids(call, partial(quarry_of_document, call, document))
    else:
        quarry = with_lasting_ids(call, partial(quarry_of_item, call, item))
        tree, path = quarry.career.tree, quarry.path
    nodes = [node for node in tree.walk() if node.kind in _LONG_TEXT_KINDS]
    return LongTexts(
        texts={node.id: node.data.text for node in nodes},
        path=workspace.locator(path),
        generation=generation,
        excluded=[node.id for node in nodes if node.data.excluded],
    )


def _generation(call: Call, document: OpenDocument) -> str:
    """The language, and the id of the change that last dropped the snapshot."""
    workspace = document.spec.workspace
    path, change = workspace.locator(document.spec.snapshot_path), 0
    with suppress(DamagedJournal), journal_of(call, workspace) as journal:  # Reading works without a journal.
        journal.notice(journal.watched_paths(path))
        change = journal.last_removal(path)
    return f"{document.snapshot().language}-{change}"


class EditTextRequest(Retriable, TextsRequest):
    id: NodeId | None = None
    """The node to change. Give either this or `notes`."""
    text: Text
    based_on: Text
    """The text as you read it. What others have changed since is kept."""
    generation: Annotated[str, Field(max_length=40)] | None = None
    """From `get_texts`. The edit is refused if the snapshot has been chosen afresh since."""
    excluded: bool | None = None
    """Also keep the line from printing, or let it print again."""
    force: bool | None = None
    """Bypass a lock or a refusal, if the person says so. An agent's words still wait for approval."""


class TextEdited(Reply):
    change_id: int | None
    proposed: list[ProposedWording] = []
    warnings: Warnings


def edit_text(call: Call, request: EditTextRequest) -> TextEdited:
    """Change notes or one wording. It merges, character by character, with what others typed meanwhile."""

    def merge_into(current: str) -> str:
        return request.as_stored(merge_texts(request.based_on, current, request.text))

    def change_notes(editing: JobEditing) -> None:
        place = (editing.saved, editing.tracker.front_matter.body_start, editing.own_headings)
        old = notes_in(*place)
        if (new := merge_into(old)) != request.as_stored(old):
            editing.saved = with_notes(*place, new)
            editing.changed.append("the notes")

    def change_node(editing: TreeEditing) -> str:
        if editing.document and request.generation and request.generation != _generation(call, editing.document):
            raise ChosenAfresh
        node = _find_long_text(editing.tree, request.id or "")
        editing.permissions.typed_in = node.id
        return changed_node(editing, node, NodeData(text=merge_into(node.data.text), excluded=request.excluded))

    if bool(request.id) == bool(request.notes):
        raise invalid("Give either `id` or `notes`.")
    if request.id:
        item = request.item(request.tracker_path, request.document, request.profile_id)
        reply = edit_tree(call, request, "edit_text", change_node, item, force=request.force)
        return TextEdited(change_id=reply.change_id, proposed=reply.proposed, warnings=reply.warnings)
    if not request.tracker_path:
        return TextEdited(change_id=_change_workspace_notes(call, request, merge_into), warnings=[])
    edited = edit_job(Jobs(call), JobEdit(tracker_path=request.tracker_path), "edit_text", change_notes, asked=request)
    return TextEdited(change_id=edited.change_id, warnings=[])


def _change_workspace_notes(call: Call, request: Retriable, rewrite: Callable[[str], str]) -> int | None:
    """The notes that belong to no job are one Markdown file, all of which is the text."""
    workspace, intent = call.workspace(), intent_of(call, request, "edit_text", "changed the workspace's notes")
    with journal_of(call, workspace) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return int(earlier["change_id"])
        old = workspace.read_if_there(workspace.path(NOTES))
        saved = decode(old or b"", NOTES)
        if (text := rewrite(saved.text.strip())) == saved.text.strip():
            return None
        new = saved.with_lines_replaced(0, len(saved.raw_lines), text.split("\n")).data
        if len(new) > MAX_TEXT_BYTES:
            raise invalid(
                Notice(
                    "text_too_long", f"{NOTES} would be past the limit of {size_in_words(MAX_TEXT_BYTES)}. Shorten it."
                )
            )
        return journal.commit(intent, [Edit(NOTES, old, new)])


def record_unplaced(call: Call, path: str, text: str) -> None:
    """Keep in the history what was typed into a line or file that is gone."""
    with journal_of(call, call.workspace()) as journal:
        journal.commit(Intent(call.actor, UNPLACED_TEXT, f"typed into what is gone from {path}: {text}"), [])


def _find_long_text(tree: Node, node_id: str) -> Node:
    if not (node := NodeIndex(tree).nodes.get(node_id)):
        message = f"There is no node `{node_id}`: it may be deleted. `get_tree` lists them."
        raise TailorError(Code.FILE_NOT_FOUND, Notice("typed_in_a_deleted_line", message))
    if node.kind not in _LONG_TEXT_KINDS:
        raise invalid(f"`{node_id}` is a {node.kind}, which `update_node` changes.")
    return node
