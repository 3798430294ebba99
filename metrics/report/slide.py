"""The brief as one 16:9 PowerPoint slide, whose text, table and chart can all be edited."""

import io
import math
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import XL_CHART_TYPE, XL_LABEL_POSITION, XL_LEGEND_POSITION
from pptx.enum.shapes import MSO_SHAPE
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn
from pptx.util import Pt

from ..analysis.results import Results
from ..confusion import OUTCOMES, Cell
from ..plots.style import OUTCOME_COLOURS
from ..text.tables import Entry, TextTable
from .brief import Brief, Picture, brief_of, width_of
from .pictures import COLUMNS, MISTAKES, places

SLIDE_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
# Left, top, width and height, in points on a slide of 960 by 540.
_Box = tuple[float, float, float, float]
# A text, and whether it is bold.
_Paragraph = Sequence[tuple[str, bool]]
_TITLE_ONLY = 5
# Every system has it, or a font of the same widths, so the text fits there too.
_FONT = "Arial"
_INK, _GREY, _SHADE = "#1d232b", "#555d68", "#eef0f4"
_CHARTED: tuple[Cell, ...] = ("tp", "fn", "fp")


def render_slide(results: Results) -> bytes:
    brief, deck = brief_of(results), Presentation()
    deck.slide_width, deck.slide_height = Pt(960), Pt(540)
    about = deck.core_properties
    about.title, about.author, about.last_modified_by, about.comments = brief.title, "", "", ""
    about.created = about.modified = datetime.now(UTC)
    shapes = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY]).shapes

    heading = [(brief.title, True), (f"   {brief.about}", False)]
    _text(shapes, (36, 18, 888, 22), [heading], 13, _GREY)
    _fill(shapes.title, (36, 42, 888, 56), [[(brief.decision, True)]], 26, _INK)
    shapes.title.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    story = [
        [(brief.outcome, False)],
        _labelled("We assume.", " ".join(brief.assumptions)),
        [(brief.worth, True)] * bool(brief.worth),
        _labelled("Main caveat.", brief.caveat),
        _labelled("Notes.", brief.notes),
    ]
    _text(shapes, (36, 108, 330, 384), [each for each in story if each], 16, _INK)

    rows = len(brief.table.rows)
    table_height = 24 + rows * (34 if rows <= 3 else 26)
    _table(shapes, (390, 108, 534, table_height), brief.table)
    top = 108 + table_height + 12
    # There are none where the misses are unknown.
    if brief.pictures:
        _chart(shapes, (384, top, 290, 496 - top), brief)
    each = (496 - top) / max(len(brief.pictures), 1)
    for index, picture in enumerate(brief.pictures):
        _picture(shapes, (690, top + index * each, 234, each - 6), picture)
    _text(shapes, (36, 500, 888, 30), [[(brief.glossary, False)], [(brief.stamp, False)]], 9, _GREY)
    deck.save(file := io.BytesIO())
    return file.getvalue()


def _labelled(label: str, text: str) -> _Paragraph:
    return [(f"{label} ", True), (text, False)] if text else []


def _colour(code: str) -> Any:
    return RGBColor(*bytes.fromhex(code[1:]))  # type: ignore[no-untyped-call]


def _size_to_fit(box: _Box, paragraphs: Sequence[_Paragraph], largest: float) -> float:
    """A slide has no flow, so the type shrinks until the estimated lines fit their box."""
    widths = [width_of("".join(text for text, _ in each)) for each in paragraphs]
    size = largest
    while size > 6:
        lines = sum(math.ceil(width * 0.54 * size / box[2]) for width in widths)
        if (1.2 * lines + 0.4 * (len(widths) - 1)) * size <= box[3]:
            break
        size -= 0.5
    return size


def _text(
    shapes: Any, box: _Box, paragraphs: Sequence[_Paragraph], largest: float, colour: str
) -> Any:
    _fill(shape := shapes.add_textbox(*map(Pt, box)), box, paragraphs, largest, colour)
    return shape


def _fill(
    shape: Any, box: _Box, paragraphs: Sequence[_Paragraph], largest: float, colour: str
) -> None:
    shape.left, shape.top, shape.width, shape.height = map(Pt, box)
    frame, size = shape.text_frame, _size_to_fit(box, paragraphs, largest)
    frame.word_wrap = True
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    for index, runs in enumerate(paragraphs):
        paragraph = frame.add_paragraph() if index else frame.paragraphs[0]
        paragraph.alignment, paragraph.space_before = PP_ALIGN.LEFT, Pt(0.4 * size * bool(index))
        for text, is_bold in runs:
            _run(paragraph, text, size, colour, is_bold)


def _run(paragraph: Any, text: str, size: float, colour: str, is_bold: bool = False) -> None:
    run = paragraph.add_run()
    run.text, run.font.size, run.font.bold = text, Pt(size), is_bold
    run.font.name, run.font.color.rgb = _FONT, _colour(colour)


def _table(shapes: Any, box: _Box, shown: TextTable) -> None:
    lines = [[Entry(head) for head in shown.heads], *shown.rows]
    table = shapes.add_table(len(lines), len(shown.heads), *map(Pt, box)).table
    size = 12.0 if len(lines) <= 4 and len(shown.heads) <= 7 else 9
    needs = [
        min(max(max(width_of(e.text), 0.75 * width_of(e.aside)) for e in column), 30) + 3
        for column in zip(*lines, strict=True)
    ]
    size = min(size, box[2] / sum(needs) / 0.52)
    for column, need in zip(table.columns, needs, strict=True):
        column.width = Pt(box[2] * need / sum(needs))
    for at, (row, entries) in enumerate(zip(table.rows, lines, strict=True)):
        row.height = Pt((box[3] - 24) / len(shown.rows) if at else 24)
        for place, (cell, entry) in enumerate(zip(row.cells, entries, strict=True)):
            cell.fill.solid()
            cell.fill.fore_color.rgb = _colour("#ffffff" if at % 2 else _SHADE)
            cell.margin_left = cell.margin_right = Pt(3)
            cell.margin_top = cell.margin_bottom = Pt(2)
            cell.vertical_anchor = MSO_ANCHOR.TOP if at else MSO_ANCHOR.MIDDLE
            frame = cell.text_frame
            _run(frame.paragraphs[0], entry.text or " ", size, _INK, not (at and place))
            if entry.aside:
                _run(frame.add_paragraph(), entry.aside, 0.75 * size, _GREY)
            for paragraph in frame.paragraphs:
                paragraph.alignment = PP_ALIGN.RIGHT if place else PP_ALIGN.LEFT


def _chart(shapes: Any, box: _Box, brief: Brief) -> None:
    data: Any = CategoryChartData(number_format="#,##0")  # type: ignore[no-untyped-call]
    # Each name starts with a word or a letter of ours, so the chart's workbook takes it as text.
    data.categories = list(brief.counts)
    for cell in _CHARTED:
        data.add_series(OUTCOMES[cell].plain, [counts[cell] for counts in brief.counts.values()])
    chart = shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, *map(Pt, box), data).chart
    chart.font.size, chart.has_title, chart.has_legend = Pt(10), False, True
    chart.legend.position, chart.legend.include_in_layout = XL_LEGEND_POSITION.BOTTOM, False
    chart.font.name, chart.plots[0].gap_width = _FONT, 60
    chart.value_axis.has_major_gridlines, chart.value_axis.visible = False, False
    chart.value_axis.minimum_scale = 0
    for cell, series in zip(_CHARTED, chart.series, strict=True):
        series.format.fill.solid()
        series.format.fill.fore_color.rgb = _colour(OUTCOME_COLOURS[cell])
        labels = series.data_labels
        labels.show_value, labels.font.size = True, Pt(9 if len(brief.counts) <= 3 else 6)
        labels.position = XL_LABEL_POSITION.OUTSIDE_END


def _picture(shapes: Any, box: _Box, picture: Picture) -> None:
    left, top, width, height = box
    columns = COLUMNS[int(picture.few.total)]
    rows = int(picture.few.total) // columns
    step = min(width / columns, (height - 44) / rows)
    _text(shapes, (left, top, width, 15), [[(picture.caption, True)]], 11, _INK)
    area = left, top + 17, columns * step, rows * step
    for cell, points in places(picture.few):
        if not points:
            continue
        shape = shapes.add_shape(MSO_SHAPE.RECTANGLE, *map(Pt, area))
        outline = _marks(points, cell in MISTAKES, columns, rows)
        shape.element.spPr.replace(shape.element.spPr.prstGeom, parse_xml(outline))
        shape.name = picture.keys[cell]
        # The theme's style would give each dot a shadow.
        shape.element.remove(shape.element.find(qn("p:style")))
        shape.line.fill.background()
        shape.fill.solid()
        shape.fill.fore_color.rgb = _colour("#c3cad2" if cell == "tn" else OUTCOME_COLOURS[cell])
    keys = _text(shapes, (left, top + 19 + rows * step, width, 25), [[]], 9, _INK)
    for cell, key in picture.keys.items():
        paragraph = keys.text_frame.paragraphs[0]
        _run(paragraph, "◆" if cell in MISTAKES else "●", 9, OUTCOME_COLOURS[cell])
        _run(paragraph, f" {key}".replace(" ", "\N{NO-BREAK SPACE}") + "  ", 9, _INK)


def _marks(points: Sequence[tuple[int, int]], as_diamonds: bool, columns: int, rows: int) -> str:
    """One outline for all the cases, as DrawingML. The library's builder takes quadratic time."""

    def to(verb: str, x: int, y: int) -> str:
        return f'<a:{verb}><a:pt x="{x}" y="{y}"/></a:{verb}>'

    def mark(x: int, y: int) -> str:
        if not as_diamonds:
            half = '<a:arcTo wR="40" hR="40" stAng="{}" swAng="10800000"/>'
            return to("moveTo", x + 40, y) + half.format(0) + half.format(10_800_000)
        corners = (x + 48, y), (x, y + 48), (x - 48, y)
        return to("moveTo", x, y - 48) + "".join(to("lnTo", *corner) for corner in corners)

    path = "".join(f"{mark(100 * x + 50, 100 * y + 50)}<a:close/>" for x, y in points)
    return (
        f'<a:custGeom {nsdecls("a")}><a:pathLst><a:path w="{100 * columns}" h="{100 * rows}">'
        f"{path}</a:path></a:pathLst></a:custGeom>"
    )
