"""The names, formulas and meanings of the averages over several labels."""

from cutline.metrics.catalogue import AVERAGE_PRECISION, F1, PRECISION, RECALL, ROC_AUC
from cutline.metrics.metric import Metric

RATES = F1, PRECISION, RECALL
AREAS = ROC_AUC, AVERAGE_PRECISION
_AVERAGES = {
    "macro": ("mean over the labels of {}", "{}, with every label counting equally."),
    "micro": (
        "{} of the counts summed over the labels",
        "{}, with every decision counting equally.",
    ),
    "weighted": ("mean of {}, weighted by positives", "{}, with common labels counting more."),
}


def _averaged(metric: Metric, average: str) -> Metric:
    formula, meaning = _AVERAGES[average]
    return Metric(
        key=f"{average}_{metric.key}",
        name=f"{average.capitalize()} {metric.in_sentence}",
        formula=formula.format(metric.in_sentence),
        meaning=meaning.format(metric.name),
        as_percent=metric.as_percent,
    )


EXACT_MATCH = Metric(
    key="subset_accuracy",
    name="Exact match",
    formula="cases with every known label right / all cases",
    meaning="The share of the cases with no label missed, and none added.",
    aliases=("subset accuracy",),
    as_percent=True,
)
HAMMING_LOSS = Metric(
    key="hamming_loss",
    name="Hamming loss",
    formula="(FP + FN) / all decisions, summed over the labels",
    meaning="The share of the single yes-or-no decisions that are wrong.",
    higher_is_better=False,
    as_percent=True,
)
LABEL_CATALOGUE: dict[str, Metric] = {
    metric.key: metric
    for metric in (
        *(_averaged(metric, average) for metric in RATES for average in _AVERAGES),
        EXACT_MATCH,
        HAMMING_LOSS,
        *(_averaged(area, "macro") for area in AREAS),
    )
}
# What the slider moves.
FOLLOWED = tuple(LABEL_CATALOGUE[key] for key in ("macro_f1", "micro_f1", EXACT_MATCH.key))
