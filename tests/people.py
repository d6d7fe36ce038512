"""Someone who edits a workspace as the dashboard does."""

from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import uuid4

from support import TRACKER, Folder
from tailor.operations.base import Call
from tailor.operations.registry import perform
from tailor.workspace.journal.changes import Actor

NOTES = {"tracker_path": TRACKER, "notes": True}


@dataclass
class Person:
    folder: Folder
    name: str

    def at_once(self, operation, **request):
        return replace(self.folder, actor=Actor("human", self.name)).ok(operation, op_id=uuid4().hex, **request)

    def does(self, operation, **request):
        """After a long pause. Returns the id of the latest row."""
        self.pauses()
        self.at_once(operation, **request)
        return self.rows()[0]["id"]

    def pauses(self, seconds=120):
        self.folder.now += timedelta(seconds=seconds)

    def reads(self, place):
        address = {key: value for key, value in place.items() if key != "id"}
        return self.folder.ok("get_texts", **address)["texts"][place.get("id", "notes")]

    def typing(self, place, words, after="", step=3):
        """Each turn types a few more letters. A space at the end waits for the next letter, as in a shared text."""
        typed = ""
        for end in range(step, len(words) + step, step):
            text, wanted = self.reads(place), words[:end].rstrip()
            at = text.index(after + typed) + len(after + typed)
            self.pauses(0.4)
            yield self.at_once("edit_text", **place, based_on=text, text=text[:at] + wanted[len(typed) :] + text[at:])
            typed = wanted

    def types(self, place, words, after="", step=3):
        self.pauses()
        return list(self.typing(place, words, after, step))[-1]["change_id"]

    def rewrites(self, place, old, new):
        text = self.reads(place)
        assert old in text
        return self.does("edit_text", **place, based_on=text, text=text.replace(old, new))

    def edits_by_hand(self, path, old, new):
        self.folder.replace(path, old, new)
        return self.rows()[0]["id"]

    def rows(self, **request):
        return self.folder.ok("get_history", **{"limit": 200, **request})["changes"]

    def words(self, **request):
        return [row["words"] for row in self.rows(**request)]

    def undoes(self, change_id):
        return self.at_once("undo", change_id=change_id)["change_id"]

    def is_refused(self, change_id):
        """The fields of the notice. No file may have changed."""

        def files():
            return {name: data for name, data in self.folder.files().items() if "journal" not in name}

        call = Call(self.folder.root, Actor("human", self.name), clock=lambda: self.folder.now, coded=True)
        before, error = files(), perform("undo", {"change_id": change_id}, call).get("error")
        assert error and (error["code"], error["notice"]["code"]) == ("CONFLICT", "undo_blocked"), error
        assert files() == before
        return error["notice"]["fields"]
