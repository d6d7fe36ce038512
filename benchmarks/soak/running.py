"""Turns of edits, with faults between them."""

import random
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.serving import Server, new_page
from benchmarks.soak.ledger import AGENT, NOTES, SHELL, Ledger, call
from benchmarks.soak.people import InTheCareer, InThePreferences, InTheResume, InTheSettings, OnTheJob, Person

_EVERYONE = (OnTheJob, InTheCareer, InTheSettings, InThePreferences, InTheResume, InTheResume)


class Soak:
    def __init__(self, browser: Browser, ledger: Ledger, server: Server, seed: int) -> None:
        self._ledger, self._server, self._chance = ledger, server, random.Random(seed)
        self._people = [kind(new_page(browser), ledger, self._chance) for kind in _EVERYONE]
        self._is_up = True
        for person in self._people:
            self._open(person)

    def run(self, edits: int) -> None:
        """A person makes a few edits in a row, and then someone else does."""
        person = self._people[0]
        for count in range(edits):
            if self._chance.random() < 1 / person.edits_in_a_turn:
                person = self._chance.choice(self._people)
            chance, word = self._chance.random(), f"w{count}x"
            if count == edits // 2:
                self._server.close()
                self._is_up = False
                self._ledger.events["kills"] += 1
            elif count == edits // 2 + max(10, edits // 50):
                self._server.start()
                self._is_up = True
            elif chance < (0.06 if person.is_offline else 0.03):
                self._set_offline(person, not person.is_offline)
            elif chance > 0.985 and person.is_offline and self._is_up:
                self._close_the_tab(person)
            if self._chance.random() < 0.04:
                kind = self._edit_from_outside(word)
            else:
                kind = person.edit(word, can_reach_the_server=self._is_up and not person.is_offline)
            self._ledger.events[kind] += 1
            if count % 250 == 249:
                print(f"{count + 1:,} edits", file=sys.stderr)

    def faults(self) -> list[str]:
        for person in self._people:
            self._set_offline(person, False)
        for person in self._people:
            person.wait_for_the_server()
        deadline = time.monotonic() + 30
        while (found := self._differences() + self._ledger.faults()) and time.monotonic() < deadline:
            self._people[0].page.wait_for_timeout(500)
        return found

    def _differences(self) -> list[str]:
        return [f"{person} differs in {what}" for person in self._people for what in person.differences()]

    def _edit_from_outside(self, word: str) -> str:
        """An agent's text for a bullet would only be proposed, so a bullet is edited as by a person in the shell."""
        if self._chance.random() < 0.3:
            call(self._ledger.root, "set_preferences", changes={"places": [word]})
            self._ledger.values[word] = (AGENT, "places")
            return "edits from outside"
        name, old = self._chance.choice(list(self._ledger.texts().items()))
        words = old.split(" ")
        words.insert(self._chance.randrange(len(words) + 1), word)
        actor, where = (AGENT, NOTES) if name == "notes" else (SHELL, {"id": name})
        call(self._ledger.root, "edit_text", actor, **where, based_on=old, text=" ".join(words))
        self._ledger.typed.append(word)
        return "edits from outside"

    def _set_offline(self, person: Person, is_offline: bool) -> None:
        person.page.context.set_offline(is_offline)
        person.is_offline = is_offline
        self._ledger.events["disconnects"] += is_offline

    def _close_the_tab(self, person: Person) -> None:
        person.page.close()
        self._set_offline(person, False)
        person.page = person.page.context.new_page()
        self._open(person)
        self._ledger.events["tabs closed offline"] += 1

    def _open(self, person: Person) -> None:
        person.page.goto(f"{self._server.link}#/{person.address}")
        person.page.wait_for_selector(person.is_ready)


def run_soak(browser: Browser, root: Path, edits: int, seed: int) -> tuple[list[str], Counter[str]]:
    """What went wrong, and what was done."""
    call(root, "init_workspace")
    (root / "tailor.toml").write_text('engine = "typst"\n', encoding="utf-8")
    ledger = Ledger(root)
    with closing(Server(root)) as server:
        soak = Soak(browser, ledger, server, seed)
        soak.run(edits)
        return soak.faults(), ledger.events
