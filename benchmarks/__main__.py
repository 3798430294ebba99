"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all of them."""

import os
import subprocess
import sys

NAMES = (
    "areas",
    "classes",
    "labels",
    "loading",
    "commands",
    "many",
    "writing",
    "awkward",
    "warehouse",
    "dragging",
    "arriving",
    "waiting",
    "classroom",
    "coverage",
    "edges",
    "papers",
    "averages",
    "planning",
    "sampling",
    "findings",
    "calibrating",
    "holding",
    "verdicts",
    "doubts",
    "scales",
    "value",
)

if unknown := set(sys.argv[1:]) - set(NAMES):
    sys.exit(f"There is no benchmark {min(unknown)!r}. Choose from {', '.join(NAMES)}.")
# An installed program is compiled already, as its peers are.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
for name in sys.argv[1:] or NAMES:
    # A process each, so that none inherits another's heap.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
