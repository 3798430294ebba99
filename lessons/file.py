"""All the lessons as one HTML file, which needs no Python and no network."""

from collections.abc import Iterable

from markupsafe import Markup, escape

from cutline import live
from cutline.report import bundle
from cutline.report.markup import FOLDER, TEMPLATES

from . import CHAPTERS
from .blocks import Material, View


def render(material: Material, credits: Iterable[str]) -> str:
    """Return the HTML of all the lessons, with the `credits` of the demos that they use."""
    lessons = {chapter: chapter.lesson(material) for chapter in CHAPTERS.values()}
    blocks = (block for lesson in lessons.values() for block in lesson.blocks)
    modules = {f"{block.module}.js" for block in blocks if isinstance(block, View)}
    styles = (FOLDER / "lessons.css").read_text(encoding="utf-8")
    return TEMPLATES.get_template("lessons.html").render(
        lessons=list(lessons.items()),
        credits=credits,
        kind=lambda block: type(block).__name__,
        bold=_bold,
        styles="\n".join([live.styles("lessons"), styles]),
        import_map=bundle.import_map("lessons/book.js", *sorted(modules)),
    )


def _bold(text: str) -> Markup:
    pieces = enumerate(text.split("**"))
    return Markup().join(
        Markup("<b>%s</b>") % each if at % 2 else escape(each) for at, each in pieces
    )
