"""How often each 95% interval holds the truth.

Prints two tables of docs/methods.md. The true values are those of a population of four million
cases, from which the samples are drawn.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import expit, softmax

from cutline.metrics import (
    CATALOGUE,
    Calibration,
    Costs,
    Estimate,
    Model,
    compare,
    evaluate,
    evaluate_classes,
)
from cutline.metrics.core.arrays import Floats
from cutline.metrics.metric import Quotient
from cutline.metrics.multiclass.catalogue import CLASS_CATALOGUE

SAMPLES = 1000
POPULATION = 4_000_000
PREVALENCE = 0.1
THRESHOLD = 0.2
COSTS = Costs(fp=1, fn=4)
AIM = 0.93
OF_CLASSES = (
    "accuracy",
    "balanced_accuracy",
    "macro_precision",
    "macro_f1",
    "weighted_f1",
    "mcc",
    "kappa",
    "roc_auc_ovr",
    "log_loss",
    "brier",
    "top_2_accuracy",
)


@dataclass(frozen=True)
class Setting:
    """`positives` is the mean of a sample; `gap` lies between the classes' normal scores."""

    name: str
    positives: int
    gap: float = 1.2
    weighted: bool = False
    grouped: bool = False


SETTINGS = (
    Setting("20 positives", 20),
    Setting("20, AUC 0.95", 20, gap=2.33),
    Setting("50", 50),
    Setting("50, AUC 0.95", 50, gap=2.33),
    Setting("500", 500),
    Setting("100, weights", 100, weighted=True),
)
Estimated = Callable[[np.random.Generator, int, Setting], dict[str, Estimate]]


def probability(evidence: Floats, gap: float, share: float | Floats = PREVALENCE) -> Floats:
    """The true chance of being positive, if evidence is N(gap, 1) then, and else N(0, 1)."""
    return np.asarray(expit(np.log(share / (1 - share)) + gap * evidence - gap**2 / 2))


def draw(
    rng: np.random.Generator, rows: int, setting: Setting, second_gap: float
) -> tuple[Model, Model]:
    """Two calibrated models whose noise is partly shared."""
    truth = rng.random(rows) < PREVALENCE
    shared, *own = rng.normal(size=(3, rows)) / np.sqrt(2)
    weights = rng.lognormal(0, 0.7, rows) if setting.weighted else None
    first, second = (
        evaluate(truth, probability(gap * truth + shared + noise, gap), weights=weights)
        for gap, noise in zip((setting.gap, second_gap), own, strict=True)
    )
    return first.with_costs(COSTS), second.with_costs(COSTS)


def estimates(first: Model, second: Model) -> dict[str, Estimate]:
    """Every estimate that has an interval. Money is for one case, so that sizes compare."""
    calibration = Calibration(first)
    # The quotients have their table in papers.py.
    which = [m for m in CATALOGUE.values() if m.key != "ece" and not isinstance(m, Quotient)]
    found = {m.name: e for m, e in first.metrics(THRESHOLD, which).by_metric.items()}
    found |= {
        "Calibration slope": calibration.slope,
        "Calibration intercept": calibration.intercept,
    }
    for each in compare(first, second, thresholds=[THRESHOLD] * 2):
        name = f"{CATALOGUE[each.metric].name}, difference"
        found[name] = Estimate(each.difference, each.low, each.high)
    for name, estimate in found.items():
        if name.startswith(CATALOGUE["cost"].name):
            ends = (estimate.value, estimate.low, estimate.high)
            value, low, high = (None if x is None else x / first.ranking.total for x in ends)
            found[name] = Estimate(value, low, high)
    return found


def of_two_classes(rng: np.random.Generator, rows: int, setting: Setting) -> dict[str, Estimate]:
    return estimates(*draw(rng, rows, setting, 0.8 * setting.gap))


def of_five_classes(rng: np.random.Generator, rows: int, setting: Setting) -> dict[str, Estimate]:
    """The rarest classes are as common as the positives are elsewhere."""
    shares = np.array([0.4, 0.25, 0.15, PREVALENCE, PREVALENCE])
    truth = rng.choice(len(shares), rows, p=shares)
    evidence = setting.gap * np.eye(len(shares))[truth] + rng.normal(size=(rows, len(shares)))
    scores = softmax(setting.gap * evidence + np.log(shares), axis=1)
    weights = rng.lognormal(0, 0.7, rows) if setting.weighted else None
    model = evaluate_classes(truth, scores, weights=weights, classes=range(len(shares)))
    found = {CLASS_CATALOGUE[key].name: model.metrics()[key] for key in OF_CLASSES}
    rarest = model.per_class[model.classes[-1]]
    return found | {
        f"Rarest class: {CATALOGUE[k].name}": rarest[k] for k in ("precision", "recall", "f1")
    }


def coverage(estimated: Estimated, setting: Setting) -> dict[str, str]:
    """For each interval, the share of samples in which it holds the truth, and its mean width."""
    rng = np.random.default_rng(0)
    truths = estimated(rng, POPULATION, Setting("", 0, setting.gap))
    intervals = defaultdict(list)
    for _ in range(SAMPLES):
        rows = round(setting.positives / PREVALENCE)
        for name, estimate in estimated(rng, rows, setting).items():
            intervals[name].append((estimate.low, estimate.high))
    cells = {}
    for name, ends in intervals.items():
        # A missing interval becomes NaN, and so counts as a miss.
        (low, high), truth = np.array(ends, float).T, truths[name].value
        held = np.mean((low <= truth) & (truth <= high))
        mark = "**" if held < AIM else ""
        cells[name] = f"{mark}{held:.1%}{mark} ({np.nanmean(high - low):.2f})"
    return cells


def print_table(
    title: str, measure: Callable[[Setting], dict[str, str]], settings: Sequence[Setting] = SETTINGS
) -> None:
    columns = [measure(setting) for setting in settings]
    rows = [[title, *(setting.name for setting in settings)], ["---"] * (len(settings) + 1)]
    rows += [[name, *(column[name] for column in columns)] for name in columns[0]]
    print("", *(f"| {' | '.join(row)} |" for row in rows), sep="\n", flush=True)


def main() -> None:
    print_table("interval", partial(coverage, of_two_classes))
    print_table("of five classes", partial(coverage, of_five_classes))


if __name__ == "__main__":
    main()
