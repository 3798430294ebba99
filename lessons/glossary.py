"""The basic terms, and every metric's names, formula, range, chance level and weak spot."""

import math
from dataclasses import replace

from cutline.live.base import base
from cutline.metrics.catalogue import CATALOGUE, PREVALENCE, YOUDEN
from cutline.metrics.formatting import format_range
from cutline.metrics.metric import Metric
from cutline.metrics.multiclass.catalogue import CLASS_CATALOGUE
from cutline.metrics.multilabel.catalogue import EXACT_MATCH, HAMMING_LOSS
from cutline.metrics.parametric import f_beta, partial_auc

from .blocks import Lesson, Material, View
from .terms import TERMS

_OTHERS = (
    replace(
        f_beta(2),
        name="F-beta",
        aliases=("F2", "F0.5", "F-β"),
        meaning="As F1, but with recall counted β times as important as precision.",
    ),
    replace(partial_auc(0), name="Partial AUC"),
    replace(partial_auc(0, standardized=True), name="Standardised partial AUC"),
    Metric(
        key="post_test",
        name="Post-test probability",
        aliases=("chance after the test",),
        formula="odds after = odds before × likelihood ratio",
        meaning="The chance that a case is positive once the model has flagged it, or has not.",
        chance="the share of positives",
        misleads="the classes score otherwise where the model is used, as milder cases do",
        as_percent=True,
    ),
    replace(
        YOUDEN,
        aliases=("Youden index", "informedness"),
        meaning="How far the ROC curve lies above the line of guessing, at one threshold.",
        chance="0",
        misleads="positives are rare: at its best, most flags may still be false alarms",
    ),
    Metric(
        key="lift",
        name="Lift",
        formula="precision / share of positives",
        meaning="How many times more positives the flags hold than as many random cases would.",
        chance="1",
        misleads="it is compared across data: it can reach only 1 / the share of positives",
        highest=math.inf,
    ),
    replace(
        PREVALENCE,
        name="Prevalence",
        aliases=("share positive", "base rate", "class balance"),
        misleads="the cases were picked to hold more positives than real use will",
    ),
    replace(
        CLASS_CATALOGUE["top_2_accuracy"],
        name="Top-k accuracy",
        formula="cases with the true class among the k highest scores / all cases",
        meaning="The share that the model gets right if it may name k classes.",
    ),
    EXACT_MATCH,
    HAMMING_LOSS,
)
_RANGES = dict.fromkeys((PREVALENCE.key, "post_test"), "0% to 100%") | {
    "partial_auc": "0 to the width of the range; more is better",
    "partial_auc_standardized": "up to 1; more is better",
}
# Spellings to be found by, which are not worth showing.
_ALSO = {
    "recall": ("power", "detection rate"),
    "brier": ("MSE",),
    "fpr": ("fall-out",),
    "f1": ("harmonic mean",),
    "lift": ("lift chart", "lift curve"),
    "cost": ("expected cost", "cost matrix", "misclassification cost"),
    "log_loss": ("binary cross-entropy", "logarithmic loss"),
    "prevalence": ("share of positives", "pre-test probability", "prior"),
    "top_2_accuracy": ("top-3 accuracy", "top-5 accuracy"),
    "roc_auc": ("area under the curve", "area under the ROC curve", "AUCROC", "c-index"),
    "average_precision": ("area under the precision-recall curve", "AUCPR"),
    "pr_auc_trapezoid": ("PR AUC",),
}


def lesson(_: Material) -> Lesson:
    terms = [
        {
            "name": term.name,
            "meaning": term.meaning,
            "names": [term.name, *term.aliases, *term.spellings],
            "facts": [("Also called", ", ".join(term.aliases))],
        }
        for term in TERMS
    ]
    metrics = [
        {
            "name": metric.name,
            "meaning": metric.meaning,
            "names": [metric.name, metric.key, *metric.aliases, *_ALSO.get(metric.key, ())],
            "facts": [
                ("Also called", ", ".join(metric.aliases)),
                ("Formula", metric.formula),
                ("Range", _RANGES.get(metric.key) or format_range(metric)),
                ("Guessing gets", metric.chance),
                ("Misleads when", metric.misleads),
            ],
        }
        for metric in (*CATALOGUE.values(), *_OTHERS)
    ]
    return Lesson(
        "Glossary",
        "The basic terms come first, and then every metric, with its formula and its weak spot.",
        [View("lessons/glossary", base() | {"entries": [*terms, *metrics]})],
    )
