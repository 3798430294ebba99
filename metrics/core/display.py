"""How results show themselves in a notebook: a caption over their DataFrame form."""

import html
from typing import Any, Generic, TypeVar

import pandas as pd

from cutline.metrics.errors import printable

_MOST_SHOWN = 40


class Displayed:
    """A result with a text and an HTML display, and a DataFrame form."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # IPython prefers a class's own __repr__ to a display that it inherits.
        cls._repr_pretty_ = Displayed._repr_pretty_  # type: ignore[method-assign]

    def to_frame(self) -> pd.DataFrame:
        """Return this result as a DataFrame."""
        return pd.DataFrame([self._record()])

    def _record(self) -> dict[str, Any]:
        return dict(vars(self))

    def _caption(self) -> str:
        return ""

    def _preview(self) -> pd.DataFrame:
        return self.to_frame()

    def _shown(self) -> tuple[str, pd.DataFrame, dict[str, Any]]:
        frame = self._preview().dropna(axis="columns", how="all")
        shortened = f" The first {_MOST_SHOWN} of {len(frame):,} rows."
        more = shortened if len(frame) > _MOST_SHOWN else ""
        frame = frame.iloc[:_MOST_SHOWN, :_MOST_SHOWN]
        has_names = not isinstance(frame.index, pd.RangeIndex)
        layout = {"index": has_names, "na_rep": "", "float_format": _readable}
        # pandas would print None as a word, and let a name carry an escape sequence.
        frame = frame.map(lambda cell: float("nan") if cell is None else _plain(cell))
        frame = frame.rename(columns=_plain, index=_plain)
        return printable(self._caption() + more).strip(), frame, layout

    def __repr__(self) -> str:
        caption, frame, layout = self._shown()
        return f"{caption}\n{frame.to_string(**layout)}".lstrip("\n")

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(Displayed.__repr__(self))

    def _repr_html_(self) -> str:
        caption, frame, layout = self._shown()
        caption = caption and f"<p>{html.escape(caption)}</p>"
        table = frame.to_html(border=0, escape=True, **layout)
        # Between two dollar signs, a notebook would otherwise find a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{caption}{table}</div>'


def _plain(cell: Any) -> Any:
    return printable(cell) if isinstance(cell, str) else cell


def _readable(number: float) -> str:
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.4g}"


Record = TypeVar("Record", bound=Displayed)


class Records(Displayed, list[Record], Generic[Record]):
    """A list of results, shown as one table."""

    __repr__ = list.__repr__

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each result."""
        return pd.DataFrame([each._record() for each in self])


class Text(str):
    """A text that a notebook shows with its lines, and not in quotation marks."""

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(str(self))
