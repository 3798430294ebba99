"""How often a later file is asked about its scale. Prints that table of docs/methods.md."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from cutline.analysis.model_rows import QUANTILES
from cutline.analysis.saved import Counts, Reference
from cutline.analysis.scales import has_other_range
from cutline.metrics.core.arrays import Floats
from cutline.metrics.decision.rule import DecisionRule

SAMPLES, SAVED_ROWS, FLAGGED = 500, 2000, 100
SCALES: dict[str, Callable[[Floats], Floats]] = {
    "0 to 100": lambda z: 100 * expit(1.5 * z - 1.5),
    "logits": lambda z: 1.5 * z - 1.5,
    "lognormal": np.exp,
}
# Each change is a shift of the cases, in standard deviations, and a factor on the scores.
CHANGES = {"none": (0, 1), "drift": (0.25, 1), "× 10": (0, 10), "÷ 10": (0, 0.1)}


def share_asked(scale: Callable[[Floats], Floats], shift: float, factor: float, rows: int) -> float:
    rng, asked = np.random.default_rng(0), 0
    for _ in range(SAMPLES):
        old = np.sort(scale(rng.normal(size=SAVED_ROWS)))
        rule, counts = DecisionRule(old[-FLAGGED]), Counts(FLAGGED, 0, 0, SAVED_ROWS - FLAGGED)
        quantiles = tuple(np.quantile(old, QUANTILES))
        then = Reference("", rule.threshold, counts, score_quantiles=quantiles)
        asked += has_other_range(rule, factor * scale(rng.normal(shift, size=rows)), then)
    return asked / SAMPLES


def main() -> None:
    print(f"| scores; later rows | {' | '.join(CHANGES)} |\n{'|---' * (len(CHANGES) + 1)}|")
    for name, scale in SCALES.items():
        for rows in (20, 1000):
            cells = (f"{share_asked(scale, *change, rows):.1%}" for change in CHANGES.values())
            print(f"| {name}; {rows:,} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
