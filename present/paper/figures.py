"""A chart as SVG, PNG or PDF, or its numbers as CSV."""

from dataclasses import dataclass
from pathlib import PurePath
from typing import TYPE_CHECKING

from cutline.metrics.errors import InputError, quote
from cutline.writers.export import to_csv

if TYPE_CHECKING:
    from cutline.metrics.plots.style import Chart

TYPES = {"svg": "image/svg+xml", "png": "image/png", "pdf": "application/pdf", "csv": "text/csv"}
WIDTHS, RESOLUTIONS = (50, 500), (50, 1200)


@dataclass(frozen=True)
class Size:
    """A figure's `width` in millimetres, by default a journal's column, and a PNG's resolution."""

    width: float = 85
    dpi: float = 300

    def __post_init__(self) -> None:
        for name, (least, most), unit in (("width", WIDTHS, "mm"), ("dpi", RESOLUTIONS, "dpi")):
            value = getattr(self, name)
            if not (isinstance(value, int | float) and least <= value <= most):
                usual = getattr(Size, name)
                raise InputError(f"Give {least} to {most:,} {unit}, such as {usual}.", option=name)


def kind_of(name: str, option: str | None = "output") -> str:
    """Return the format that a file's name asks for."""
    if (kind := PurePath(name).suffix.lower()[1:]) not in TYPES:
        raise InputError(
            f"A figure cannot be written as {quote(PurePath(name).name)}. Name a .svg, .png or "
            ".pdf file, or a .csv file for its numbers.",
            option=option,
        )
    return kind


def figure_file(chart: "Chart", kind: str, size: Size) -> bytes:
    if kind == "csv":
        return to_csv(chart.to_frame())
    from .layout import render  # noqa: PLC0415 - Matplotlib is slow to import

    return render(chart, kind, size.width, size.dpi)


def refusal(chart: "Chart", kind: str, size: Size) -> str:
    """Return why the figure cannot be written in this format, if that is so."""
    from .layout import render  # noqa: PLC0415

    try:
        if kind in ("png", "pdf"):
            render(chart, kind, size.width, size.dpi, is_trial=True)
    except InputError as error:
        return str(error)
    return ""
