import argparse
import tempfile
from pathlib import Path

from benchmarks import soak
from benchmarks.serving import chromium
from benchmarks.soak.running import run_soak

parser = argparse.ArgumentParser(description=soak.__doc__)
parser.add_argument("--edits", type=int, default=5000)
parser.add_argument("--seed", type=int, default=1)
options = parser.parse_args()
with tempfile.TemporaryDirectory() as temporary, chromium() as browser:
    faults, events = run_soak(browser, Path(temporary, "workspace"), options.edits, options.seed)
print(", ".join(f"{count:,} {name}" for name, count in events.most_common()))
print("\n".join(faults) or "All agree with the files; no edit is lost or doubled.")
raise SystemExit(bool(faults))
