"""`open-questions.json` holds what merged files said and the master resume has not taken. None of it prints."""

import msgspec

from tailor.career.facts import facts_of
from tailor.career.home import ProfileHome
from tailor.career.merge.changes import values_by_path
from tailor.career.merge.pairing import find_same_entry
from tailor.career.merge.spelling import comparable
from tailor.career.model import Doubt, Entry, Origin, Profile
from tailor.workspace.notices import NoticeText
from tailor.workspace.storage.stored_files import decode_record

VERSION = 1


class Dispute(msgspec.Struct):
    """A stored `Conflict` with the master resume. An answer settles it, and so does changing that fact there."""

    path: str
    values: list[tuple[str, Origin]]
    note: NoticeText
    standing: object
    """What the master resume said."""
    entries: list[Entry] = []


class Offer(msgspec.Struct):
    """A merged file's bullet for an entry that the master resume has."""

    id: str
    kind: str
    entry: Entry
    text: str
    at: Origin
    in_place_of: str = ""
    """The master resume's bullet, if this one says the same with another figure."""

    def is_open(self, master: Profile) -> bool:
        entry = find_same_entry(self.entry, self.kind, master)
        if entry is None:
            return False
        lines = {comparable(line.text) for line in entry.statements}
        return comparable(self.text) not in lines and (not self.in_place_of or comparable(self.in_place_of) in lines)


class OtherPerson(msgspec.Struct):
    """A file that seems to be about someone else. Nothing of it was merged."""

    name: str
    at: Origin
    document_id: str


class OpenQuestions(msgspec.Struct):
    version: int = VERSION
    disputes: list[Dispute] = []
    offers: list[Offer] = []
    declined: list[str] = []
    """The ids of offers that are not made again."""
    other_person: OtherPerson | None = None
    doubts: list[Doubt] = []
    """The doubts of the latest merge."""

    def still_open(self, master: Profile) -> "OpenQuestions":
        """This also adds to the `other_ids` of each disputed entry of `master` the id that its dispute uses."""
        values = values_by_path(facts_of(master)) if self.disputes else {}
        disputes = [one for one in self.disputes if values.get(_current_path(one, master)) == one.standing]
        offers = [offer for offer in self.offers if offer.is_open(master)]
        return msgspec.structs.replace(self, disputes=disputes, offers=offers)


def read_open_questions(home: ProfileHome, files: dict[str, bytes], master: Profile) -> OpenQuestions:
    if home.open_questions not in files:
        return OpenQuestions()
    return decode_record(files[home.open_questions], home.open_questions, OpenQuestions, VERSION).still_open(master)


def _current_path(dispute: Dispute, master: Profile) -> str:
    if not dispute.entries:
        return dispute.path
    kind, stored_id, field = dispute.path.split(".")
    for disputed in dispute.entries:
        if entry := find_same_entry(disputed, kind, master):
            entry.other_ids.append(stored_id)
            return f"{kind}.{entry.id}.{field}"
    return ""
