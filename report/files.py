"""The report, the one-pager or the slide, by the name of the file that is asked for."""

from collections.abc import Callable
from pathlib import PurePath

from cutline.analysis.results import Results
from cutline.metrics.errors import InputError

from .page import render, render_one_page
from .slide import render_slide


def renderer(name: str, *, one_page: bool) -> Callable[[Results], bytes]:
    if (suffix := PurePath(name).suffix.lower()) in (".pdf", ".ppt", ".docx"):
        remedy = "Name one of those. For a PDF, print the .html file from a browser."
        raise InputError(f"A report is written as .html or .pptx. {remedy}", option="output")
    if suffix == ".pptx":
        return render_slide
    page = render_one_page if one_page else render
    return lambda results: page(results).encode(errors="replace")
