"""How often an interval holds the truth where a sample may show no errors, or few positives.

Prints the table of edges in docs/methods.md. The scores are normal, so the true values are exact.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from cutline.metrics import CATALOGUE, Costs, Estimate, evaluate, evaluate_classes
from cutline.metrics.core.arrays import Floats, Ints
from cutline.metrics.multiclass.catalogue import CLASS_CATALOGUE
from cutline.metrics.multiclass.margins import Margins

SAMPLES = 500
AIM = 0.92
DESIGNS = ("independent", "weights", "groups")
ROWS_IN_GROUP, SHARED = 4, 0.7
COSTS = Costs(fp=1, fn=100)
Rng = np.random.Generator


@dataclass(frozen=True)
class Edge:
    name: str
    truth: float
    estimate: Callable[[Rng, str], Estimate]


def draw(
    rng: Rng, design: str, sizes: tuple[int, ...], columns: int = 1
) -> tuple[Ints, Floats, dict[str, Any]]:
    """Classes of these mean sizes (in groups, if any), normal noise, and the design's keywords."""
    truth = np.repeat(np.arange(len(sizes)), np.maximum(rng.poisson(sizes), 2))
    noise = rng.normal(size=(len(truth), columns))
    if design == "groups":
        group = np.repeat(np.arange(len(truth)), ROWS_IN_GROUP)
        own = rng.normal(size=(len(group), columns))
        return (
            truth[group],
            SHARED**0.5 * noise[group] + (1 - SHARED) ** 0.5 * own,
            {"groups": group},
        )
    weights = rng.lognormal(0, 0.7, len(truth)) if design == "weights" else None
    return truth, noise, {"weights": weights}


def of_two(key: str, positives: int, negatives: int, auc: float, spread: float = 1) -> Edge:
    """The positives' scores are `spread` times as wide. The cut flags one negative in twenty."""
    gap, cut = np.hypot(1, spread) * ndtri(auc), float(ndtri(0.95))
    recall, recalls = ndtr((gap - cut) / spread), (np.arange(100_000) + 0.5) / 100_000
    alarms = negatives * ndtr(spread * ndtri(recalls) - gap)
    truths = {
        "roc_auc": auc,
        "average_precision": np.mean(positives * recalls / (positives * recalls + alarms)),
        "recall": recall,
        "balanced_accuracy": (recall + 0.95) / 2,
        "cost": (100 * positives * (1 - recall) + 0.05 * negatives) / (positives + negatives),
    }

    def estimate(rng: Rng, design: str) -> Estimate:
        truth, noise, keywords = draw(rng, design, (negatives, positives))
        scores = np.where(truth, gap + spread * noise[:, 0], noise[:, 0])
        model = evaluate(truth, scores, **keywords).with_costs(COSTS)
        found, cases = model.metric(key, cut), model.ranking.total if key == "cost" else 1
        value, low, high = (x and x / cases for x in (found.value, found.low, found.high))
        return Estimate(value, low, high)

    name = f"{CATALOGUE[key].name} {truths[key]:.4g}; {positives} and {negatives:,}"
    return Edge(name + (f", spread {spread}" if spread != 1 else ""), float(truths[key]), estimate)


def of_many(key: str, sizes: tuple[int, ...], values: tuple[float, ...]) -> Edge:
    """`values` are each class's recall, or its ROC AUC against the rest."""

    def estimate(rng: Rng, design: str) -> Estimate:
        truth, noise, keywords = draw(rng, design, sizes, len(sizes))
        judged = partial(evaluate_classes, truth, classes=range(len(sizes)), **keywords)
        if key != "roc_auc_ovr":
            is_wrong = noise[:, 0] > ndtri(values)[truth]
            return judged(y_pred=(truth + is_wrong) % len(sizes)).matrix_metrics[key]
        evidence = noise + np.diag(np.sqrt(2) * ndtri(values))[truth]
        return judged(y_score=ndtr(evidence / 3)).metrics()[key]

    value = float(np.mean(values))
    if key != "roc_auc_ovr":
        right = np.diag(np.multiply(sizes, values))
        matrix = right + np.roll(np.diag(sizes) - right, 1, axis=1)
        value = float(Margins.of(matrix).metrics()[key])
    cases = f"{len(sizes)} classes, the rarest of {min(sizes)}"
    return Edge(f"{CLASS_CATALOGUE[key].name} {value:.4g}; {cases}", value, estimate)


EDGES = (
    of_two("roc_auc", 20, 180, 0.99),
    of_two("roc_auc", 20, 180, 0.99, spread=2),
    of_two("roc_auc", 20, 180, 0.9995),
    of_two("roc_auc", 180, 20, 0.99),
    of_two("roc_auc", 170, 1500, 0.9995),
    of_many("roc_auc_ovr", (30, 30, 30, 30), (0.998,) * 4),
    of_many("roc_auc_ovr", (100, 100, 5), (0.999, 0.999, 0.97)),
    of_two("average_precision", 20, 4000, 0.8),
    of_two("average_precision", 20, 4000, 0.95),
    of_two("average_precision", 20, 180, 0.998),
    of_two("balanced_accuracy", 5, 500, 0.98),
    of_many("balanced_accuracy", (300, 300, 4), (0.95, 0.95, 0.8)),
    of_many("balanced_accuracy", (300, 300, 10), (0.95, 0.95, 0.9)),
    of_many("balanced_accuracy", (20,) * 10, (0.97,) * 10),
    *(
        of_many(key, sizes, recalls)
        for key in ("macro_f1", "macro_precision", "mcc", "kappa")
        for sizes, recalls in (((300, 300, 4), (0.95, 0.998, 0.8)), ((20,) * 10, (0.98,) * 10))
    ),
    of_two("recall", 10, 200, 0.98),
    of_two("recall", 20, 200, 0.98),
    of_two("cost", 10, 200, 0.98),
    of_two("cost", 30, 200, 0.98),
)


def coverage(edge: Edge, design: str, samples: int = SAMPLES) -> tuple[float, float]:
    """The share of intervals that hold the truth, a missing one being a miss, and their width."""
    rng = np.random.default_rng(0)
    found = (edge.estimate(rng, design) for _ in range(samples))
    low, high = np.array([(each.low, each.high) for each in found], float).T
    held = (low <= edge.truth) & (edge.truth <= high)
    return float(held.mean()), float(np.nanmean(high - low))


def main() -> None:
    print(f"| true value and sizes | {' | '.join(DESIGNS)} |\n|---|---|---|---|")
    for edge in EDGES:
        cells = []
        for held, width in (coverage(edge, design) for design in DESIGNS):
            mark = "**" if held < AIM else ""
            cells.append(f"{mark}{held:.1%}{mark} ({width:.3f})")
        print(f"| {edge.name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
