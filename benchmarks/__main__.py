"""`python -m benchmarks [NAME ...]` runs the named benchmarks, or all of them."""

import subprocess
import sys

NAMES = (
    "areas",
    "classes",
    "labels",
    "loading",
    "commands",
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
for name in sys.argv[1:] or NAMES:
    # A process each, so that none inherits another's heap.
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
