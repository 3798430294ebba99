"""What every view is given: the outcomes' names and colours, and the ratios."""

from dataclasses import asdict
from typing import Any

from ..catalogue import CATALOGUE
from ..confusion import OUTCOMES
from ..core.definitions import Ratio
from ..plots.style import OUTCOME_COLOURS


def base() -> dict[str, Any]:
    return {
        "outcomes": {
            cell: asdict(outcome) | {"colour": OUTCOME_COLOURS[cell]}
            for cell, outcome in OUTCOMES.items()
        },
        "ratios": {key: ratio(kind) for key, kind in CATALOGUE.items() if isinstance(kind, Ratio)},
    }


def ratio(kind: Ratio) -> dict[str, Any]:
    return {
        "name": kind.name,
        "meaning": kind.meaning,
        "formula": kind.formula,
        "numerator": dict(kind.numerator),
        "denominator": dict(kind.denominator),
        "undefinedWhen": kind.undefined_when,
        "asPercent": kind.as_percent,
        "aside": "",
    }
