"""The few figures that stand beside a page's picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..catalogue import AVERAGE_PRECISION, BRIER, ECE, ROC_AUC
from ..core.definitions import Metric
from ..model import Model
from ..trust import Calibration
from ..uncertainty.intervals import Estimate
from .number_formats import format_interval, format_percent, format_value
from .tables import Entry


@dataclass(frozen=True)
class Tile:
    """`figures` are by their names. `line` is the CSS of the model's line in a chart."""

    title: str
    figures: Mapping[str, Entry]
    meaning: str = ""
    line: str = ""


def _likely(metric: Metric, estimate: Estimate) -> Entry:
    interval = format_interval(metric, estimate)
    aside = estimate.reason or (interval and f"likely {interval}")
    return Entry(format_value(metric, estimate.value), aside)


def of_models(models: Sequence[Model], lines: Sequence[str]) -> list[Tile]:
    areas = (ROC_AUC, AVERAGE_PRECISION)
    return [
        Tile(model.name, {a.name: _likely(a, model.metric(a.key)) for a in areas}, line=line)
        for model, line in zip(models, lines, strict=True)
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
        Tile(ECE.name, {"": _likely(ECE, model.metric(ECE.key))}, ECE.meaning),
        Tile("Slope", {"": _likely(BRIER, found.slope)}, slope),
        Tile(BRIER.name, {"": _likely(BRIER, model.metric(BRIER.key))}, BRIER.meaning),
    ]
