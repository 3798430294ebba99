"""How often the curves' bands, and the intervals of the measures for papers, hold the truth.

Prints one table of docs/methods.md, on the samples of coverage.py and on groups.
"""

from functools import partial

import numpy as np

from cutline.metrics import Estimate, Model, evaluate, f_beta, partial_auc
from cutline.metrics.bands import pr_band, roc_band
from cutline.metrics.catalogue import LR_NEGATIVE, LR_POSITIVE, ODDS_RATIO
from cutline.metrics.comparison.binary import compare_areas

from .coverage import (
    PREVALENCE,
    SETTINGS,
    THRESHOLD,
    Setting,
    coverage,
    draw,
    print_table,
    probability,
)

AREAS = partial_auc(0.9), partial_auc(0.99)
RATES, RECALLS = np.array([0.001, 0.01, 0.1, 0.5]), np.array([0.1, 0.5, 0.9])
_GROUP = 4


def draw_groups(rng: np.random.Generator, groups: int, setting: Setting) -> tuple[Model, Model]:
    """Groups of four rows with one truth, and half of their noise in common."""
    truth = np.repeat(rng.random(groups) < PREVALENCE, _GROUP)
    shared = np.repeat(rng.normal(size=groups), _GROUP)
    ids = np.arange(len(truth)) // _GROUP
    first, second = (
        evaluate(truth, probability(gap * truth + (shared + noise) / np.sqrt(2), gap), groups=ids)
        for gap, noise in zip(
            (setting.gap, 0.8 * setting.gap), rng.normal(size=(2, len(truth))), strict=True
        )
    )
    return first, second


def estimates(rng: np.random.Generator, rows: int, setting: Setting) -> dict[str, Estimate]:
    model, other = (
        draw_groups(rng, rows, setting)
        if setting.grouped
        else draw(rng, rows, setting, 0.8 * setting.gap)
    )
    which = LR_POSITIVE, LR_NEGATIVE, ODDS_RATIO, f_beta(2), f_beta(0.5), *AREAS
    found = {metric.name: model.metric(metric, THRESHOLD) for metric in which}
    gap = compare_areas([model, other], AREAS[:1])[-1]
    found[f"{AREAS[0].name}, difference"] = Estimate(gap.difference, gap.low, gap.high)
    for name, curve, band in (
        ("ROC band at a false positive rate of", model.roc_curve(), roc_band(model, RATES)),
        ("PR band at a recall of", model.pr_curve(), pr_band(model, RECALLS)),
    ):
        for at, low, high in band.to_numpy():
            found[f"{name} {100 * at:g}%"] = Estimate(np.interp(at, curve.x, curve.y), low, high)
    return found


if __name__ == "__main__":
    settings = [*SETTINGS, Setting("50 groups", 50, grouped=True)]
    print_table("interval", partial(coverage, estimates), settings)
