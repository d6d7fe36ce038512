"""How fast 50 resumes are chosen, fitted and read back. Run: scripts/run python -m benchmarks.tailoring_speed"""

import argparse
import random
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.coverage import CASES
from benchmarks.fixtures import write
from benchmarks.timing import doit_tailor, plain_loop
from tailor.workspace.folder import BUNDLED, MASTER_RESUME

COUNT = 50
CASE = CASES / "tuning" / "engineer"


def make_workspace(root: Path, engine: str) -> None:
    """Each posting is its own draw of lines from the four real ones, so that each resume is different."""
    write(root / "dodo.py", (BUNDLED / "dodo.py").read_text(encoding="utf-8"))
    write(root / MASTER_RESUME, (CASE / "resume.md").read_text(encoding="utf-8"))
    write(root / "tailor.toml", f'engine = "{engine}"')
    postings = [path.read_text(encoding="utf-8") for path in sorted(CASE.glob("?.md"))]
    lines = [line for posting in postings for line in posting.splitlines() if len(line) > 50]
    for number in range(1, COUNT + 1):
        posting = "\n".join(random.Random(number).sample(lines, len(lines) // len(postings)))
        front = f"job_db_id: {number}\ncompany: Firm\nposition: Engineer"
        write(root / f"trackers/{number}.md", f"---\n{front}\n---\n## Job Description\n{posting}")


def one_round(folder: Path) -> dict[str, float]:
    seconds = {}
    for engine in ("pdflatex", "typst"):
        make_workspace(folder / engine, engine)
        seconds[engine] = doit_tailor(folder / engine, f"{COUNT} built").seconds
    sources = sorted((folder / "pdflatex").glob("data/applications/*/resume/resume.tex"))
    assert len({source.read_bytes() for source in sources}) == COUNT
    seconds["loop"] = plain_loop(sources, folder / "plain")
    with (folder / "pdflatex/trackers/1.md").open("a", encoding="utf-8") as tracker:
        tracker.write("\nYou must know Swift and Bluetooth.")
    seconds["edit"] = doit_tailor(folder / "pdflatex", f"1 built, {COUNT - 1} up to date").seconds
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    with tempfile.TemporaryDirectory() as temporary:
        rounds = [one_round(Path(temporary, str(number))) for number in range(parser.parse_args().rounds)]
    took = {name: median(seconds[name] for seconds in rounds) for name in rounds[0]}
    print(f"plain pdflatex over the same sources: {took['loop']:.2f} s")
    for engine in ("pdflatex", "typst"):
        print(f"{COUNT} cold resumes with {engine}: {took[engine]:.2f} s, {took[engine] / took['loop']:.2f} of that")
    print(f"one tracker edited, and that one rebuilt: {took['edit']:.2f} s")


if __name__ == "__main__":
    main()
