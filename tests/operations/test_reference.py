from scripts.write_reference import FOLDER, pages


def test_the_reference_pages_match_the_code():
    written = {name: (FOLDER / name).read_text(encoding="utf-8") for name in pages()}
    assert written == pages(), "run: scripts/run python scripts/write_reference.py"
