"""Wordings that wait for the person's yes. No build reads their file, so nothing in it can print."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

import msgspec

from tailor.workspace.digests import digest_of
from tailor.workspace.errors import invalid
from tailor.workspace.notices import Notice
from tailor.workspace.validating import check_version

VERSION = 1
EMPTY_FILE = b'{"version":%d}\n' % VERSION


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """The tree that a wording is for: a job's snapshot or, with no tracker, the career."""

    document: Literal["resume", "cover_letter", "cv"] = "resume"
    tracker_path: str = ""
    job_db_id: int | None = None
    format: str | None = None
    language: str | None = None

    @property
    def job(self) -> str:
        """A job that has an id keeps its proposals when its note is renamed."""
        return str(self.job_db_id or self.tracker_path)


Action = Literal["reword", "correct", "add", "write", "override"]


class Proposal(msgspec.Struct, frozen=True, omit_defaults=True, tag="waiting", tag_field="state"):
    action: Action
    """`reword` keeps the person's line beside the new text, and `correct` puts the text in its place."""
    target: str
    """A node's id. For `add` it is the parent's, for `write` a part of a letter, and for `override` a path."""
    kind: str
    text: str
    original: str = ""
    place: Place = Place()
    under: str = ""
    """The role or heading that it stands under."""
    author: str = ""
    basis: str = ""
    """A digest of what it was written from. It lapses once that changes."""
    cites: tuple[str, ...] = ()
    """The ids of the career's lines that a summary or letter retells."""
    replaces: tuple[str, ...] = ()
    """The ids of the lines that stop printing once it does."""
    values: dict[str, Any] = {}
    """The fields to correct, the node to add, or the overrides."""
    new_id: str = ""
    """The id that its node gets, where the author was told one."""
    prints: bool = True
    new_facts: tuple[str, ...] = ()
    """What the career lacks. Only force proposes such a text."""
    caution: str = ""
    """What of the person's own it would take the place of."""

    @property
    def is_editable(self) -> bool:
        """Whether it is one text, which the person can change before they approve it."""
        return self.kind != "fact" and not (self.action == "add" and self.values.get("children"))

    @property
    def key(self) -> str:
        """It is the same wherever these words are proposed for this line. A letter's words belong to their job."""
        is_prose = self.action == "write" or (self.kind == "summary" and self.action == "add")
        context = (self.place.job if self.action == "write" else "") if is_prose else self.original
        return digest_of("" if is_prose else self.target, self.kind, context, self.text)[:16]

    @property
    def slot(self) -> tuple[object, ...]:
        """A later proposal takes the place of an earlier one in the same slot."""
        is_one_of_many = bool(self.new_id) and self.kind != "summary"
        place = (self.place.job, self.place.document, self.place.format, self.place.language)
        return *place, self.action, "" if self.kind == "summary" else self.target, self.text if is_one_of_many else ""

    @property
    def id(self) -> str:
        """It is bound to the exact words, so an answer never reaches a text that the person has not seen."""
        return f"w-{digest_of(self.slot, self.target, self.original, self.text, self.basis)[:12]}"


class Decision(msgspec.Struct, frozen=True, tag="decided", tag_field="state"):
    key: str
    approved: bool


@dataclass(frozen=True)
class Proposals:
    waiting: list[Proposal] = field(default_factory=list)
    decisions: dict[str, bool] = field(default_factory=dict)
    """Whether the person approved, by key. A wording that became a variant is remembered by the quarry instead."""

    def with_new(self, new: list[Proposal], settled: list[Proposal]) -> "Proposals":
        """`settled` are those that went in without waiting, or were withdrawn. They free their slots."""
        by_slot = {one.slot: one for one in new}
        gone = {one.slot for one in settled}
        kept = [by_slot.pop(one.slot, one) for one in self.waiting if one.slot not in gone]
        return replace(self, waiting=[*kept, *by_slot.values()])

    def as_bytes(self) -> bytes:
        """One line for each, so that a change can be undone after later ones."""
        records = [*(Decision(key, approved) for key, approved in self.decisions.items()), *self.waiting]
        return EMPTY_FILE + b"".join(msgspec.json.encode(record) + b"\n" for record in records)


def read_proposals(data: bytes | None, name: str) -> Proposals:
    proposals = Proposals()
    lines = [(number, line) for number, line in enumerate((data or b"").split(b"\n"), start=1) if line.strip()]
    for number, line in lines:
        try:
            if number == lines[0][0]:
                check_version(msgspec.json.decode(line, type=dict).get("version"), VERSION, name)
            elif isinstance(record := msgspec.json.decode(line, type=Proposal | Decision), Decision):
                proposals.decisions[record.key] = record.approved
            else:
                proposals.waiting.append(record)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise invalid(
                Notice("file_broken", f"{name}, line {number} is damaged. Delete that line, or the file.")
            ) from None
    return proposals
