import re

from scripts.write_reference import FOLDER, pages
from support import REPOSITORY


def test_the_reference_pages_match_the_code():
    written = {name: (FOLDER / name).read_text(encoding="utf-8") for name in pages()}
    assert written == pages(), "run: scripts/run python scripts/write_reference.py"


def test_links_between_pages_lead_somewhere():
    pages_ = [REPOSITORY / "README.md", REPOSITORY / "CHANGELOG.md", *(REPOSITORY / "docs").rglob("*.md")]
    links = [
        page.parent / link
        for page in pages_
        for link in re.findall(r"\]\(((?!http)[\w./-]+\.\w+)[#)]", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []
