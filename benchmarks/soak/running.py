"""Five browsers, an agent and a shell edit one workspace, through disconnects, closed tabs and a killed server.

Each edit is a word of its own, so in the end every one must be there exactly once, in the files and in every browser.
Run: scripts/run python -m benchmarks.soak [--edits 2000] [--seed 1]
"""

import argparse
import random
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, expect

from benchmarks.serving import Server, chromium, new_page
from tailor.operations.base import Call
from tailor.operations.registry import perform
from tailor.workspace.journal.changes import Actor

TRACKER = "trackers/fernhill-data-engineer.md"
_JOB, _CAREER = f"job?path={TRACKER}", "career"
_AGENT = Actor("agent", "soak")
_BULLETS = 3
_FIELDS = ("Location", "Next step")
_PLACE_CARET = """(area, share) => {
    const ends = [...area.value.matchAll(/\\S(?=\\s|$)/g)].map(found => found.index + 1);
    area.focus();
    area.selectionStart = area.selectionEnd = ends[Math.floor(share * ends.length)];
}"""


class Soak:
    def __init__(self, browser: Browser, root: Path, server: Server, seed: int, clients: int) -> None:
        self._root, self._server, self._random = root, server, random.Random(seed)
        self._pages = [new_page(browser) for _ in range(clients)]
        self._offline: set[int] = set()
        self._is_up = True
        self._bullets = [name for name in self._call("get_texts")["texts"] if name.startswith("bullet")][:_BULLETS]
        self._words: list[str] = []
        self._values: dict[str, int] = {}
        """Who set a field to each value."""
        self._first = self._texts()
        self.events: Counter[str] = Counter()
        for number in range(clients):
            self._open(number)

    def run(self, edits: int) -> None:
        for count in range(edits):
            number, chance = self._random.randrange(len(self._pages)), self._random.random()
            if count == edits // 2:
                self._server.close()
                self._is_up = False
                self.events["kills"] += 1
            elif count == edits // 2 + max(10, edits // 50):
                self._server.start()
                self._is_up = True
            elif chance < (0.15 if number in self._offline else 0.03):
                self._set_offline(number, number not in self._offline)
            elif chance > 0.95 and number in self._offline and self._is_up:
                self._close_the_tab(number)
            self._edit(number, f"w{count}x")

    def faults(self) -> list[str]:
        for number in list(self._offline):
            self._set_offline(number, False)
        for page in self._pages:
            expect(page.locator("[data-saving]")).to_have_attribute("data-saving", "Saved", timeout=120_000)
        deadline = time.monotonic() + 60
        while (found := self._faults()) and time.monotonic() < deadline:
            self._pages[0].wait_for_timeout(500)
        return found

    def _edit(self, number: int, word: str) -> None:
        page, kind = self._pages[number], self._random.random()
        if kind < 0.1:
            self._from_outside(word)
        elif kind < 0.4 and self._page_of(number) == _JOB:
            holder = page.locator(".details > div", has_text=self._random.choice(_FIELDS))
            holder.locator("button").dispatch_event("click")
            holder.locator("input").fill(word)
            page.keyboard.press("Enter")
            self._values[word] = number
            self.events["fields set"] += 1
        else:
            page.locator(self._random.choice(list(self._areas(number).values()))).evaluate(
                _PLACE_CARET, self._random.random()
            )
            page.keyboard.insert_text(f" {word}")
            self._words.append(word)
            self.events["words typed"] += 1

    def _from_outside(self, word: str) -> None:
        """An agent's text for a bullet would be a variant, so a bullet is edited as by a person in the shell."""
        name, old = self._random.choice(list(self._texts().items()))
        words = old.split(" ")
        words.insert(self._random.randrange(len(words) + 1), word)
        where = {"tracker_path": TRACKER, "notes": True} if name == "notes" else {"id": name}
        actor = _AGENT if name == "notes" else Actor("human", "shell")
        self._call("edit_text", actor, **where, based_on=old, text=" ".join(words))
        self._words.append(word)
        self.events["words from outside"] += 1

    def _faults(self) -> list[str]:
        texts, job = self._texts(), self._call("get_job", tracker_path=TRACKER)["job"]
        wanted = Counter([*self._words, *" ".join(self._first.values()).split()])
        there = Counter(" ".join(texts.values()).split())
        found = [f"the files lack {word}" for word in wanted - there] + [
            f"one {word} too many" for word in there - wanted
        ]
        for number, page in enumerate(self._pages):
            areas = self._areas(number).items()
            found += [
                f"{number} differs in {name}"
                for name, area in areas
                if page.input_value(area).split() != texts[name].split()
            ]
            if self._page_of(number) == _JOB:
                shown = page.inner_text(".details")
                found += [
                    f"{number} lacks {job[key]}" for key in ("location", "next_action") if (job[key] or "") not in shown
                ]
        applied = self._applied_values()
        for number in range(len(self._pages)):
            made = [value for value, who in self._values.items() if who == number]
            if made != [value for value in applied if self._values[value] == number]:
                found.append(f"the fields that {number} set did not apply once each and in order")
        return found

    def _applied_values(self) -> list[str]:
        changes: list[dict[str, Any]] = []
        while page := self._call("get_history", path=TRACKER, limit=200, before=changes[-1]["id"] if changes else None)[
            "changes"
        ]:
            changes += page
        return [
            one["files"][0]["new"][0].split()[-1] for one in reversed(changes) if one["operation"] == "set_job_fields"
        ]

    def _set_offline(self, number: int, is_offline: bool) -> None:
        self._pages[number].context.set_offline(is_offline)
        (self._offline.add if is_offline else self._offline.discard)(number)
        self.events["disconnects"] += is_offline

    def _close_the_tab(self, number: int) -> None:
        self._pages[number].close()
        self._set_offline(number, False)
        self._pages[number] = self._pages[number].context.new_page()
        self._open(number)
        self.events["closed tabs"] += 1

    def _open(self, number: int) -> None:
        self._pages[number].goto(f"{self._server.link}#/{self._page_of(number)}")
        for area in self._areas(number).values():
            self._pages[number].wait_for_selector(area)

    def _page_of(self, number: int) -> str:
        return _CAREER if number % 2 else _JOB

    def _areas(self, number: int) -> dict[str, str]:
        of_bullets = {name: f"[data-node='{name}'] > .node-line textarea" for name in self._bullets}
        return {"notes": ".multiline textarea"} if self._page_of(number) == _JOB else of_bullets

    def _texts(self) -> dict[str, str]:
        texts = self._call("get_texts")["texts"] | self._call("get_texts", tracker_path=TRACKER, notes=True)["texts"]
        return {name: texts[name] for name in ("notes", *self._bullets)}

    def _call(self, operation: str, actor: Actor = _AGENT, **request: Any) -> dict[str, Any]:
        reply = perform(operation, request, Call(self._root, actor))
        assert "error" not in reply, reply
        return reply


def soak(browser: Browser, root: Path, edits: int, seed: int, clients: int = 5) -> tuple[list[str], Counter[str]]:
    """What went wrong, and what was done."""
    assert "error" not in perform("init_workspace", {}, Call(root))
    (root / "tailor.toml").write_text('engine = "typst"', encoding="utf-8")
    with closing(Server(root)) as server:
        (one := Soak(browser, root, server, seed, clients)).run(edits)
        return one.faults(), one.events


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        faults, events = soak(browser, Path(temporary, "workspace"), options.edits, options.seed)
    print(", ".join(f"{count:,} {name}" for name, count in events.most_common()))
    print("\n".join(faults) or "All agree with the files; no edit is lost or doubled.")
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
