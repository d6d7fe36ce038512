"""How well LaTeX resumes are imported. Run: scripts/run python -m benchmarks.latex_import [SET | FILE...]"""

import argparse
import json
import re
import shutil
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import Any

from tailor.career.markdown.master_resume import parse_master_resume
from tailor.career.model import ENTRY_KINDS
from tailor.career.tree.derive import without_excluded
from tailor.language.inline import plain
from tailor.operations.base import Call
from tailor.operations.registry import perform
from tailor.typeset.imported.printed_words import letters_of
from tailor.typeset.pdf import read_pdf
from tailor.workspace.folder import BUNDLED, MASTER_RESUME
from tailor.workspace.journal.changes import Actor

RESUMES = Path(__file__).parent / "own_latex"
_ADDED = "Cut the time to onboard a client by {}% with Python, SQL and a weekly review that the whole team now follows"
_NEW_SECTIONS = """
## Volunteering
### Treasurer | Harbour Rowing Club | Leeds | 2012 – 2014
- Kept the accounts of 300 members. <!-- pin -->

## Memberships
- Guild of Lamplighters <!-- pin -->
"""


def call(root: Path, operation: str, **request: object) -> dict[str, Any]:
    return perform(operation, request, Call(root, Actor("human", "benchmark")))


def score_reading(root: Path, labels: dict[str, Any], held_back: str) -> Counter[str]:
    """Counts `labelled` and `right` for each kind of value."""
    profile = without_excluded(parse_master_resume((root / MASTER_RESUME).read_text(encoding="utf-8"), "master"))
    entries = [
        entry for section in profile.sections for entry in section.entries if section.kind in (*ENTRY_KINDS, "other")
    ]
    contacts = letters_of(" ".join(line.text for line in profile.contacts))
    skills = letters_of(" ".join(line.text for kind in ("skills", "languages") for line in profile.statements(kind)))
    results = [("header", letters_of(labels["name"]) in letters_of(profile.name))]
    results += [("header", letters_of(labels[key]) in contacts) for key in ("email", "phone") if labels[key]]
    results += [("skills", letters_of(skill) in skills) for skill in labels["skills"]]
    results += [("commented out", letters_of(start) in letters_of(held_back)) for start in labels["commented"]]
    for wanted in labels["entries"]:

        def marks(entry: Any, wanted: dict[str, Any] = wanted) -> list[tuple[str, bool]]:
            given = {
                "title": entry.title,
                "organization": entry.organization,
                "dates": entry.period.typed if entry.period else "",
            }
            lines = [letters_of(plain(line.text)) for line in entry.statements]
            fields = [
                ("fields", letters_of(plain(given[key])) == letters_of(wanted[key])) for key in given if wanted[key]
            ]
            return fields + [
                ("bullets", any(line.startswith(letters_of(start)) for line in lines)) for start in wanted["bullets"]
            ]

        nothing = [("fields", False)] * 3 + [("bullets", False)] * len(wanted["bullets"])
        results += max(map(marks, entries), key=lambda found: sum(right for _, right in found), default=nothing)
    return Counter(f"{kind} labelled" for kind, _ in results) + Counter(
        f"{kind} right" for kind, right in results if right
    )


def tailoring_faults(root: Path, held_back: list[str]) -> list[str]:
    """Grow the career past its page limit, and change its header. Three jobs must then get a resume and a letter."""
    if held_back:
        call(root, "build_profile", accept=held_back)
    master, numbers = root / MASTER_RESUME, iter(range(11, 1000))
    text = master.read_text(encoding="utf-8")
    text = re.sub(
        r"(?m)^### .*\n(?: *- .*\n)+",
        lambda entry: entry[0] + "".join(f"- {_ADDED.format(next(numbers))}\n" for _ in range(4)),
        text,
    )
    phone = re.search(r"(?m)(?:^|(?<=\| ))(?:\w+: )?\(?\+?\d[\d ().-]{7,}\d \| ", text.partition("\n## ")[0])
    master.write_text((text.replace(phone[0], "", 1) if phone else text) + _NEW_SECTIONS, encoding="utf-8")
    shutil.copytree(BUNDLED / "trackers", root / "trackers", dirs_exist_ok=True)
    with (root / "tailor.toml").open("a", encoding="utf-8") as settings:
        settings.write('documents = ["cover_letter"]\n')
    reply, limit = call(root, "build_all"), call(root, "get_look")["max_pages"]
    faults = [result["error"] for result in (*reply["results"], *reply["documents"]) if not result["success"]]
    for pdf in root.glob("data/applications/*/*/*.pdf"):
        printed, is_resume = read_pdf(pdf.read_bytes(), pdf.name), pdf.name == "resume.pdf"
        if printed.pages > (limit if is_resume else 1):
            faults.append(f"{pdf.name} has {printed.pages} pages")
        if is_resume and not all(words in letters_of(printed.text) for words in ("lamplighters", "harbourrowingclub")):
            faults.append("an added section does not print")
        if phone and letters_of(phone[0]) in letters_of(printed.text):
            faults.append("a deleted phone number prints")
    return list(dict.fromkeys(faults))


def try_one(source: Path, folder: Path) -> tuple[str, Counter[str]]:
    name = source.parent.name if source.name == "resume.tex" else f"{source.parent.name}-{source.stem}"
    root = folder / name
    reply = call(root, "init_workspace", cv_path=str(source.resolve()))
    if "error" in reply:
        return f"{name}: refused. {reply['error']['message']}", Counter(resumes=1)
    look, held = reply["latex"]["look"], reply["latex"]["held_back"]
    counts = Counter(
        {
            "resumes": 1,
            "equal": look["equal"],
            "with no fixed section": not any("the section" in one["message"] for one in look["fixed"]),
        }
    )
    if (labels := source.with_name("labels.json")).exists():
        counts += score_reading(
            root, json.loads(labels.read_text(encoding="utf-8")), " ".join(one["text"] for one in held)
        )
    shutil.copy(root / MASTER_RESUME, root / "imported.md")
    faults = tailoring_faults(root, [one["id"] for one in held])
    counts["tailored with no fault"] += not faults
    notes = [*look["differences"], *(one["message"] for one in look["fixed"]), *faults]
    return "\n    ".join([f"{name}: {'equal' if look['equal'] else 'differs'}", *notes]), counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", default=["held_out"])
    parser.add_argument("--keep", type=Path, help="an empty folder in which to leave the workspaces")
    options = parser.parse_args()
    sources = [path for one in options.sources for path in sorted((RESUMES / one).glob("*/resume.tex")) or [Path(one)]]
    total: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as temporary, ProcessPoolExecutor(2) as pool:
        for line, counts in pool.map(try_one, sources, repeat((options.keep or Path(temporary)).resolve())):
            print(line, flush=True)
            total += counts
    for key in ("equal", "with no fixed section", "tailored with no fault"):
        print(f"{key}: {total[key]} of {total['resumes']}")
    for kind in (key.removesuffix(" labelled") for key in total if key.endswith(" labelled")):
        print(f"{kind} read right: {total[f'{kind} right']} of {total[f'{kind} labelled']}")


if __name__ == "__main__":
    main()
