"""The few figures that stand beside a page's picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cutline.metrics.calibration import Calibration
from cutline.metrics.catalogue import AVERAGE_PRECISION, BRIER, ECE, ROC_AUC
from cutline.metrics.formatting import format_interval, format_percent, format_value
from cutline.metrics.intervals import Estimate
from cutline.metrics.metric import Metric
from cutline.metrics.model import Model

from .tables import Entry


@dataclass(frozen=True)
class Tile:
    """Some named `figures`. `line` is the place of a model's line in a chart."""

    title: str
    figures: Mapping[str, Entry]
    meaning: str = ""
    line: int | None = None


def _with_interval(metric: Metric, estimate: Estimate) -> Entry:
    interval = format_interval(metric, estimate)
    aside = estimate.reason or (interval and f"95% interval {interval}")
    return Entry(format_value(metric, estimate.value), aside)


def of_models(models: Sequence[Model]) -> list[Tile]:
    areas = (ROC_AUC, AVERAGE_PRECISION)
    return [
        Tile(model.name, {a.name: _with_interval(a, model.metric(a)) for a in areas}, line=line)
        for line, model in enumerate(models)
    ]


def of_calibration(found: Calibration) -> list[Tile]:
    model = found.model
    means = {"Average score": found.mean_score, "Share positive": model.prevalence}
    slope = "1 is right. Less means too sure, and more too cautious."
    return [
        Tile(
            "Right on average?",
            {name: Entry(format_percent(share)) for name, share in means.items()},
        ),
        Tile(ECE.name, {"": _with_interval(ECE, model.metric(ECE))}, ECE.meaning),
        Tile("Slope", {"": _with_interval(BRIER, found.slope)}, slope),
        Tile(BRIER.name, {"": _with_interval(BRIER, model.metric(BRIER))}, BRIER.meaning),
    ]
