"""Someone on each page of the dashboard, who makes the edits that the page offers."""

import random
from collections.abc import Iterator

from playwright.sync_api import Locator, Page, expect

from benchmarks.soak.ledger import TRACKER, Ledger, call, words_in

_MOST_ADDED = 4
_PLACE_CARET = """(area, share) => {
    const ends = [...area.value.matchAll(/\\S(?=\\s|$)/g)].map(found => found.index + 1);
    area.focus();
    area.selectionStart = area.selectionEnd = ends[Math.floor(share * ends.length)];
    return area.value;
}"""


class Person:
    address: str
    is_ready: str
    """A selector for what shows once the page can be edited."""
    edits_in_a_turn = 12
    """On average."""

    def __init__(self, page: Page, ledger: Ledger, chance: random.Random) -> None:
        self.page, self.ledger, self.chance = page, ledger, chance
        self.is_offline = False
        self.added: list[str] = []

    def edit(self, word: str, *, can_reach_the_server: bool) -> str:
        """Returns the kind of the edit."""
        raise NotImplementedError

    def differences(self) -> Iterator[str]:
        """Where the page shows something other than the files."""
        raise NotImplementedError

    def wait_for_the_server(self) -> None:
        """Until it has answered every edit. The mark does not tell that while it reports a refusal."""
        dismiss = self.page.locator(".notices button:text-is('Dismiss')")
        while self.page.get_attribute("[data-saving]", "data-saving") != "Saved":
            expect(self.page.locator("[data-saving=Saved], [data-saving='Not saved']")).to_be_visible(timeout=300_000)
            if dismiss.count():
                self.ledger.refused += words_in(self.page.locator(".notices .typed").first.inner_text())
                dismiss.first.click()

    def __str__(self) -> str:
        return type(self).__name__

    def _type(self, area: Locator, word: str) -> str:
        """Returns the text as it was."""
        before: str = area.evaluate(_PLACE_CARET, self.chance.random())
        self.page.keyboard.insert_text(f" {word}")
        return before

    def _set(self, label: str, word: str) -> str:
        """The field is left with no Enter."""
        self._field(label).fill(word)
        self._field(label).blur()
        self.ledger.values[word] = (self, label)
        return "settings changed"

    def _field(self, label: str) -> Locator:
        return self.page.locator(f"label:has(> :text-is('{label}')) :is(input, textarea, select)")

    def _line(self, name: str) -> Locator:
        return self.page.locator(f"[data-node='{name}'] > .node-line textarea")

    def _press(self, *names: str, within: Locator | None = None) -> None:
        for name in names:
            (within or self.page).locator(f"button[aria-label='{name}'], button:text-is('{name}')").dispatch_event(
                "click"
            )

    def _to_remove(self) -> str | None:
        if len(self.added) < self.chance.randint(1, _MOST_ADDED):
            return None
        self.ledger.removed.append(self.added.pop(0))
        return self.ledger.removed[-1]

    def _note_added(self, word: str) -> None:
        self.added.append(word)
        self.ledger.added.append(word)

    def _differing_lines(self, texts: dict[str, str]) -> Iterator[str]:
        return (name for name, text in texts.items() if self._line(name).input_value().split() != text.split())


class OnTheJob(Person):
    address, is_ready = f"job?path={TRACKER}", ".multiline textarea"

    def edit(self, word: str, *, can_reach_the_server: bool) -> str:
        if self.chance.random() < 0.6:
            self._type(self.page.locator(self.is_ready), word)
            self.ledger.typed.append(word)
            return "words typed"
        label = self.chance.choice(("Location", "Next step"))
        holder = self.page.locator(".details > div", has_text=label)
        holder.locator("button").dispatch_event("click")
        holder.locator("input").fill(word)
        self.page.keyboard.press("Enter")
        self.ledger.values[word] = (self, label)
        return "job fields set"

    def differences(self) -> Iterator[str]:
        if self.page.input_value(self.is_ready).split() != self.ledger.texts()["notes"].split():
            yield "the notes"
        job = call(self.ledger.root, "get_job", tracker_path=TRACKER)["job"]
        yield from (
            key for key in ("location", "next_action") if (job[key] or "") not in self.page.inner_text(".details")
        )


class InTheCareer(Person):
    address, is_ready = "career", ".a-bullet textarea"

    def edit(self, word: str, *, can_reach_the_server: bool) -> str:
        if self.chance.random() < 0.8:
            self._type(self._line(self.chance.choice(self.ledger.of_the_career)), word)
            self.ledger.typed.append(word)
            return "words typed"
        if gone := self._to_remove():
            self._press(f"More for {gone}", "Delete")
            return "bullets deleted"
        self.page.locator(".a-entry > .node-line [aria-label^='More for']").first.dispatch_event("click")
        self._press("Add a bullet")
        self.page.locator("dialog textarea").fill(word)
        self._press("Add", within=self.page.locator("dialog"))
        expect(self.page.locator("dialog")).to_have_count(0, timeout=60_000)
        self._note_added(word)
        return "bullets added"

    def differences(self) -> Iterator[str]:
        return self._differing_lines({name: text for name, text in self.ledger.texts().items() if name != "notes"})


class InTheSettings(Person):
    address, is_ready = "settings", "input[list=fonts]"
    edits_in_a_turn = 4

    def edit(self, word: str, *, can_reach_the_server: bool) -> str:
        if self.chance.random() < 0.5:
            return self._set("Font", word)
        if gone := self._to_remove():
            self._press(f"Remove the status {gone}")
            return "statuses removed"
        self._field("A status of your own").fill(word)
        self._press("Add the status")
        expect(self._field("A status of your own")).to_have_value("", timeout=60_000)
        self._note_added(word)
        return "statuses added"

    def differences(self) -> Iterator[str]:
        if self._field("Font").input_value() != call(self.ledger.root, "get_look")["design"].get("font", ""):
            yield "the font"
        if words_in(self.page.inner_text(".chips")) != words_in(str(call(self.ledger.root, "get_board")["statuses"])):
            yield "the statuses"


class InThePreferences(Person):
    address, is_ready = "career?part=preferences", "textarea"
    edits_in_a_turn = 3

    def edit(self, word: str, *, can_reach_the_server: bool) -> str:
        return self._set(self.chance.choice(("Roles", "Home address")), word)

    def differences(self) -> Iterator[str]:
        saved = call(self.ledger.root, "get_preferences")["preferences"]
        for label, key in (("Roles", "roles"), ("Home address", "home"), ("Places you would move to", "places")):
            if words_in(self._field(label).input_value()) != words_in(str(saved[key])):
                yield label


class InTheResume(Person):
    address, is_ready = f"editor?path={TRACKER}", "main:has(.a-bullet textarea) label:has(> :text-is('Format'))"

    def edit(self, word: str, *, can_reach_the_server: bool) -> str:
        kind, lines = self.chance.random(), [self._line(name) for name in self.ledger.of_the_resume]
        if kind < 0.06:
            self._field("Format").select_option(self.chance.choice(("us", "uk", "germany")))
            return "formats changed"
        if kind < 0.09 and can_reach_the_server:
            return self._tailor_again(lines[0], mark=word.replace("w", "m"))
        seen = lines[0].input_value()
        line = self.chance.choice(lines)
        before = self._type(line, word)
        is_unchanged = seen == (before if line is lines[0] else lines[0].input_value())
        marks = [one for one in words_in(seen) if one.startswith("m") and is_unchanged]
        self.ledger.in_the_resume[word] = marks[0] if marks else None
        return "words typed in a resume"

    def _tailor_again(self, line: Locator, mark: str) -> str:
        """The fresh text gets a mark, by which the others' words can be traced to it."""
        self.wait_for_the_server()
        earlier = set(words_in(line.input_value()))
        with self.page.expect_response(lambda response: response.url.endswith("/tailor_again")):
            self._press("Tailor", "Tailor again, dropping my edits")
        while not line.is_visible() or earlier.intersection(words_in(line.input_value())):
            self.page.wait_for_timeout(50)
        self._type(line, mark)
        self.ledger.in_the_resume[mark] = None
        return "resumes tailored again"

    def differences(self) -> Iterator[str]:
        return self._differing_lines(self.ledger.resume_texts())
