"""What every view is given: the outcomes' names and colours, and the ratios."""

from dataclasses import asdict
from typing import Any

from cutline.metrics.catalogue import CATALOGUE
from cutline.metrics.confusion import OUTCOMES
from cutline.metrics.metric import Ratio
from cutline.metrics.plots.style import OUTCOME_COLOURS


def base() -> dict[str, Any]:
    return {
        "outcomes": {
            cell: asdict(outcome)
            | {"colour": OUTCOME_COLOURS[cell], "term": outcome.name.capitalize()}
            for cell, outcome in OUTCOMES.items()
        },
        "ratios": {key: ratio(each) for key, each in CATALOGUE.items() if isinstance(each, Ratio)},
    }


def ratio(metric: Ratio) -> dict[str, Any]:
    return {
        "name": metric.name,
        "meaning": metric.meaning,
        "formula": metric.formula,
        "numerator": dict(metric.numerator),
        "denominator": dict(metric.denominator),
        "undefinedWhen": metric.undefined_when,
        "asPercent": metric.as_percent,
        "aside": "",
    }
