"""The report's still figures, and the files that its figures and tables can be saved as."""

import base64
import gzip
import re
from typing import Any
from urllib.parse import quote

import pandas as pd

from cutline.metrics.core.arrays import evenly_spaced
from cutline.present.blocks import Figure
from cutline.present.paper import tables
from cutline.present.paper.figures import Size, figure_file
from cutline.present.text.tables import TextTable
from cutline.writers.export import to_csv

_SIZE = Size(width=105)
_MOST_POINTS = 300


def of_figure(figure: Figure) -> dict[str, Any]:
    """Return the figure as an address for an image, and its numbers."""
    chart = figure.on_paper()
    drawn = figure_file(chart, "svg", _SIZE).decode()
    # A hundredth of a point is fine enough, and halves the size.
    drawn = re.sub(r' d="[^"]*"', lambda path: re.sub(r"(?<=\.\d\d)\d+|\n", "", path[0]), drawn)
    address = "data:image/svg+xml;charset=utf-8," + quote(drawn, safe=" /=:;,()'")
    files = {"name": figure.key, "files": {"csv": _packed(to_csv(_thinned(chart.to_frame())))}}
    return {"title": figure.title, "address": address, "files": files}


def of_table(table: TextTable) -> dict[str, Any]:
    files = {kind: _packed(tables.table_file(table, kind)) for kind in tables.TYPES}
    return {"name": table.key, "files": files}


def _thinned(numbers: pd.DataFrame) -> pd.DataFrame:
    """Return a few hundred rows of each line, without a curve's thresholds: cases' own scores."""
    if "model" in numbers:
        numbers = numbers.drop(columns="threshold")
    if len(numbers) <= _MOST_POINTS:
        return numbers.round(6)
    names = numbers.iloc[:, 0]
    is_named = not pd.api.types.is_numeric_dtype(names)
    lines = [line for _, line in numbers.groupby(names, sort=False)] if is_named else [numbers]
    return pd.concat(line.iloc[evenly_spaced(len(line), _MOST_POINTS)] for line in lines).round(6)


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, mtime=0)).decode()
