"""The names, formulas and meanings of the metrics for more than two classes."""

from dataclasses import replace

from cutline.metrics import catalogue
from cutline.metrics.metric import Metric

TOP_K = (2, 3, 5)
_AVERAGES = {
    "macro": ("mean over the classes of {}", "{}, with every class counting equally."),
    "weighted": ("mean of {}, weighted by class size", "{}, with larger classes counting more."),
    "micro": ("{} of the counts summed over the classes", "{} over all cases; it equals accuracy."),
}


def _averaged(metric: Metric, average: str) -> Metric:
    formula, meaning = _AVERAGES[average]
    name = metric.name if metric is catalogue.F1 else metric.name.lower()
    return Metric(
        key=f"{average}_{metric.key}",
        name=f"{average.capitalize()} {name}",
        formula=formula.format(name),
        meaning=meaning.format(metric.name),
        as_percent=metric.as_percent,
    )


def _like(metric: Metric, **changes: str) -> Metric:
    shared = {name: getattr(metric, name) for name in Metric.__dataclass_fields__}
    return replace(Metric(**shared), **changes)  # type: ignore[arg-type]


CLASS_CATALOGUE: dict[str, Metric] = {
    metric.key: metric
    for metric in (
        _like(catalogue.ACCURACY, formula="cases on the diagonal / all cases"),
        _like(
            catalogue.BALANCED_ACCURACY,
            formula="mean over the classes of recall",
            meaning="The accuracy that the model would have if all classes were equally common.",
        ),
        *(
            _averaged(metric, average)
            for metric in (catalogue.F1, catalogue.PRECISION, catalogue.RECALL)
            for average in _AVERAGES
        ),
        _like(
            catalogue.MCC,
            formula="the correlation of the true and the predicted classes (Gorodkin's R)",
            meaning="How closely the answers follow the truth: 1 is perfect, 0 is guessing.",
        ),
        _like(catalogue.KAPPA),
        *(
            Metric(
                key=f"top_{k}_accuracy",
                name=f"Top-{k} accuracy",
                formula=f"cases with the true class among the {k} highest scores / all cases",
                meaning=f"The share that the model gets right if it may name {k} classes.",
                as_percent=True,
            )
            for k in TOP_K
        ),
        Metric(
            key="roc_auc_ovr",
            name="ROC AUC, one against the rest",
            formula="mean over the classes of the ROC AUC against all the others",
            meaning="How well each class's score ranks its cases above all the others.",
        ),
        Metric(
            key="roc_auc_ovo",
            name="ROC AUC, one against one",
            formula="mean over the pairs of classes of their ROC AUCs (Hand and Till)",
            meaning="The same for each pair of classes, so that their sizes do not matter.",
        ),
        _like(catalogue.LOG_LOSS),
        replace(
            _like(catalogue.BRIER, formula="mean of Σ over the classes of (score − truth)²"),
            highest=2.0,
        ),
        _like(
            catalogue.ECE,
            formula="mean over ten equal bins, by size, of |mean confidence − accuracy|",
            meaning="The usual gap between the model's confidence and how often it is right.",
        ),
    )
}
