"""A profile's file of proposals, and how a proposal is shown."""

from dataclasses import dataclass, field

from tailor.career.home import ProfileHome
from tailor.career.quarry.proposals import EMPTY_FILE, Proposal, Proposals, read_proposals
from tailor.documents.claims.difference import Piece, difference, difference_by_sentence
from tailor.documents.kinds import DocumentKind
from tailor.language.words import shortened
from tailor.operations.base import Call, Reply
from tailor.workspace import writes
from tailor.workspace.folder import MAX_FILE_BYTES, Workspace
from tailor.workspace.journal.changes import Edit
from tailor.workspace.notices import Notice


class ProposedWording(Reply):
    id: str
    """For `approve_wordings`. It stands for exactly this text."""
    kind: str
    text: str
    original: str
    """The person's own words. For a letter, the lines that it retells."""
    difference: list[Piece]
    under: str
    new_facts: list[str]
    """What it states and the career lacks."""
    caution: str
    """What of the person's own it would take the place of. Tell them."""
    editable: bool
    author: str
    tracker_path: str | None
    """Null if it is for the career."""
    document: DocumentKind

    @classmethod
    def of(cls, proposal: Proposal) -> "ProposedWording":
        if proposal.kind == "letter":
            pieces = difference_by_sentence(proposal.original.split("\n"), proposal.text)
        else:
            pieces = difference(proposal.original, proposal.text)
        return cls(
            id=proposal.id,
            kind=proposal.kind,
            text=proposal.text,
            original=proposal.original,
            difference=pieces,
            under=proposal.under,
            new_facts=list(proposal.new_facts),
            caution=proposal.caution,
            editable=proposal.is_editable,
            author=proposal.author,
            tracker_path=proposal.place.tracker_path or None,
            document=proposal.place.document,
        )


@dataclass(frozen=True)
class ProposalFile:
    workspace: Workspace
    home: ProfileHome
    data: bytes | None
    proposals: Proposals

    @classmethod
    def read(cls, workspace: Workspace, home: ProfileHome | None) -> "ProposalFile":
        """A master resume that a request named has no home, and uses the default profile's file."""
        home = home or ProfileHome()
        data = workspace.read_if_there(workspace.root / home.proposals, limit=MAX_FILE_BYTES)
        return cls(workspace, home, data, read_proposals(data, home.proposals))

    def edits_to(self, proposals: Proposals) -> list[Edit]:
        """The file is created first, because a change that creates a file cannot be undone after later ones."""
        if proposals == self.proposals:
            return []
        if self.data is None:
            writes.create(self.workspace, self.workspace.root / self.home.proposals, EMPTY_FILE)
        return [Edit(self.home.proposals, EMPTY_FILE if self.data is None else self.data, proposals.as_bytes())]


@dataclass
class HeldBack:
    """What became of the new words of one request."""

    waiting: list[Proposal] = field(default_factory=list)
    settled: list[Proposal] = field(default_factory=list)
    """Those that the person had approved before, and that went straight in; and those that are withdrawn."""
    declined: list[Proposal] = field(default_factory=list)
    """Those that the person had declined before."""

    def add(self, proposal: Proposal, known: Proposals, *, is_approved: bool = False) -> bool:
        """Returns whether it may go in now. An earlier yes does not let it push the person's own words aside."""
        decision = True if is_approved else known.decisions.get(proposal.key)
        if decision and proposal.caution:
            decision = None
        {None: self.waiting, True: self.settled, False: self.declined}[decision].append(proposal)
        return bool(decision)

    def extend(self, other: "HeldBack") -> None:
        self.waiting += other.waiting
        self.settled += other.settled
        self.declined += other.declined

    def edits(self, workspace: Workspace, home: ProfileHome | None) -> list[Edit]:
        if not (self.waiting or self.settled):
            return []
        file = ProposalFile.read(workspace, home)
        return file.edits_to(file.proposals.with_new(self.waiting, self.settled))

    @property
    def proposed(self) -> list[ProposedWording]:
        return [ProposedWording.of(proposal) for proposal in self.waiting]

    @property
    def warnings(self) -> list[str]:
        return [
            Notice(
                "declined_before",
                f'The person has declined "{shortened(one.text)}", so it is left out and they are not asked again.',
                words=shortened(one.text),
            )
            for one in self.declined
        ]

    def summary(self, done: str) -> str:
        """What the journal says of the request."""
        return f"{done} ({len(self.waiting)} proposed, for approval)" if self.waiting else done


def needs_approval(call: Call) -> bool:
    """A model's words always do. An agent's do unless the person has said that they trust it."""
    is_trusted = call.actor.kind == "agent" and call.workspace().settings.trust_agents
    return call.actor.kind != "human" and not is_trusted
