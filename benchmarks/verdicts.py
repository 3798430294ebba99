"""By simulation: how often Confirm gives a false all-clear, beside its false alarms."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from scipy.special import ndtr, ndtri

from benchmarks.common import report
from cutline.metrics import catalogue, evaluate
from cutline.metrics.confirming.confirmation import Criteria, confirm, seems_unchecked
from cutline.metrics.confirming.performance import Performance
from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.core.sample import Sample
from cutline.metrics.core.selection import Selection
from cutline.metrics.decision.assessment import Assessment
from cutline.production.requirements import Requirement

SAMPLES, SHARE, RECALL, CUT = 1000, 0.2, 0.7, 1.0
SETTINGS = ((250, "plain"), (1000, "plain"), (5000, "plain"), (5000, "weights"), (5000, "groups"))
Rng = np.random.Generator


def draw(rng: Rng, rows: int, kind: str, recall: float = RECALL) -> tuple[Bools, Floats]:
    """A group is five rows with one truth and half of their noise in common."""
    each = 5 if kind == "groups" else 1
    truth = np.repeat(rng.random(rows // each) < SHARE, each)
    noise = (np.repeat(rng.normal(size=rows // each), each) + rng.normal(size=rows)) / np.sqrt(2)
    return truth, noise + (CUT + ndtri(recall)) * truth


def judged(rng: Rng, kind: str, truth: Bools, scores: Floats) -> Performance:
    weights = rng.lognormal(0, 0.7, len(truth)) if kind == "weights" else None
    groups = np.arange(len(truth)) // 5 if kind == "groups" else None
    model = evaluate(truth, scores, weights=weights, groups=groups, positive=True)
    # No verdict rests on the area, which is slow to resample.
    model.has_scores, model._own_threshold = False, CUT
    return Performance.of(Assessment.at(model))


def said(rng: Rng, rows: int, kind: str) -> Iterator[tuple[str, bool]]:
    before = judged(rng, kind, *draw(rng, rows, kind))
    truth, scores = draw(rng, rows, kind)
    like, worse = judged(rng, kind, truth, scores), draw(rng, rows, kind, RECALL - 0.1)
    yield "Nothing changed: held", confirm(before, like).held is True
    yield "Nothing changed: did not hold (false alarm)", confirm(before, like).held is False
    fallen = confirm(before, judged(rng, kind, *worse)).held
    yield "Recall fell 10 points: held (false all-clear)", fallen is True
    yield "Recall fell 10 points: did not hold", fallen is False
    at_floor, under = (
        confirm(before, like, Criteria(floors={catalogue.RECALL: RECALL + gap}))
        for gap in (0, 0.03)
    )
    yield "Recall is at its floor: did not hold (false alarm)", at_floor.held is False
    yield "Recall is 3 points under its floor: held (false all-clear)", under.held is True
    gate = Requirement.of(f"recall>{RECALL}").against({"recall": like.estimate("recall")})
    yield "Recall is not over a requirement: surely passed (false all-clear)", gate.sure is True
    yield "Recall is at a requirement: surely failed (false alarm)", gate.sure is False
    zeros = judged(rng, kind, truth & (scores >= CUT), scores)
    yield (
        "Passed cases are written as negatives: held (false all-clear)",
        confirm(before, zeros).held is True,
    )
    yield "Nothing changed: said to be so written (false alarm)", seems_unchecked(before, like)
    sample = Sample(truth, groups=np.arange(rows) // 5 if kind == "groups" else None)
    for name, chance in (
        ("Half the labels are blank by chance: selective (false alarm)", 0.5),
        ("Only flagged cases have labels: not selective (false all-clear)", scores >= CUT),
        ("Labels get likelier with the score: not selective (false all-clear)", ndtr(scores)),
    ):
        each = 5 if kind == "groups" else 1
        known = np.repeat(rng.random(rows // each), each) < chance
        is_found = Selection.find(sample.among(known), scores[known], scores[~known]) is not None
        yield name, is_found == ("by chance" in name)


def main() -> None:
    for rows, kind in SETTINGS:
        tallies = Counter[str]()
        for seed in range(SAMPLES):
            tallies.update(dict(said(np.random.default_rng(seed), rows, kind)))
        for name, times in tallies.items():
            is_error, share = "(false" in name, times / SAMPLES
            aim = "at most 6%" if is_error else ""
            report(
                f"{name}; {rows:,} rows, {kind}",
                f"{share:.1%}",
                aim,
                met=share <= 0.06 or not is_error,
            )


if __name__ == "__main__":
    main()
