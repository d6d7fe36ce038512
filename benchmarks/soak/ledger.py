"""What was edited, and how the files and their journal must then look."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tailor.operations.base import Call
from tailor.operations.journalling import journal_of
from tailor.operations.registry import perform
from tailor.workspace.journal.changes import UNPLACED_TEXT, Actor

TRACKER = "trackers/fernhill-data-engineer.md"
AGENT, SHELL = Actor("agent", "soak"), Actor("human", "shell")
NOTES = {"tracker_path": TRACKER, "notes": True}


def words_in(text: str | bytes | None) -> list[str]:
    return re.findall(r"\b[wm]\d+x\b", text.decode() if isinstance(text, bytes) else text or "")


def call(root: Path, operation: str, actor: Actor = AGENT, **request: Any) -> dict[str, Any]:
    reply = perform(operation, request, Call(root, actor))
    assert "error" not in reply, reply
    return reply


@dataclass
class Ledger:
    root: Path
    typed: list[str] = field(default_factory=list)
    """Words typed into the notes or the career's bullets. Each must stand there once."""
    values: dict[str, tuple[object, str]] = field(default_factory=dict)
    """Words that replace a field's value, each with who set it and the field's name."""
    added: list[str] = field(default_factory=list)
    """Statuses and bullets that a form added."""
    removed: list[str] = field(default_factory=list)
    in_the_resume: dict[str, str | None] = field(default_factory=dict)
    """Words typed into a job's resume, each with the mark of the generation that its typist saw, if it had one."""
    refused: list[str] = field(default_factory=list)
    """Words that a browser showed as not saved."""
    events: Counter[str] = field(default_factory=Counter)

    def __post_init__(self) -> None:
        texts = call(self.root, "get_texts")["texts"]
        bullets = [name for name in texts if name.startswith("bullet")]
        self.of_the_career, self.of_the_resume = bullets[:3], bullets[3:5]
        self._first, self._first_of_the_resume = self.texts(), {name: texts[name] for name in self.of_the_resume}

    def texts(self) -> dict[str, str]:
        texts = call(self.root, "get_texts")["texts"] | call(self.root, "get_texts", AGENT, **NOTES)["texts"]
        return {name: texts[name] for name in ("notes", *self.of_the_career)}

    def resume_texts(self) -> dict[str, str]:
        texts = call(self.root, "get_texts", tracker_path=TRACKER)["texts"]
        return {name: texts[name] for name in self.of_the_resume}

    def faults(self) -> list[str]:
        history = _History(self.root)
        faults = [f"{word} was refused" for word in self.refused if word not in self.in_the_resume]
        return [*faults, *self._of_typing(), *self._of_fields(history), *self._of_the_resume(history)]

    def _of_typing(self) -> Iterator[str]:
        wanted = Counter([*self.typed, *" ".join(self._first.values()).split()])
        there = Counter(" ".join(self.texts().values()).split())
        yield from (f"the files lack {word}" for word in wanted - there)
        yield from (f"one {word} too many" for word in there - wanted)

    def _of_fields(self, history: "_History") -> Iterator[str]:
        landed = Counter(history.landed)
        yield from (f"{word} landed {landed[word]} times" for word in (*self.values, *self.added) if landed[word] != 1)
        values = [word for word in history.landed if word in self.values]
        for who in {who for who, _ in self.values.values()}:
            made, applied = ([word for word in words if self.values[word][0] is who] for words in (self.values, values))
            if made != applied:
                yield f"the fields of {who} did not apply in order"
        latest = {self.values[word][1]: word for word in values}
        wanted = Counter({*latest.values(), *self.added} - set(self.removed))
        there = Counter(word for word in history.standing if word in self.values or word in self.added)
        yield from (f"{word} is gone" for word in wanted - there)
        yield from (f"{word} is back, or doubled" for word in there - wanted)

    def _of_the_resume(self, history: "_History") -> Iterator[str]:
        """A word stands in the generation that it was typed in. If that had ended, it was set aside in plain sight."""
        places = defaultdict(list)
        for generation in history.generations:
            for word in generation:
                places[word].append(generation)
        for word, mark in self.in_the_resume.items():
            if len(places[word]) > 1:
                yield f"{word} stands {len(places[word])} times in the resumes"
            elif places[word] and mark and mark not in places[word][0]:
                yield f"{word} reached a later generation"
            elif not places[word] and word not in (*history.unplaced, *self.refused):
                yield f"{word} is lost"
        self.events["words set aside"] = sum(not places[word] for word in self.in_the_resume)
        for name, text in self.resume_texts().items():
            if [word for word in text.split() if not words_in(word)] != self._first_of_the_resume[name].split():
                yield f"the resume's line is garbled: {text}"


class _History:
    """The soak's words in the journal."""

    def __init__(self, root: Path) -> None:
        self.landed: list[str] = []
        """Each time that a change put a word into a file other than the resume's."""
        self.generations: list[list[str]] = [[]]
        """The words of the resume as each of its generations ended."""
        self.unplaced: list[str] = []
        paths, reader = set(), Call(root)
        with journal_of(reader, reader.workspace()) as journal:
            for change in reversed(list(journal.changes())):
                if change.operation == UNPLACED_TEXT:
                    self.unplaced += words_in(change.summary)
                for edit in journal.edits(change.id):
                    if not edit.path.startswith("data/applications/"):
                        paths.add(edit.path)
                        self.landed += (Counter(words_in(edit.new)) - Counter(words_in(edit.old))).elements()
                    elif edit.new is None:
                        self.generations.append([])
                    else:
                        self.generations[-1] = words_in(edit.new)
        self.standing = [
            word for path in paths if (root / path).exists() for word in words_in((root / path).read_bytes())
        ]
