"""From an empty folder to a sent application, in Chromium and by keyboard alone.

Nobody stops to read. A person's time is estimated from the keys and from the words that the steps show.

Run: scripts/run python -m benchmarks.first_application CVS POSTINGS
"""

import argparse
import tempfile
import time
from contextlib import closing
from itertools import cycle, takewhile
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator, Page, expect

from benchmarks.serving import Server, chromium, new_page

_MOST_TABS = 60
_WAIT_MILLISECONDS = 15_000
_WORDS_A_MINUTE, _SECONDS_A_KEY = 200, 0.3
# The steps, and the facts that were read from the CV. Not its bullets, nor the posting or the resume.
_TO_READ = ".welcome, dialog, .next-step, .reading-halves > div > :not(.card), .reading-halves .card > :not(ul)"


class Keyboard:
    def __init__(self, page: Page) -> None:
        self.page, self.count = page, 0
        self.lines_read: set[str] = set()
        page.on("filechooser", lambda chooser: None)  # Listening only as one opens can be too late.

    def read(self) -> None:
        self.lines_read |= set("\n".join(self.page.locator(_TO_READ).all_inner_texts()).splitlines())

    def reach(self, target: Locator) -> None:
        expect(target).to_be_enabled(timeout=_WAIT_MILLISECONDS)
        self.read()
        for _ in range(_MOST_TABS):
            if target.evaluate("one => one === document.activeElement"):
                return
            self.hit("Tab")
        raise AssertionError(f"Tab does not reach {target}")

    def hit(self, key: str) -> None:
        self.page.keyboard.press(key)
        self.count += 1

    def press(self, name: str) -> None:
        self.reach(self.page.get_by_role("button", name=name, exact=True).last)
        self.hit("Enter")

    def choose(self, file: Path) -> None:
        self.reach(self.page.locator("input[type=file]"))
        with self.page.expect_file_chooser() as chooser:
            self.hit("Space")
        chooser.value.set_files(file)


def apply(keys: Keyboard, cv: Path, posting: Path, answers: int) -> str:
    """At most so many questions are answered, with no. Returns the name of the download."""
    page = keys.page
    keys.choose(cv)
    page.locator(".reading-halves").wait_for()
    keys.press("It is right: add a job")
    if posting.suffix == ".txt":
        keys.read()
        page.keyboard.insert_text(posting.read_text(encoding="utf-8"))
        keys.hit("Control+Enter")
    else:
        keys.press("File or CSV")
        keys.choose(posting)
    company = page.get_by_role("textbox", name="Company", exact=True)
    page.get_by_role("heading", name="Next step: Check").wait_for()
    if not company.input_value():
        keys.reach(company)
        page.keyboard.type("Acme")
    keys.press("Confirm")
    no, looks_right = (page.get_by_role("button", name=name, exact=True) for name in ("No", "It looks right"))
    no.or_(looks_right).wait_for()
    if no.count():
        for _ in takewhile(lambda _: no.count(), range(answers)):
            keys.read()
            keys.hit("n")
        keys.reach(page.get_by_role("button", name="go on"))
        keys.hit("Enter")
    keys.press("It looks right")
    with page.expect_download() as download:
        keys.press("Download the PDF")
    keys.press("I have sent it")
    page.get_by_text("You applied on").wait_for()
    return download.value.suggested_filename


def measure(browser: Browser, cv: Path, posting: Path, answers: int) -> tuple[float, int, int, float]:
    """The seconds from starting the server, the keys, the words to read, and the seconds that a person would take."""
    started = time.perf_counter()
    with tempfile.TemporaryDirectory() as temporary:
        (root := Path(temporary, "workspace")).mkdir()
        with closing(Server(root)) as server, closing((page := new_page(browser)).context):
            page.set_default_timeout(_WAIT_MILLISECONDS)
            page.goto(server.link)
            name = apply(keys := Keyboard(page), cv, posting, answers)
            seconds = time.perf_counter() - started
    words = sum(len(line.split()) for line in keys.lines_read)
    print(f"{cv.name}, {posting.name}: {name} after {seconds:.0f} s, {keys.count} keys and {words} words", flush=True)
    return seconds, keys.count, words, seconds + keys.count * _SECONDS_A_KEY + words * 60 / _WORDS_A_MINUTE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cvs", type=Path, help="a folder with PDFs")
    parser.add_argument("postings", type=Path, help="a folder with a posting in each file")
    parser.add_argument("--answers", type=int, default=10, help="how many of the questions to answer")
    options = parser.parse_args()
    pairs = list(zip(sorted(options.cvs.rglob("*.pdf")), cycle(sorted(options.postings.iterdir()))))
    results = []
    with chromium() as browser:
        for cv, posting in pairs:
            try:
                results.append(measure(browser, cv, posting, options.answers))
            except Exception as error:
                print(f"{cv.name}, {posting.name}: stuck. {' '.join(str(error).split())[:300]}", flush=True)
    print(f"{len(results)} of {len(pairs)} were sent.")
    for unit, values in zip(
        ("s", "keys", "words", "s for a person, estimated"), zip(*results, strict=True), strict=False
    ):
        print(f"Median {median(values):.0f} {unit}, at most {max(values):.0f}.")
    print(f"{sum(estimate < 180 for *_, estimate in results)} are estimated at under three minutes.")


if __name__ == "__main__":
    main()
