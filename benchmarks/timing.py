"""Timing whole processes."""

import os
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Timed:
    seconds: float
    megabytes: float


def timed(command: Sequence[str], folder: Path, expect: str = "") -> Timed:
    """Fails unless the command succeeds and prints `expect`."""
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert process.stdout
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status or expect not in output:
        sys.exit(f"{' '.join(command)} did not give `{expect}`:\n{output}")
    return Timed(seconds, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10)))


def doit_tailor(root: Path, expect: str) -> Timed:
    return timed([sys.executable, "-m", "doit", "tailor"], root, expect)


def plain_loop(sources: Sequence[Path], output: Path) -> float:
    """Seconds for one plain pass of pdflatex over each source, one after another."""
    output.mkdir(exist_ok=True)
    command = ["pdflatex", "-interaction=batchmode", f"-output-directory={output}"]
    return sum(timed([*command, source.name], source.parent).seconds for source in sources)
