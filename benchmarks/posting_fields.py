"""How many fields of a pasted posting are read rightly.

Run: scripts/run python -m benchmarks.posting_fields
"""

import argparse
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from tailor.jobs.posting.details import Details
from tailor.language.vocabulary import load_vocabulary
from tailor.language.words import fold
from tailor.matching.requirements.conditions import circumstances_of, conditions_of
from tailor.operations.base import Call
from tailor.operations.registry import perform

FIELDS = ["position", "company", "location", "language", "remote", "salary", "years_wanted", "seniority"]
FIELDS += ["employment_type", "hard"]


def comparable(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: item for key, item in value.items() if item is not None}
    return (
        sorted(value) or None if isinstance(value, list) else None if value in (None, "unknown") else fold(str(value))
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--verbose", action="store_true", help="list the misses of the tuning set")
    verbose = parser.parse_args().verbose
    for name in ("tuning", "held_out"):
        path = Path(__file__).parent / f"postings/{name}.toml"
        postings = tomllib.loads(path.read_text(encoding="utf-8"))["postings"]
        right: Counter[str] = Counter()
        wrong = 0
        names: Counter[str] = Counter()
        with tempfile.TemporaryDirectory() as root:
            for truth in postings:
                job = perform("add_job_from_text", {"text": truth["text"]}, Call(Path(root)))["job"]
                details = Details("", "", truth["text"])
                hard = (*conditions_of(details, load_vocabulary()), *circumstances_of(details, ""))
                job["hard"] = {one.kind for one in hard}
                for field in FIELDS:
                    true, read = (
                        comparable(truth.get(field)),
                        comparable(list(job[field]) if field == "hard" else job[field]),
                    )
                    right[field] += true == read
                    wrong += true != read and bool(read)
                    if field in ("position", "company"):
                        guess = comparable(job[f"{field}_guess"])
                        names["wrong with no doubt"] += true != read and bool(read)
                        names["asked for, with the right guess" if guess == true else "asked for"] += bool(guess)
                    if verbose and name == "tuning" and true != read:
                        print(f"  {truth['position']}: {field} is {true!r}, read as {read!r}")
        total = len(postings) * len(FIELDS)
        print(f"{name}: {right.total() / total:.1%} right, {wrong / total:.1%} wrong, the rest left empty")
        print(f"  right, of {len(postings)}: {dict(right)}")
        print(f"  of the titles and employers: {dict(names)}")


if __name__ == "__main__":
    main()
