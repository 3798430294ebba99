"""What every view is given: the outcomes' names and colours, the ratios, and bare figures."""

import json
from dataclasses import asdict
from typing import Any

import plotly.graph_objects as go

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


def static(figure: go.Figure) -> dict[str, Any]:
    """A figure as plain data, without its points and hover texts: the view draws its own."""
    drawn: dict[str, Any] = json.loads(figure.to_json())
    drawn["data"] = [
        {name: value for name, value in trace.items() if name != "text"}
        for trace in drawn["data"]
        if trace["mode"] == "lines"
    ]
    return drawn
