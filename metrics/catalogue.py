"""Every metric without a parameter, once: its names, formula, plain meaning and arithmetic."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from . import intervals, losses
from .confusion import Confusion
from .core.arrays import Floats, divide
from .errors import InputError, quote, quote_all
from .metric import (
    ALL_FLAGGED,
    NO_NEGATIVES,
    NO_POSITIVES,
    NOTHING_FLAGGED,
    Area,
    Composite,
    Metric,
    ProbabilityMetric,
    Quotient,
    Ratio,
)
from .ranking import areas, influence


def _balanced_accuracy(counts: Confusion[Floats]) -> Floats:
    return (RECALL.of(counts) + SPECIFICITY.of(counts)) / 2


def _determinant(counts: Confusion[Floats]) -> Floats:
    return counts.tp * counts.tn - counts.fp * counts.fn


def _near_unit_total(counts: Confusion[Floats]) -> Confusion[Floats]:
    # Products of tiny weights would underflow. Scaling by a power of two loses no digits.
    power = -np.frexp(counts.total)[1]
    cells = (counts.tp, counts.fp, counts.fn, counts.tn)
    return Confusion(*(np.ldexp(cell, power) for cell in cells))


def _mcc(counts: Confusion[Floats]) -> Floats:
    counts = _near_unit_total(counts)
    totals = (counts.positives * counts.negatives) * (counts.flagged * counts.passed)
    return np.clip(divide(_determinant(counts), np.sqrt(totals)), -1, 1)


def _kappa(counts: Confusion[Floats]) -> Floats:
    counts = _near_unit_total(counts)
    chance_errors = counts.flagged * counts.negatives + counts.positives * counts.passed
    return divide(2 * _determinant(counts), chance_errors)


ACCURACY = Ratio(
    key="accuracy",
    name="Accuracy",
    formula="(TP + TN) / (TP + FP + FN + TN)",
    meaning="Of all cases, the share that the model gets right.",
    chance="at best the share of the commoner class",
    misleads="one class is rare, or the two mistakes differ in cost",
    numerator={"tp": 1, "tn": 1},
    denominator={"tp": 1, "fp": 1, "fn": 1, "tn": 1},
    undefined_when="there are no cases",
)
BALANCED_ACCURACY = Composite(
    key="balanced_accuracy",
    name="Balanced accuracy",
    formula="(recall + specificity) / 2",
    meaning="The accuracy that the model would have if both classes were equally common.",
    chance="50%",
    misleads="the two mistakes differ in cost",
    ignores_prevalence=True,
    as_percent=True,
    compute=_balanced_accuracy,
    interval=intervals.for_balanced_accuracy,
)
PRECISION = Ratio(
    key="precision",
    aim="has the highest precision (its flags are right most often)",
    name="Precision",
    aliases=("positive predictive value", "PPV"),
    formula="TP / (TP + FP)",
    meaning="Of the flagged cases, the share that really are positive.",
    chance="the share of positives",
    misleads="it is compared across data with different shares of positives, or "
    "very few cases are flagged",
    numerator={"tp": 1},
    denominator={"tp": 1, "fp": 1},
    undefined_when=NOTHING_FLAGGED,
)
RECALL = Ratio(
    key="recall",
    aim="has the highest recall (it catches most)",
    name="Recall",
    aliases=("sensitivity", "true positive rate", "TPR", "hit rate"),
    formula="TP / (TP + FN)",
    meaning="Of the positive cases, the share that the model catches.",
    chance="the share of cases flagged",
    misleads="it is read alone: flagging everything gets 100%",
    ignores_prevalence=True,
    numerator={"tp": 1},
    denominator={"tp": 1, "fn": 1},
    undefined_when=NO_POSITIVES,
)
SPECIFICITY = Ratio(
    key="specificity",
    name="Specificity",
    aliases=("true negative rate", "TNR"),
    formula="TN / (TN + FP)",
    meaning="Of the negative cases, the share that the model does not flag.",
    chance="the share of cases not flagged",
    misleads="negatives are so many that 99% still means more false alarms than catches",
    ignores_prevalence=True,
    numerator={"tn": 1},
    denominator={"tn": 1, "fp": 1},
    undefined_when=NO_NEGATIVES,
)
FPR = Ratio(
    key="fpr",
    name="False positive rate",
    aliases=("FPR", "false alarm rate", "type I error rate"),
    formula="FP / (FP + TN)",
    meaning="Of the negative cases, the share that raise a false alarm.",
    chance="the share of cases flagged",
    misleads="it is taken for the share of flags that are wrong, which is 1 minus precision",
    ignores_prevalence=True,
    higher_is_better=False,
    numerator={"fp": 1},
    denominator={"fp": 1, "tn": 1},
    undefined_when=NO_NEGATIVES,
)
FNR = Ratio(
    key="fnr",
    name="False negative rate",
    aliases=("FNR", "miss rate", "type II error rate"),
    formula="FN / (FN + TP)",
    meaning="Of the positive cases, the share that the model misses.",
    chance="the share of cases not flagged",
    misleads="it is read alone: flagging everything gets 0%",
    ignores_prevalence=True,
    higher_is_better=False,
    numerator={"fn": 1},
    denominator={"fn": 1, "tp": 1},
    undefined_when=NO_POSITIVES,
)
NPV = Ratio(
    key="npv",
    name="Negative predictive value",
    aliases=("NPV",),
    formula="TN / (TN + FN)",
    meaning="Of the cases not flagged, the share that really are negative.",
    chance="the share of negatives",
    misleads="positives are rare: flagging nothing then looks nearly perfect",
    numerator={"tn": 1},
    denominator={"tn": 1, "fn": 1},
    undefined_when=ALL_FLAGGED,
)
F1 = Ratio(
    key="f1",
    aim="has the highest F1 (the best balance of precision and recall)",
    name="F1",
    aliases=("F-score", "F-measure", "Dice coefficient"),
    formula="2 TP / (2 TP + FP + FN)",
    meaning="Precision and recall in one number, high only when both are.",
    chance="at best 2p / (1 + p), where p is the share of positives",
    misleads="true negatives matter, or the two mistakes differ in cost",
    as_percent=False,
    numerator={"tp": 2},
    denominator={"tp": 2, "fp": 1, "fn": 1},
    undefined_when="no case is positive and none is flagged",
    interval=intervals.for_f_beta,
)
MCC = Composite(
    key="mcc",
    aim="has the highest Matthews correlation",
    name="Matthews correlation",
    aliases=("MCC", "phi coefficient"),
    formula="(TP × TN − FP × FN) / √((TP + FP)(TP + FN)(TN + FP)(TN + FN))",
    meaning="How closely the flags follow the truth: 1 is perfect, 0 is guessing.",
    chance="0",
    misleads="it is compared across data with different shares of positives",
    lowest=-1.0,
    compute=_mcc,
)
KAPPA = Composite(
    key="kappa",
    name="Cohen's kappa",
    formula="(accuracy − chance accuracy) / (1 − chance accuracy)",
    meaning="How far accuracy has come from lucky guessing (0) towards perfect (1).",
    chance="0",
    misleads="it is compared across data with different shares of positives",
    lowest=-1.0,
    compute=_kappa,
)
LR_POSITIVE = Quotient(
    key="lr_positive",
    name="Positive likelihood ratio",
    aliases=("LR+",),
    formula="recall / (1 − specificity)",
    meaning="How many times a flag multiplies the odds that a case is positive.",
    chance="1",
    misleads="it rests on a handful of false positives",
    numerator=("tp",),
    denominator=("fp",),
)
LR_NEGATIVE = Quotient(
    key="lr_negative",
    name="Negative likelihood ratio",
    aliases=("LR−",),
    formula="(1 − recall) / specificity",
    meaning="How many times no flag multiplies the odds that a case is positive; less is better.",
    chance="1",
    misleads="it rests on a handful of false negatives",
    higher_is_better=False,
    numerator=("fn",),
    denominator=("tn",),
)
ODDS_RATIO = Quotient(
    key="diagnostic_odds_ratio",
    name="Diagnostic odds ratio",
    aliases=("DOR",),
    formula="(TP × TN) / (FP × FN)",
    meaning="The odds of a flag for a positive case, over those for a negative one.",
    chance="1",
    misleads="the two mistakes differ in cost: very different tests share one ratio",
    numerator=("tp", "tn"),
    denominator=("fp", "fn"),
)
ROC_AUC = Area(
    key="roc_auc",
    name="ROC AUC",
    aliases=("AUC", "AUROC", "c-statistic"),
    formula="(pairs in the right order + tied pairs / 2) / (positives × negatives)",
    meaning="The chance that a random positive case is ranked ahead of a random negative one.",
    chance="0.5",
    misleads="only the top of the ranking is acted on, or the scores must be true probabilities",
    ignores_prevalence=True,
    compute=areas.roc_auc,
    influence=influence.on_roc_auc,
    standard_error=areas.delong_standard_error,
    interval=intervals.for_roc_auc,
)
AVERAGE_PRECISION = Area(
    key="average_precision",
    name="Average precision",
    aliases=("AP", "PR AUC", "AUPRC"),
    formula="Σ (rise in recall) × (precision there)",
    meaning="Precision averaged over every level of recall; guessing gets the share of positives.",
    chance="the share of positives",
    misleads="it is read without its baseline, or rests on few positives",
    compute=areas.average_precision,
    influence=influence.on_average_precision,
    standard_error=areas.jackknife_standard_error,
    interval=intervals.for_pr_area,
    is_share_of_positives=True,
)
PR_AUC_TRAPEZOID = Area(
    key="pr_auc_trapezoid",
    name="PR area, trapezoid",
    formula="Σ (rise in recall) × (precision before + precision after) / 2",
    meaning="The PR area with straight lines between points, to compare with other tools.",
    chance="about the share of positives, without ties",
    misleads="many scores tie: a constant score gets over 0.5",
    compute=areas.pr_auc_trapezoid,
    influence=influence.on_trapezoid,
    standard_error=areas.trapezoid_standard_error,
    interval=intervals.for_pr_area,
    is_share_of_positives=True,
)
BRIER = ProbabilityMetric(
    key="brier",
    name="Brier score",
    aliases=("mean squared error",),
    formula="mean of (score − truth)², with the truth as 1 or 0",
    meaning="How far the scores lie from what happened, on average; less is better.",
    chance="p(1 − p), for always giving the share of positives p",
    misleads="positives are rare: scoring everything near 0 then looks good",
    higher_is_better=False,
    compute=losses.brier,
)
LOG_LOSS = ProbabilityMetric(
    key="log_loss",
    name="Log loss",
    aliases=("cross-entropy", "negative log-likelihood"),
    formula="mean of −ln(probability given to the true class)",
    meaning="How surprised the model is by what happened; confident mistakes cost most.",
    chance="−p ln p − (1 − p) ln(1 − p), for always giving the share of positives p",
    misleads="a few scores of nearly 0 or 1 are wrong: they outweigh all the others",
    highest=math.inf,
    higher_is_better=False,
    compute=losses.log_loss,
)
ECE = ProbabilityMetric(
    key="ece",
    name="Calibration error",
    aliases=("ECE", "expected calibration error"),
    formula="mean over ten equal bins, by size, of |mean score − share positive|",
    meaning="The usual gap between a score and how often such cases are positive.",
    chance="0, for always giving the share of positives",
    misleads="cases are few: chance alone then makes it large",
    higher_is_better=False,
    compute=losses.calibration_error,
)
COST = Metric(
    key="cost",
    aim="costs least",
    name="Total cost",
    formula="Σ over the cases of the cost of each one's outcome",
    meaning="What all these decisions cost together; a gain counts as a negative cost.",
    chance="no less than the cheaper of acting on nobody and on everybody",
    misleads="the costs are guesses, or the threshold was tuned on the same cases",
    lowest=-math.inf,
    highest=math.inf,
    higher_is_better=False,
    as_money=True,
)

# These two describe the cases rather than judge the model, and so are not in the catalogue.
PREVALENCE = Ratio(
    key="prevalence",
    name="Share positive",
    formula="(TP + FN) / (TP + FP + FN + TN)",
    meaning="Of all cases, the share that really are positive.",
    numerator={"tp": 1, "fn": 1},
    denominator=ACCURACY.denominator,
    undefined_when=ACCURACY.undefined_when,
)
SHARE_FLAGGED = replace(
    PREVALENCE,
    key="share_flagged",
    name="Share flagged",
    formula="(TP + FP) / (TP + FP + FN + TN)",
    meaning="Of all cases, the share that the model flags.",
    numerator={"tp": 1, "fp": 1},
)
YOUDEN = Composite(
    key="youden",
    name="Youden's J",
    formula="recall + specificity − 1",
    meaning="How much more often a positive is flagged than a negative.",
    aim="has the highest Youden's J (recall plus specificity)",
    lowest=-1.0,
    compute=lambda counts: RECALL.of(counts) - FPR.of(counts),
)


CATALOGUE: dict[str, Metric] = {
    metric.key: metric
    for metric in (
        ACCURACY,
        BALANCED_ACCURACY,
        PRECISION,
        RECALL,
        SPECIFICITY,
        FPR,
        FNR,
        NPV,
        F1,
        MCC,
        KAPPA,
        LR_POSITIVE,
        LR_NEGATIVE,
        ODDS_RATIO,
        ROC_AUC,
        AVERAGE_PRECISION,
        PR_AUC_TRAPEZOID,
        BRIER,
        LOG_LOSS,
        ECE,
        COST,
    )
}


def objectives_among(metrics: Iterable[Metric]) -> dict[str, Metric]:
    """Return the metrics that a threshold can be chosen for, by key."""
    return {metric.key: metric for metric in (COST, *metrics, YOUDEN) if metric.aim}


OBJECTIVES = objectives_among(CATALOGUE.values())


def named(wanted: Metric | str, among: Mapping[str, Metric], what: str = "metric") -> Metric:
    """Return a metric as it is given, or the one with this key."""
    if isinstance(wanted, Metric) or wanted in among:
        return wanted if isinstance(wanted, Metric) else among[wanted]
    raise InputError(
        f"There is no {what} {quote(wanted)}. Choose from {quote_all(among)}.",
        option="optimize" if what == "objective" else None,
    )
