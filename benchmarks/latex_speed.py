"""How fast 50 jobs are built in an imported theme. Run: scripts/run python -m benchmarks.latex_speed"""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.latex_import import RESUMES
from benchmarks.tailoring_speed import COUNT, make_workspace
from benchmarks.timing import doit_tailor, plain_loop, timed
from tailor.workspace.folder import CACHE

LOOKS = ("01-backend-macros", "07-finance-moderncv-banking", "11-marketing-alta-paracol")


def one_round(root: Path, look: str) -> tuple[float, float]:
    """Seconds for a cold build of a three-page career in this look, and for one pdflatex pass over each result."""
    timed(
        [sys.executable, "-m", "tailor", "init", str(root), "--cv", str(RESUMES / "tuning" / look / "resume.tex")],
        root.parent,
    )
    settings = (root / "tailor.toml").read_bytes()
    make_workspace(root, "pdflatex")
    (root / "tailor.toml").write_bytes(settings)
    shutil.rmtree(root / CACHE, ignore_errors=True)
    seconds = doit_tailor(root, f"{COUNT} built").seconds
    sources = sorted(root.glob("data/applications/*/resume/resume.tex"))
    assert len({source.read_bytes() for source in sources}) > COUNT / 2
    for source in sources:
        shutil.copytree(root / "templates/my-resume", source.parent, dirs_exist_ok=True)
    return seconds, plain_loop(sources, root / "plain")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds = parser.parse_args().rounds
    for look in LOOKS:
        with tempfile.TemporaryDirectory() as temporary:
            times = [one_round(Path(temporary, str(number)), look) for number in range(rounds)]
        build, loop = map(median, zip(*times, strict=True))
        print(f"{look}: {build:.1f} s, against {loop:.1f} s for pdflatex alone: {build / loop:.2f}", flush=True)


if __name__ == "__main__":
    main()
