"""What a view's `plot` and `table` give: shown in a cell, or saved as a file."""

from dataclasses import dataclass, field
from os import PathLike, fspath

import pandas as pd

from cutline.metrics.core.display import Displayed, Text
from cutline.metrics.plots.style import Chart
from cutline.present.paper import figures, tables
from cutline.present.text.tables import TextTable
from cutline.writers.outputs import refuse_overwriting, write

from .keywords import naming_keywords

Inputs = dict[str, str | None]


@dataclass(frozen=True)
class Plot:
    """A figure that is fit for a journal."""

    title: str
    _chart: Chart = field(repr=False)
    _size: figures.Size = field(repr=False)
    _inputs: Inputs = field(repr=False)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as .svg, .png or .pdf, or its numbers as .csv."""
        with naming_keywords():
            refuse_overwriting(name := fspath(path), None, "figure", self._inputs)
            write(name, figures.figure_file(self._chart, figures.kind_of(name, None), self._size))

    def to_frame(self) -> pd.DataFrame:
        """Return its numbers."""
        return self._chart.to_frame()

    def _repr_svg_(self) -> str:
        return figures.figure_file(self._chart, "svg", self._size).decode()


@dataclass(frozen=True, repr=False)
class Table(Displayed):
    """A table with its intervals."""

    _table: TextTable
    _inputs: Inputs

    def save(self, path: str | PathLike[str]) -> None:
        """Write it as .csv, .xlsx, .md or .tex."""
        with naming_keywords():
            refuse_overwriting(name := fspath(path), None, "table", self._inputs)
            write(name, tables.table_file(self._table, tables.kind_of(name, None)))

    def to_frame(self) -> pd.DataFrame:
        """Return its numbers in full."""
        return tables.to_frame(self._table)

    def to_markdown(self) -> str:
        """Return it as Markdown."""
        return Text(tables.to_markdown(self._table))

    def to_latex(self) -> str:
        """Return it as a LaTeX tabular."""
        return Text(tables.to_latex(self._table))
