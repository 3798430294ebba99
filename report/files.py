"""The report, the one-pager or the slide, by the name of the file that is asked for."""

from collections.abc import Callable
from pathlib import PurePath

from cutline.analysis.results import Results
from cutline.metrics.errors import InputError

from .page import render, render_one_page
from .slide import render_slide

_OTHERS = {
    (".png", ".svg", ".jpg", ".jpeg", ".gif", ".tif", ".tiff", ".eps", ".webp", ".bmp"): (
        "For a figure, use cutline plot, or a view's plot()."
    ),
    (".csv", ".tsv", ".xlsx", ".xls", ".md", ".tex"): (
        "For a table, use cutline table, or a view's table()."
    ),
    (".json",): "For JSON, use cutline evaluate --json.",
    (".pdf", ".ppt", ".doc", ".docx", ".odt", ".odp", ".rtf"): (
        "Name one of those. For a PDF, print the .html file from a browser; cutline plot writes "
        "one figure as a PDF."
    ),
}


def renderer(name: str, *, one_page: bool) -> Callable[[Results], bytes]:
    suffix = PurePath(name).suffix.lower()
    if remedy := next((remedy for kinds, remedy in _OTHERS.items() if suffix in kinds), None):
        raise InputError(f"A report is written as .html or .pptx. {remedy}", option="output")
    if suffix == ".pptx":
        return render_slide
    page = render_one_page if one_page else render
    return lambda results: page(results).encode(errors="replace")
