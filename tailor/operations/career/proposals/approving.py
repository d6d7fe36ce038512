"""Listing the wordings that wait, and taking the person's answer."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from tailor.build import Item
from tailor.career.answers import term_key
from tailor.career.home import PROPOSALS_FILE, ProfileHome, existing_home
from tailor.career.line_history import LineHistory
from tailor.career.quarry.proposals import Proposal, Proposals, read_proposals
from tailor.career.tree.snapshot_file import check_tree
from tailor.documents.kinds import DocumentChoice
from tailor.jobs.tracker import Tracker
from tailor.language.inline import plain
from tailor.language.phrases import SearchableText
from tailor.language.vocabulary import vocabulary_of
from tailor.language.words import one_line, shortened
from tailor.operations.base import Call, PathText, ProfileId, Reply, Request, Retriable, Warnings
from tailor.operations.career.profile_editing import ProfileDraft, edit_profile, update_outputs
from tailor.operations.career.proposals.applying import apply_proposal
from tailor.operations.career.proposals.store import ProposedWording
from tailor.operations.career.proposals.waiting import Waiting
from tailor.operations.career.reviewing import review_edit
from tailor.operations.career.tree_change import TreeEditing
from tailor.operations.career.tree_editing import file_edits, unfollowed_warnings
from tailor.operations.documents.access import build_with_siblings
from tailor.operations.documents.overflow import make_room
from tailor.operations.jobs.access import JobRequest, Jobs
from tailor.operations.journalling import intent_of, journal_of
from tailor.workspace.errors import Code, TailorError, invalid
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import CODED, Notice, joined

_Id = Annotated[str, Field(min_length=1, max_length=80)]
_Ids = Annotated[list[_Id], Field(max_length=5000)]


class ProposalsRequest(Request):
    tracker_path: PathText | None = None
    """This job's and the career's. By default all."""
    profile_id: ProfileId | None = None


class ProposalsReply(Reply):
    proposed: list[ProposedWording]
    profile_id: str
    warnings: Warnings


def get_proposals(call: Call, request: ProposalsRequest) -> ProposalsReply:
    """List the wordings that wait for the person's approval, each beside its original."""
    tracker, home = _whose(call, request.tracker_path, request.profile_id)
    waiting = Waiting(call, home)
    proposed = [ProposedWording.of(one) for one in waiting.of_job(tracker)]
    return ProposalsReply(proposed=proposed, profile_id=home.id, warnings=waiting.warnings)


class EditedWording(Request):
    id: _Id
    text: Annotated[str, Field(max_length=20_000, pattern=r"\S")]


class ApproveRequest(Retriable):
    tracker_path: PathText | None = None
    """Leave it out for wordings of the career, such as translations."""
    approve: _Ids | None = None
    """Ids from `proposed`."""
    decline: _Ids | None = None
    edit: Annotated[list[EditedWording], Field(max_length=1000)] | None = None
    """The person's own text in place of a proposal's. An agent proposes anew instead."""
    profile_id: ProfileId | None = None


class OfferedMark(Reply):
    term: str
    line_id: str
    line: str


class ApproveReply(Reply):
    change_id: int | None
    """For `undo`."""
    approved: list[str]
    declined: list[str]
    lapsed: list[str]
    """Ids that no longer wait: the text was replaced or answered, or its original has changed."""
    waiting: int
    """How many still wait."""
    offered_marks: list[OfferedMark]
    """Terms that a wording adds. If the person says that the line shows one, pass both to `answer_question`."""
    warnings: Warnings


def approve_wordings(call: Call, request: ApproveRequest) -> ApproveReply:
    """Approve or decline proposed wordings, and build the PDFs. Only the person decides; never answer for them.

    Show them each text with its marked difference, and pass on their answer. Where the host can, tailor asks them
    itself. An approved wording is kept for later jobs, and a declined one is not proposed again.
    """
    texts, declined = _answers(call, request)
    tracker, home = _whose(call, request.tracker_path, request.profile_id)
    intent = intent_of(call, request, "approve_wordings")
    with journal_of(call, call.workspace()) as journal:
        if earlier := journal.earlier_result(intent.op_id, intent.request):
            return ApproveReply(**earlier)
        waiting = Waiting(call, home)
        asked = [one for one in waiting.file.proposals.waiting if one.id in texts or one.id in declined]
        current = waiting.current(asked)
        lapsed = [one for one in (*texts, *declined) if one not in {proposal.id for proposal in current}]
        if lapsed and not current:
            raise invalid(joined(waiting.warnings) or _lapsed_message(lapsed))
        approval = _Approval(call, waiting)
        for proposal in current:
            if proposal.id in declined:
                approval.decline(proposal)
            else:
                approval.approve(proposal, texts[proposal.id] or proposal.text)
        reply = ApproveReply(
            change_id=None,
            approved=[one.id for one in approval.approved],
            declined=[one.id for one in approval.declined],
            lapsed=lapsed,
            waiting=0,
            offered_marks=approval.marks,
            warnings=[_lapsed_message(lapsed)] if lapsed else [],
        )
        edits = approval.tree_edits()
        if approval.overrides and not edits and not intent.op_id:
            reply.change_id = approval.save_overrides(approval.file_edits())
        elif current:
            intent = replace(intent, summary=approval.summary, result=reply.model_dump(context=CODED))
            reply.change_id = journal.commit(intent, [*edits, *approval.file_edits()])
            approval.remember_lines()
            if approval.overrides:  # They too may change the master resume, so they are a change of their own.
                approval.save_overrides([])
    reply.warnings += approval.build()
    reply.waiting = len(Waiting(call, home).of_job(tracker))
    return reply


def _answers(call: Call, request: ApproveRequest) -> tuple[dict[str, str], list[str]]:
    """The ids to approve, each with the person's own text if they gave one, and the ids to decline."""
    if call.actor.kind not in ("human", "agent") or (request.edit and call.actor.kind != "human"):
        raise TailorError(Code.ACCESS_DENIED, "Only the person edits a proposal. Propose the new text instead.")
    texts = dict.fromkeys(request.approve or (), "") | {one.id: one.text for one in request.edit or ()}
    declined = list(dict.fromkeys(request.decline or ()))
    if both := [one for one in declined if one in texts]:
        raise invalid(f"`{both[0]}` is both approved and declined. Give it once.")
    if not texts and not declined:
        raise invalid("Give the ids to `approve` or to `decline`. `get_proposals` lists them.")
    return texts, declined


def _whose(call: Call, tracker_path: str | None, profile_id: str | None) -> tuple[Tracker | None, ProfileHome]:
    tracker = Jobs(call).find(JobRequest(tracker_path=tracker_path)) if tracker_path else None
    return tracker, existing_home(call.workspace(), (tracker.profile or None) if tracker else profile_id)


def _lapsed_message(ids: list[str]) -> str:
    return Notice(
        "wording_lapsed",
        f"No such wording waits: {', '.join(ids[:10])}. It was answered or replaced, or its original has changed "
        "since. `get_proposals` lists those that wait.",
    )


@dataclass
class _Approval:
    """Works out the edits of one answer, so that they are one change to undo."""

    call: Call
    waiting: Waiting
    approved: list[Proposal] = field(default_factory=list)
    declined: list[Proposal] = field(default_factory=list)
    overrides: list[Proposal] = field(default_factory=list)
    marks: list[OfferedMark] = field(default_factory=list)
    _notes: list[str] = field(default_factory=list)
    _decisions: dict[str, bool] = field(default_factory=dict)
    _editings: dict[int, TreeEditing] = field(default_factory=dict)
    _saved: list[tuple[TreeEditing, LineHistory]] = field(default_factory=list)

    def decline(self, proposal: Proposal) -> None:
        self.declined.append(proposal)
        self._decisions[proposal.key] = False

    def approve(self, proposal: Proposal, text: str) -> None:
        text = text.strip() if proposal.kind == "letter" or text == proposal.text else one_line(text)
        if text != proposal.text and not proposal.is_editable:
            raise invalid(f"`{proposal.id}` is no single text. Decline it, and make the change under Career.")
        self.approved.append(proposal)
        if proposal.action == "override":
            self.overrides.append(proposal)
            return
        editing = self.waiting.editing_of(proposal)
        career = self.waiting.career_of(editing)
        self._editings |= {id(one): one for one in (career, editing) if one}
        is_kept = apply_proposal(proposal, text, editing, career)
        if text != proposal.text:  # The person has put their own words in its place.
            self._decisions[proposal.key] = False
        elif not is_kept:
            self._decisions[proposal.key] = True
        if is_kept and proposal.action == "reword" and proposal.kind == "bullet":
            self.marks += _offered_marks(proposal, text, editing)

    @property
    def summary(self) -> str:
        answers = (("approved", self.approved), ("declined", self.declined))
        parts = [
            f'{verb} "{shortened(one_line(some[0].text))}"' + (f" and {len(some) - 1} more" if len(some) > 1 else "")
            for verb, some in answers
            if some
        ]
        relayed = ", as the agent relayed the person's word" if self.call.actor.kind == "agent" else ""
        return "; ".join(parts) + relayed

    def tree_edits(self) -> list[Edit]:
        edits: list[Edit] = []
        for editing in self._editings.values():
            self._make_room(editing)
            check_tree(editing.tree)
            review_edit(self.call, editing, force=False)
            own, plan = file_edits(editing)
            edits += own
            if plan:
                self._saved.append((editing, plan.history))
        if len({edit.path for edit in edits}) < len(edits):
            raise invalid(
                Notice(
                    "approve_one_language",
                    "These wordings change the same file in two languages. Approve them one at a time.",
                )
            )
        return edits

    def _make_room(self, editing: TreeEditing) -> None:
        """A line whose rewording still waits keeps its place."""
        asked = {one.target for one in self.waiting.file.proposals.waiting}
        if editing.document and (left_out := make_room(editing.document, editing.before, editing.tree, keeping=asked)):
            lines = ", ".join(f'"{shortened(one)}"' for one in left_out)
            message = f"To keep the new words on the page, the resume now leaves out {lines}."
            notice = Notice("left_out_for_room", message, lines=list(map(shortened, left_out)))
            self._notes.append(editing.document.spec.about(notice))

    def file_edits(self) -> list[Edit]:
        file = self.waiting.file
        gone = {one.id for one in (*self.approved, *self.declined, *self.waiting.lapsed)}
        left = [one for one in file.proposals.waiting if one.id not in gone]
        return file.edits_to(Proposals(left, file.proposals.decisions | self._decisions))

    def remember_lines(self) -> None:
        for editing, history in self._saved:
            with suppress(TailorError):
                editing.quarry.history_file.save(history.with_draft(None))

    def save_overrides(self, other_edits: list[Edit]) -> int | None:
        def change(draft: ProfileDraft) -> None:
            draft.override({path: value for one in self.overrides for path, value in one.values.items()})
            draft.other_edits += other_edits
            draft.summary = self.summary

        home = self.waiting.file.home
        changed = edit_profile(self.call, Retriable(), "approve_wordings", home, change)
        update_outputs(self.call, home)
        return changed.change_id

    def build(self) -> list[str]:
        """Builds the documents that were changed, and returns what the person should know of them."""
        warnings = list(self._notes)
        if any(not one.place.job for one in self.approved):
            warnings.append(
                Notice("documents_follow_later", "Your documents get the career's new words at their next build.")
            )
        for document in filter(None, (editing.document for editing in self._editings.values())):
            spec = document.spec
            choice = DocumentChoice(spec.kind, spec.choice.format, spec.choice.language)
            item = Item(spec.workspace.locator(spec.tracker.path), document=choice)
            warnings += unfollowed_warnings(document) or _build(self.call, item)
        return list(dict.fromkeys(warnings))


def _build(call: Call, item: Item) -> list[str]:
    try:
        return list(build_with_siblings(call, item, force=False, saved="approval").warnings)
    except TailorError as error:
        return [error.message]


def build_after_undoing(call: Call, edits: list[Edit]) -> None:
    """An approval builds the PDFs, so taking it back must too, or they would keep the words."""
    for edit in (one for one in edits if one.path.endswith(PROPOSALS_FILE)):
        still = read_proposals(edit.old, edit.path).waiting
        back = (one.place for one in read_proposals(edit.new, edit.path).waiting if one not in still)
        for place in dict.fromkeys(one for one in back if one.tracker_path):
            _build(
                call, Item(place.tracker_path, document=DocumentChoice(place.document, place.format, place.language))
            )


def _offered_marks(proposal: Proposal, text: str, editing: TreeEditing) -> list[OfferedMark]:
    """The skills, and the job's own terms, that the new wording names and its line does not."""
    vocabulary, language = vocabulary_of(editing.quarry.profile.workspace), editing.career.language
    new, old = plain(text), plain(proposal.original)
    had = {one.skill.name for one in vocabulary.find(old, language)}
    had |= vocabulary.implied(had)
    mentions = (one for one in vocabulary.find(new, language) if one.sure and one.skill.kind != "soft")
    terms = [one.skill.name for one in mentions if one.skill.name not in had]
    if editing.document:
        asked = (row.term for row in editing.document.inputs.evidence().rows if not row.skills)
        terms += [one for one in asked if any(SearchableText(new).find(one)) and not any(SearchableText(old).find(one))]
    shown = {term_key(term) for term in editing.quarry.answers().shows.get(proposal.target, ())}
    by_key = {term_key(term): term for term in terms if term_key(term) not in shown}
    return [OfferedMark(term=term, line_id=proposal.target, line=old) for term in by_key.values()]
