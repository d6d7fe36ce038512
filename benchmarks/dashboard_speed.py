"""The dashboard in Chromium: 10,000 jobs, the preview, and how soon one person sees another's edit.

Run: scripts/run python -m benchmarks.dashboard_speed
"""

import argparse
import re
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.fixtures import write
from benchmarks.job_speed import posting
from benchmarks.serving import Server, chromium, new_page, percentile
from tailor.operations.base import Call
from tailor.operations.registry import perform

TRACKER = "trackers/fernhill-data-engineer.md"
# The page itself notes the time of the next key, and that at which a test first passes.
_WATCH = """() => {
    addEventListener("keydown", () => window.pressed = Date.now(), { capture: true, once: true });
    window.seen = new Promise(done => {
        const look = () => (TEST) ? done(Date.now()) : setTimeout(look, 4);
        look();
    });
}"""
_SCROLL = """async () => {
    const scroller = document.querySelector(".table-scroller"), frames = [];
    for (let last = await new Promise(requestAnimationFrame); frames.length < 300; ) {
        scroller.scrollTop += 60;
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
    }
    return frames;
}"""


def watch(page: Page, test: str) -> None:
    page.evaluate(_WATCH.replace("TEST", test))


def until_seen(page: Page, test: str, act: Callable[[], object]) -> float:
    watch(page, test)
    started = time.time() * 1000
    act()
    return float(page.evaluate("window.seen")) - started


def from_key(typist: Page, key: str, watcher: Page, test: str) -> float:
    watch(watcher, test)
    if typist is not watcher:
        watch(typist, "true")
    typist.keyboard.press(key)
    return float(watcher.evaluate("window.seen") - typist.evaluate("window.pressed"))


def report(label: str, times: list[float]) -> None:
    print(f"{label}: median {median(times):,.0f} ms, 95% within {percentile(times, 0.95):,.0f} ms, of {len(times)}")


def many_jobs(browser: Browser, root: Path, count: int) -> None:
    for number in range(count):
        write(root / f"trackers/{number}.md", posting(number).as_note(1000 + number, ()).decode())
    for label in ("never read before", "after a restart"):
        with closing(Server(root)) as server:
            page, started = new_page(browser), time.perf_counter()
            page.goto(server.link)
            times = []
            for selector in (
                "[role=cell]",
                f"text=/^{count + 3:,} jobs(, being scored…)?$/",
                f'text="{count + 3:,} jobs"',
            ):
                page.wait_for_selector(selector, timeout=900_000)
                times.append(time.perf_counter() - started)
            print(
                "{:,} jobs, {}: the table in {:.1f} s, whole in {:.1f} s, scored in {:.1f} s".format(
                    count, label, *times
                )
            )
            if label == "after a restart":
                report("a frame while scrolling", page.evaluate(_SCROLL))
                page.evaluate("document.querySelector('.table-scroller').scrollTop = 0")
                edits_from_outside(page, root, f"trackers/{count - 1}.md")
            page.context.close()


def edits_from_outside(page: Page, root: Path, tracker: str) -> None:
    def by_hand(name: str) -> None:
        write(root / tracker, re.sub("company: .*", f"company: {name}", (root / tracker).read_text(), count=1))

    def by_agent(name: str) -> None:
        assert "error" not in perform(
            "set_job_fields", {"tracker_path": tracker, "company": name, "force": True}, Call(root)
        )

    for label, act in (("a text editor's", by_hand), ("an agent's", by_agent)):
        names = [f"{act.__name__}{number}x" for number in range(10)]
        shows = "document.querySelector('.table').textContent.includes('{}')".format
        report(f"{label} edit shows", [until_seen(page, shows(name), partial(act, name)) for name in names])


def preview(browser: Browser, root: Path, engine: str) -> None:
    write(root / "tailor.toml", f'engine = "{engine}"')
    with closing(Server(root)) as server, closing(new_page(browser)) as page:
        page.goto(f"{server.link}#/editor?path={TRACKER}")
        page.wait_for_selector(".sheet")
        page.locator(".a-bullet textarea").first.click()
        times = []
        for number in range(30):
            time.sleep(0.1 + number % 10 / 10)
            page.evaluate("window.sheet = document.querySelector('.sheet').src")
            times.append(from_key(page, "x", page, "document.querySelector('.sheet').src !== window.sheet"))
        report(f"the preview follows a key, with {engine}", times)


def between_people(browser: Browser, root: Path) -> None:
    with closing(Server(root)) as server:
        ada, bob = new_page(browser), new_page(browser)
        for page in (ada, bob):
            page.goto(f"{server.link}#/editor?path={TRACKER}")
            page.wait_for_selector(".sheet")
        ada.locator(".a-bullet textarea").first.click()
        times, shows = [], "document.querySelector('.a-bullet textarea').value.includes('{}')".format
        for number in range(1, 201):
            times.append(from_key(ada, "z", bob, shows("z" * number)))
            time.sleep(0.1)
        report("a key in a bullet reaches another person, both with a preview", times)
        (snapshot,) = root.glob("data/applications/*/resume/snapshot.yaml")
        times = []
        for number in range(201, 221):
            started = time.perf_counter()
            ada.keyboard.press("z")
            while "z" * number not in snapshot.read_text(encoding="utf-8"):
                time.sleep(0.01)
            times.append(1000 * (time.perf_counter() - started))
        report("it reaches the file", times)
        for page in (ada, bob):
            page.goto(f"{server.link}#/jobs")
        times, cell = [], ada.locator("[data-column=company]").first
        for number in range(100):
            cell.locator("button").click()
            cell.locator("input").fill(f"Firm {number}x")
            times.append(from_key(ada, "Enter", bob, f"document.body.textContent.includes('Firm {number}x')"))
            time.sleep(0.2)
        report("an edit of a cell reaches another person", times)
        for page in (ada, bob):
            page.context.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=10_000, help="0 leaves that part out")
    count = parser.parse_args().jobs
    parts: list[Callable[[Browser, Path], None]] = [partial(preview, engine=name) for name in ("typst", "pdflatex")]
    parts += [between_people, *[partial(many_jobs, count=count)] * bool(count)]
    with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
        for number, part in enumerate(parts):
            root = Path(temporary, str(number))
            assert "error" not in perform("init_workspace", {}, Call(root))
            part(browser, root)


if __name__ == "__main__":
    main()
