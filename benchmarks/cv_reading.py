"""How many fields of a CV are read rightly. Run: scripts/run python -m benchmarks.cv_reading [SAMPLES]"""

import argparse
import json
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.cv_sources import as_docx, as_pdf
from benchmarks.fixtures import write
from benchmarks.timing import timed
from tailor.language.inline import plain
from tailor.language.words import fold
from tailor.operations.base import Call
from tailor.operations.registry import perform
from tailor.typeset.pdf import read_pdf
from tailor.workspace.folder import BUNDLED, MASTER_RESUME

HERE = Path(__file__).parent
FIELDS = {"experience": ("organization", "title", "start", "end"), "education": ("institution",)}

Case = tuple[Path, dict[str, Any]]
"""A CV, and what is true of it."""


def compared(truth: dict[str, Any], read: dict[str, Any]) -> Iterator[tuple[str, Any, Any]]:
    """Each field, as it is and as it was read. An entry that is missed, or made up, is wrong in every field."""
    yield from ((name, truth[name], read.get(name)) for name in ("name", "email"))
    for kind, names in FIELDS.items():
        left = list(read.get(kind, []))
        for entry in truth[kind]:
            twin: dict[str, Any] = max(
                left, key=lambda one: sum(_same(entry[name], one[name]) for name in names), default={}
            )
            left = [one for one in left if one is not twin]
            yield from ((name, entry[name], twin.get(name, "(missed)")) for name in names)
        yield from ((name, "(no entry)", one[name]) for one in left for name in names)


def _same(true: str | None, read: str | None) -> bool:
    return fold(plain(true or "")) == fold(plain(read or ""))


def measure(label: str, cases: list[Case], root: Path, verbose: bool) -> None:
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for path, truth in cases:
        read = perform("ingest_cv", {"path": str(path), "dry_run": True}, Call(root))
        for name, true, found in compared(truth, read):
            total[name] += 1
            right[name] += _same(true, found)
            if verbose and not _same(true, found):
                print(f"  {path.name}: {name} is {true!r}, read as {found!r}")
    fields = ", ".join(f"{name} {right[name]}/{count}" for name, count in total.items())
    print(f"{label}: {right.total() / total.total():.1%} of {total.total()} fields in {len(cases)} CVs ({fields})")


def _truth(path: Path) -> dict[str, Any]:
    truth: dict[str, Any] = json.loads(path.with_suffix(".truth.json").read_text(encoding="utf-8"))
    return truth


def own_themes(root: Path) -> Iterator[Case]:
    """Each master resume of the tailoring cases, in each theme and engine. The truth is its own profile."""
    for number, master in enumerate([BUNDLED / MASTER_RESUME, *sorted(HERE.glob("tailoring/*/*/resume.md"))]):
        for theme in sorted(path.name for path in (BUNDLED / "templates").iterdir() if path.is_dir()):
            for engine in ("typst", "pdflatex"):
                folder = root / f"{number}-{theme}-{engine}"
                write(folder / MASTER_RESUME, master.read_text(encoding="utf-8"))
                write(folder / "tailor.toml", f'engine = "{engine}"\ntheme = "{theme}"\nmax_pages = 9')
                write(folder / "trackers/job.md", "---\ncompany: Firm\nposition: Any\n---\n## Job Description\n")
                (result,) = perform("build_all", {}, Call(folder))["results"]
                yield folder / result["resume_pdf_path"], perform("get_profile", {}, Call(folder))["profile"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="?", type=Path, help="a folder of NAME.pdf and NAME.truth.json")
    parser.add_argument("--verbose", action="store_true", help="list the misses, but for the held-out CVs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        if options.samples:
            cases = [(path.resolve(), _truth(path)) for path in sorted(options.samples.glob("*.pdf"))]
            measure(
                "samples", [case for case in cases if not case[1].get("placeholder_content")], root, options.verbose
            )
        two_pages = []
        for folder in sorted(HERE.glob("cv/*/*")):
            sources = sorted(path for path in folder.iterdir() if path.suffix != ".json")
            cases = [(as_pdf(source, root), _truth(source)) for source in sources]
            measure(f"{folder.parent.name} {folder.name}", cases, root, options.verbose and "tuning" in folder.parts)
            two_pages += [path for path, _ in cases if read_pdf(path.read_bytes(), "").pages == 2]
        in_word = [(as_docx(source, root), _truth(source)) for source in sorted(HERE.glob("cv/held_out/*/*.fodt"))]
        measure("held_out as DOCX", in_word, root, False)
        measure("own themes", list(own_themes(root)), root, options.verbose)
        command = [sys.executable, "-m", "tailor", "ingest-cv", "--json"]
        seconds = [timed([*command, str(path)], Path(tempfile.mkdtemp(dir=root)), "name").seconds for path in two_pages]
        print(f"ingest-cv of two pages: median {statistics.median(seconds):.2f} s, at most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
