"""Follow the guides in the real dashboard, and write their pictures into docs/. It needs Chromium and pdflatex."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

DOCS = Path(__file__).resolve().parent.parent / "docs"
SAMPLES, PICTURES = DOCS / "guides/samples", DOCS / "guides/pictures"
TAILOR = [sys.executable, "-m", "tailor"]
REWORDING = {
    "id": "bullet-b0a15",
    "text": "Negotiated prices and delivery terms with 12 suppliers, saving $310k a year.",
}


def run(workspace: Path, *arguments: str | Path) -> None:
    subprocess.run([*TAILOR, *arguments], cwd=workspace, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def dashboard(browser: Browser, workspace: Path) -> Iterator[Page]:
    command = [*TAILOR, "serve", "--port", "0", "--no-open", "--json"]
    with subprocess.Popen(command, cwd=workspace, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            with browser.new_page(viewport={"width": 1280, "height": 1000}, reduced_motion="reduce") as page:
                page.goto(json.loads(server.stdout.readline())["edit_url"])
                yield page
        finally:
            server.terminate()


def take(part: Locator, path: Path, height: int | None = None) -> None:
    """Save a picture of one part of the page, or only of its top `height` pixels."""
    part.page.wait_for_timeout(2000)  # Scores and previews are asked for a moment after a change.
    expect(part.page.locator("[data-saving=Saving], [aria-busy=true]")).to_have_count(0)
    part.page.mouse.move(0, 0)
    whole = Image.open(io.BytesIO(part.screenshot(animations="disabled", style=".toasts { display: none }")))
    picture = whole.convert("RGB").crop((0, 0, whole.width, min(whole.height, height or whole.height)))
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)
    print(path.relative_to(DOCS.parent))


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).last.click()


def follow(page: Page, link: str) -> None:
    page.get_by_role("link", name=link).first.click()


def at_step(page: Page, name: str) -> Locator:
    expect(page.get_by_role("heading", name=f"Next step: {name}")).to_be_visible()
    return page.get_by_role("region", name="Next step")


def first_application(page: Page, workspace: Path) -> None:
    expect(page.get_by_role("region", name="First steps")).to_be_visible()
    take(page.get_by_role("main"), PICTURES / "first-steps.png", 310)
    page.locator("input[type=file]").set_input_files(SAMPLES / "cv.pdf")
    expect(page.get_by_role("img", name="Page 1 of your CV")).to_be_visible()
    take(page.get_by_role("main"), PICTURES / "what-was-read.png", 560)
    press(page, "It is right: add a job")
    page.get_by_label("The posting's link or text").fill((SAMPLES / "posting.txt").read_text(encoding="utf-8"))
    page.keyboard.press("ControlOrMeta+Home")
    take(page.get_by_role("dialog"), PICTURES / "add-a-job.png")
    press(page, "Add")
    at_step(page, "Check what was read")
    press(page, "Confirm")

    take(at_step(page, "Answer the questions"), PICTURES / "question.png")
    for line in ("Forecast weekly orders", "Agreed new prices"):
        page.get_by_role("button", name=line).click()
    press(page, "Leave the rest, and go on")
    expect(page.get_by_role("img", name="Page 1 of 1")).to_be_visible()
    take(at_step(page, "Look at the page"), PICTURES / "look-at-the-page.png", 545)

    follow(page, "Change something")
    expect(page.locator("[data-node]").first).to_be_visible()
    take(page.get_by_role("main"), PICTURES / "editor.png", 720)
    page.go_back()

    run(workspace, "call", "tailor_cv", json.dumps({"tracker_path": 1, "rewordings": [REWORDING]}))
    take(at_step(page, "Approve wordings"), PICTURES / "proposed-wording.png")
    page.get_by_role("button", name="Accept").click()
    press(page, "Go on")
    press(page, "It looks right")
    press(page, "Download the PDF")
    press(page, "I have sent it")
    expect(page.get_by_text("You applied on")).to_be_visible()


def more_jobs(page: Page) -> None:
    follow(page, "Jobs")
    press(page, "Add a job")
    page.get_by_role("dialog").get_by_text("File or CSV").click()
    page.locator("input[type=file]").set_input_files(SAMPLES / "jobs.csv")
    expect(page.get_by_text("Added 3 jobs")).to_be_visible()
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 1440, "height": 540})
    expect(page.get_by_text("4 jobs", exact=True)).to_be_visible()
    page.get_by_role("heading", name="Jobs").click()  # This takes the focus ring off the button.
    take(page.locator("body"), DOCS / "dashboard.png", 490)


def commented_out_lines(page: Page) -> None:
    follow(page, "Career")
    follow(page, "CVs and conflicts")
    expect(page.get_by_role("button", name="May print")).to_be_visible()
    take(page.get_by_role("main"), PICTURES / "commented-out-lines.png", 300)


def main() -> None:
    PICTURES.mkdir(exist_ok=True)
    expect.set_options(timeout=30_000)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["TAILOR_CONFIG_DIR"] = str(Path(folder, "private"))
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        plain, latex = Path(folder, "plain"), Path(folder, "latex")
        plain.mkdir()
        with dashboard(browser, plain) as page:
            first_application(page, plain)
            more_jobs(page)
        run(Path(folder), "init", latex, "--cv", SAMPLES / "resume.tex")
        with dashboard(browser, latex) as page:
            commented_out_lines(page)


if __name__ == "__main__":
    main()
