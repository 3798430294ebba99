"""What every view is given: the outcomes' names and colours, and the ratios."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from cutline.metrics.catalogue import CATALOGUE
from cutline.metrics.confusion import OUTCOMES
from cutline.metrics.metric import Metric, Quotient, Ratio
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


def with_metrics(payload: dict[str, Any], metrics: Sequence[Metric]) -> dict[str, Any]:
    """Return a payload from which the browser can work out these metrics too."""
    ratios = {each.key: ratio(each) for each in metrics if isinstance(each, Ratio)}
    measures = {each.key: _measure(each) for each in metrics if each.key not in ratios}
    return payload | {"ratios": ratios | payload["ratios"], "measures": measures}


def _measure(metric: Metric) -> dict[str, Any]:
    about = {"name": metric.name, "meaning": metric.meaning, "formula": metric.formula}
    cells = (
        {"over": metric.numerator, "under": metric.denominator}
        if isinstance(metric, Quotient)
        else {}
    )
    return {**about, "asPercent": metric.as_percent, **cells}


def ratio(metric: Ratio) -> dict[str, Any]:
    return _measure(metric) | {
        "numerator": dict(metric.numerator),
        "denominator": dict(metric.denominator),
        "undefinedWhen": metric.undefined_when,
        "aside": "",
    }
