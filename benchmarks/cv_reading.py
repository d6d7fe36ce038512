"""How many fields of a CV are read rightly. Run: scripts/run python -m benchmarks.cv_reading [SAMPLES]"""

import argparse
import json
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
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


@dataclass(frozen=True)
class Compared:
    name: str
    true: str | None
    read: str | None
    is_doubted: bool

    @property
    def is_right(self) -> bool:
        return _same(self.true, self.read)


def compared(truth: dict[str, Any], read: dict[str, Any]) -> Iterator[Compared]:
    """Each field and bullet. An entry that is missed, or made up, is wrong in every field."""
    said = fold(" ".join(doubt["message"] for doubt in read.get("doubts", [])))
    doubted_lines = {(doubt["page"], doubt["line"]) for doubt in read.get("doubts", [])}

    def is_doubted(path: str) -> bool:
        places = (at for key, at in read.get("sources", {}).items() if key.startswith(path) and "bullets" not in key)
        return any((at["page"], at["line"]) in doubted_lines for at in places)

    for name, word in (("name", "name"), ("email", "e mail")):
        yield Compared(name, truth[name], read.get(name), is_doubted(name) or f"no {word}" in said)
    for kind, names in FIELDS.items():
        left = list(read.get(kind, []))
        for entry in truth[kind]:
            twin: dict[str, Any] = max(
                left, key=lambda one: sum(_same(entry[name], one[name]) for name in names), default={}
            )
            left = [one for one in left if one is not twin]
            is_named = any(fold(entry[name]) in said for name in names[:2] if entry[name])
            has_a_doubt = (
                is_doubted(f"{kind}.{twin['id']}.") if twin else is_named or (not read.get(kind) and kind in said)
            )
            yield from (Compared(name, entry[name], twin.get(name, "(missed)"), has_a_doubt) for name in names)
            for bullet in entry.get("bullets", []):
                whole = next((one for one in twin.get("bullets", []) if _same(bullet, one)), "(missed)")
                yield Compared("bullets", bullet, whole, has_a_doubt)
        for one in left:
            yield from (Compared(name, "(no entry)", one[name], is_doubted(f"{kind}.{one['id']}.")) for name in names)


def _same(true: str | None, read: str | None) -> bool:
    return fold(plain(true or "")) == fold(plain(read or ""))


def measure(label: str, cases: list[Case], root: Path, verbose: bool) -> None:
    found = []
    for path, truth in cases:
        for one in compared(truth, perform("ingest_cv", {"path": str(path), "dry_run": True}, Call(root))):
            found.append(one)
            if verbose and not one.is_right:
                print(f"  {path.name}: {one.name} is {one.true!r}, read as {one.read!r}{', in doubt' * one.is_doubted}")
    fields = [one for one in found if one.name != "bullets"]
    right, total = Counter(one.name for one in found if one.is_right), Counter(one.name for one in found)
    share = sum(one.is_right for one in fields) / len(fields)
    silent = sum(not (one.is_right or one.is_doubted) for one in fields) / len(fields)
    print(f"{label}: {share:.1%} of {len(fields)} fields in {len(cases)} CVs; {silent:.1%} wrong with no doubt")
    print("  " + ", ".join(f"{name} {right[name]}/{count}" for name, count in total.items()))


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
                truth = perform("get_profile", {}, Call(folder))["profile"]
                for entry in (*truth["experience"], *truth["education"]):
                    del entry["bullets"]  # A job's resume has only some.
                yield folder / result["resume_pdf_path"], truth


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", nargs="?", type=Path, help="a folder of NAME.pdf and NAME.truth.json")
    parser.add_argument("--verbose", action="store_true", help="list the misses, but for the held-out CVs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        if options.samples:
            cases = [(path.absolute(), _truth(path)) for path in sorted(options.samples.glob("*.pdf"))]
            measure(
                "samples", [case for case in cases if not case[1].get("placeholder_content")], root, options.verbose
            )
            return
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
