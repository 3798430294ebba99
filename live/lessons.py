"""The data of each lesson's view. Every position of every control is worked out here."""

from dataclasses import asdict, replace
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np
from scipy.special import ndtr

from cutline.metrics import experiments, f_beta, plots
from cutline.metrics.catalogue import ACCURACY, CATALOGUE, FPR, RECALL
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.experiments.balance import binormal, rebalanced
from cutline.metrics.experiments.ranks import arrangements, transforms
from cutline.metrics.experiments.samples import typical_scores
from cutline.metrics.formatting import format_count, format_decimal, format_percent
from cutline.metrics.metric import CountMetric
from cutline.metrics.model import Model
from cutline.metrics.plots import style

from .base import base, ratio, with_metrics
from .drawing import drawing
from .payload import LiveData

MOST_DOTS = 1000
TOP_RANKS = 3
# A lesson names its guides in the chart's key, where no line can cross them, so any place will do.
IN_KEY = {"x": 0, "y": 0}
_BETAS = (0.25, 0.5, 1.0, 2.0, 4.0)


def accuracy(model: Model, rival: Model) -> dict[str, Any]:
    shares = [percent / 100 for percent in range(1, 51)]
    frames = []
    for share in shares:
        own, other = (rebalanced(each.at(), share) for each in (model, rival))
        scores = [float(ACCURACY.of(counts.as_arrays())) for counts in (own, other)]
        relation = "beats" if scores[1] > scores[0] else "trails"
        sentence = (
            f"Always saying no catches **{other.tp}** of {other.positives} frauds, yet is "
            f"**{format_percent(scores[1])}** accurate: it "
            f"{'equals' if scores[0] == scores[1] else relation} the sensible model's "
            f"{format_percent(scores[0])}."
        )
        counts = [asdict(own), asdict(other)]
        frames.append({"label": f"{share:.0%}", "sentence": sentence, "counts": counts})
    models = ["The sensible model", "The model that always says no"]
    start = shares.index(round(model.prevalence, 2))
    return base() | {"models": models, "frames": frames, "start": start}


def outcomes(live: LiveData, threshold: float) -> dict[str, Any]:
    rates = {
        "recall": "True positive rate",
        "specificity": "True negative rate",
        "fpr": "False positive rate",
        "fnr": "False negative rate",
    }
    return _with_dots(live, threshold) | {"model": live.model.name, "rates": rates}


def precision(live: LiveData, threshold: float) -> dict[str, Any]:
    betas = []
    for beta in _BETAS:
        favoured = "recall" if beta > 1 else "precision"
        meaning = "the harmonic mean" if beta == 1 else f"leans towards {favoured}"
        metric = replace(f_beta(beta), meaning=meaning)
        betas.append({"label": f"{beta:g}", "ratio": ratio(metric)})
    return _with_dots(live, threshold) | {"betas": betas}


def _with_dots(live: LiveData, threshold: float) -> dict[str, Any]:
    ranking = live.model.ranking
    positives, negatives = typical_scores(live.model, MOST_DOTS)
    remark = "Each dot is one case."
    if ranking.sample.weighted:
        remark = "The dots are a sample that follows the weights. The numbers are weighted totals."
    elif ranking.total > MOST_DOTS:
        remark = (
            f"The dots are a sample of {MOST_DOTS:,}. "
            f"The numbers count all {format_count(ranking.total)} cases."
        )
    dots = {"positives": positives.tolist(), "negatives": negatives.tolist(), "remark": remark}
    return live.at(threshold) | {"dots": dots}


def walk(truth: Bools, scores: Floats) -> dict[str, Any]:
    scales = []
    for name, values in transforms(scores).items():
        steps = experiments.walk(truth, values)
        scales.append(
            {
                "name": name,
                "scores": _told_apart(values),
                "walk": _listed(steps.counts),
                "rocArea": steps.roc_area.tolist(),
                "prArea": steps.pr_area.tolist(),
                "pairs": experiments.ordered_pairs(truth, values).tolist(),
            }
        )
    return base() | _axes() | {"truth": truth.tolist(), "scales": scales}


def _told_apart(scores: Floats) -> list[str]:
    """Format scores with the fewest digits that show which of them differ.

    >>> _told_apart(np.array([1531.0, 1529.5, 1529.5, 0.25]))
    ['1531', '1530', '1530', '0.25']
    """
    whole_digits = len(f"{np.abs(scores).max():.0f}")
    for digits in range(max(3, whole_digits if whole_digits < 8 else 0), 18):
        texts = [f"{score:z.{digits}g}".replace("-", "−") for score in scores]
        if len(set(texts)) == len(set(scores)):
            break
    return texts


def typed(counts: Confusion[float]) -> dict[str, Any]:
    counted = [metric for metric in CATALOGUE.values() if isinstance(metric, CountMetric)]
    return with_metrics(base(), counted) | {
        "counts": asdict(counts),
        "metrics": [m.key for m in counted],
    }


def costs(model: Model) -> dict[str, Any]:
    thresholds = np.arange(101) / 100
    figure = style.figure(
        {"title": {"text": "Threshold"}, "range": [-0.01, 1.01], "dtick": 0.25},
        style.share_axis("Cost, against calling nobody") | {"range": [0, 1.52]},
    )
    style.add_guide(figure, [0.5, 0.5], [0, 1.52], "the usual 0.50", IN_KEY)
    return base() | {
        "thresholds": thresholds.tolist(),
        "counts": _listed(model.ranking.at_each(thresholds)),
        "figure": drawing(figure),
    }


def reorder(truth: Bools) -> dict[str, Any]:
    def key(ranked: Bools) -> str:
        return "".join(map(str, ranked.astype(int)))

    def areas(model: Model) -> list[float]:
        estimates = (model.roc_auc, model.pr_auc_trapezoid, model.average_precision)
        return [estimate.value or 0.0 for estimate in estimates]

    models = {key(ranked): m for ranked, m in arrangements(len(truth), truth.sum())}
    first = areas(models[key(truth)])
    orders = {}
    for pattern, model in models.items():
        counts = model.ranking.at_each(np.arange(len(truth) + 1, 0, -1))
        orders[pattern] = {
            "walk": _listed(counts),
            "areas": [format_decimal(area) for area in areas(model)],
            "changes": [_change(*pair) for pair in zip(first, areas(model), strict=True)],
            "sentence": _spans(counts),
        }
    return base() | _axes() | {"truth": truth.tolist(), "orders": orders, "top": TOP_RANKS}


def _change(before: float, now: float) -> str:
    if abs(now - before) < 1e-12:
        return ""
    share = f"{now / before - 1:+.0%} ".replace("-", "−") if before else ""
    return f"{share}from {format_decimal(before)}"


def _spans(counts: Confusion[Floats]) -> str:
    roc, pr = (Fraction(m.of(counts)[TOP_RANKS]).limit_denominator(99) for m in (FPR, RECALL))
    times = f": **{pr / roc}** times as much" if roc and pr else ""
    return (
        f"The top {TOP_RANKS} ranks (shaded) span **{roc}** of the ROC curve's width "
        f"and **{pr}** of the PR curve's{times}."
    )


@cache
def sandbox() -> dict[str, Any]:
    prevalences = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5]
    separations = [step / 4 for step in range(17)]
    recalls = np.union1d(ndtr(np.linspace(-3.5, 3.5, 57)), [0.8, 1.0])

    def shape(separation: float) -> dict[str, Any]:
        model = binormal(separation, 1)
        areas = [model.areas(prevalence) for prevalence in prevalences]
        fpr = [float(f"{rate:.4g}") for rate in model.fpr_at(recalls)]
        return {"fpr": fpr, "auc": areas[0][0], "ap": [round(ap, 5) for _, ap in areas]}

    hills = style.figure(
        {"title": {"text": "Score"}, "range": [-4, 8]},
        {"title": {"text": "Cases"}, "range": [0, 1.02], "showticklabels": False},
    )
    controls = {
        "prevalences": prevalences,
        "separations": separations,
        "start": [prevalences.index(0.3), separations.index(2)],
        "recalls": recalls.tolist(),
        "marked": int(np.searchsorted(recalls, 0.8)),
        "shapes": [shape(apart) for apart in separations],
    }
    return base() | _axes() | controls | {"hills": drawing(hills)}


@cache
def _axes() -> dict[str, Any]:
    return {"roc": drawing(plots.roc_figure()), "pr": drawing(plots.pr_figure())}


def _listed(counts: Confusion[Floats]) -> list[dict[str, float]]:
    rows = np.column_stack([counts.tp, counts.fp, counts.fn, counts.tn]).tolist()
    return [asdict(Confusion(*row)) for row in rows]
