"""Whether the employer and title of saved job pages are read rightly.

Run: scripts/run python -m benchmarks.posting_pages FOLDER

Beside each page lies NAME.truth.json, with `company` and `position`, and other right spellings under `company_also` and
`position_also`. A page that is no posting has a null `position`, and is right if it is refused.
"""

import argparse
import json
import tempfile
from collections import Counter
from pathlib import Path

from tailor.language.words import fold
from tailor.operations.base import Call
from tailor.operations.registry import perform


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    counts: Counter[str] = Counter()
    for page in sorted(path for path in parser.parse_args().folder.iterdir() if path.suffix != ".json"):
        truth = json.loads(page.with_suffix(".truth.json").read_text(encoding="utf-8"))
        with tempfile.TemporaryDirectory() as root:
            job = perform("add_job_from_file", {"path": str(page.absolute())}, Call(Path(root))).get("job", {})
        wrong = [] if job or not truth["position"] else ["refused"]
        for name in ("company", "position") if job else ():
            right = [fold(one or "") for one in (truth[name], *truth.get(f"{name}_also", []))]
            guess = job.get(f"{name}_guess")
            counts["fields"] += 1
            counts["asked for"] += not job[name]
            counts["wrong with no doubt"] += bool(job[name]) and fold(job[name]) not in right
            if fold(job[name] or guess or "") not in right:
                wrong.append(f"{name} {job[name]!r}" if job[name] else f"{name} asked for, with the guess {guess!r}")
        counts["pages"] += 1
        counts["pages right"] += not wrong
        print(f"{page.name}: {', '.join(wrong) or 'right'}")
    print(dict(counts))


if __name__ == "__main__":
    main()
