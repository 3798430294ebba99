"""The brief as one 16:9 PowerPoint slide, whose text, table and chart can all be edited."""

import io
import math
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.dml.color import RGBColor
from pptx.enum.chart import (
    XL_CHART_TYPE,
    XL_LABEL_POSITION,
    XL_TICK_LABEL_POSITION,
)
from pptx.enum.text import MSO_ANCHOR, PP_ALIGN
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from cutline.analysis.results import Results
from cutline.metrics.errors import printable
from cutline.present.text.tables import Entry, TextTable

from .brief import Change, brief_of, width_of

SLIDE_TYPE = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
# Left, top, width and height, in points on a slide of 960 by 540.
_Box = tuple[float, float, float, float]
# A text, and whether it is bold.
_Paragraph = Sequence[tuple[str, bool]]
_TITLE_ONLY = 5
# Every system has it, or a font of the same widths, so the text fits there too.
_FONT = "Arial"
_INK, _GREY, _SHADE = "#1d232b", "#555d68", "#eef0f4"


def render_slide(results: Results) -> bytes:
    brief, deck = brief_of(results), _wide_deck()
    about = deck.core_properties
    about.title, about.author, about.last_modified_by, about.comments = brief.title, "", "", ""
    about.created = about.modified = datetime.now(UTC)
    shapes = deck.slides.add_slide(deck.slide_layouts[_TITLE_ONLY]).shapes

    heading = [(brief.title, True), (f"   {brief.about}", False)]
    _text(shapes, (36, 18, 888, 22), [heading], 13, _GREY)
    _fill(shapes.title, (36, 42, 888, 68), [[(brief.headline, True)]], 28, _INK)
    shapes.title.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
    table_height = 24 + 27 * len(brief.table.rows) if brief.table else 0
    room = 312 - table_height

    def column(left: float, width: float, title: str) -> None:
        _text(shapes, (left, 124, width, 22), [[(title, True)]], 15, _GREY)

    column(36, 220, "What we do")
    action = _text(shapes, (36, 150, 220, 0.6 * room), [[(brief.action, False)]], 19, _INK)
    small = action.text_frame.add_paragraph()
    small.space_before, action.height = Pt(10), Pt(room)
    _run(small, brief.small_print, 9 if brief.table else 11, _GREY)
    # There are none where the misses are unknown.
    if brief.changes:
        column(284, 380, brief.changes_title)
        _chart(shapes, (278, 146, 390, room - (52 if brief.outcome else 0)), brief.changes)
        _text(shapes, (284, 98 + room, 380, 52), [[(brief.outcome, False)]], 13, _INK)
    if brief.table:
        _table(shapes, (36, 148 + room, 628, table_height), brief.table)
    column(694, 230, "What if we are wrong")
    risks = [*([(risk, False)] for risk in brief.risks), _labelled("Main caveat.", brief.caveat)]
    _text(shapes, (694, 150, 230, 312), risks, 15, _INK)
    foot = [_labelled("We assume.", brief.assumptions), _labelled("Notes.", brief.notes)]
    _text(shapes, (36, 474, 888, 56), [*filter(None, foot), [(brief.footer, False)]], 11, _GREY)
    deck.save(file := io.BytesIO())
    return file.getvalue()


def _wide_deck() -> Any:
    """Return an empty deck whose master and layouts are 16:9 too, for the slides that are added."""
    deck: Any = Presentation()
    stretch = Pt(960) / deck.slide_width
    deck.slide_width, deck.slide_height = Pt(960), Pt(540)
    deck.element.sldSz.attrib.pop("type", None)
    for layout in (deck.slide_master, *deck.slide_layouts):
        for place in layout.element.xpath(".//p:spPr/a:xfrm"):
            place.off.x, place.ext.cx = round(place.off.x * stretch), round(place.ext.cx * stretch)
    return deck


def _labelled(label: str, text: str) -> _Paragraph:
    return [(f"{label} ", True), (text, False)] if text else []


def _colour(code: str) -> Any:
    return RGBColor(*bytes.fromhex(code[1:]))  # type: ignore[no-untyped-call]


def _size_to_fit(box: _Box, paragraphs: Sequence[_Paragraph], largest: float) -> float:
    """Shrink the type until the estimated lines fit their box, since a slide has no flow."""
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
    run.text, run.font.size, run.font.bold = printable(text), Pt(size), is_bold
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


def _chart(shapes: Any, box: _Box, changes: Sequence[Change]) -> None:
    data: Any = CategoryChartData(number_format="+#,##0;−#,##0;0")  # type: ignore[no-untyped-call]
    # The space keeps a name that starts with = from being a formula in the chart's workbook.
    data.categories = [f" {printable(each.name)[:60]}\n{each.ends}" for each in changes]
    data.add_series("Change", [each.size for each in changes])
    chart = shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, *map(Pt, box), data).chart
    chart.font.size, chart.has_title, chart.has_legend = Pt(12), False, False
    chart.font.name, chart.plots[0].gap_width = _FONT, 70
    chart.value_axis.has_major_gridlines, chart.value_axis.visible = False, False
    # Room for the labels at the bars' ends.
    sizes = [0, *(each.size for each in changes)]
    margin = 0.3 * (max(sizes) - min(sizes)) or 1
    chart.value_axis.minimum_scale = min(sizes) and min(sizes) - margin
    chart.value_axis.maximum_scale = max(sizes) + margin
    names = chart.category_axis
    names.reverse_order, names.tick_label_position = True, XL_TICK_LABEL_POSITION.LOW
    [series] = chart.series
    series.invert_if_negative, labels = False, series.data_labels
    labels.show_value, labels.font.bold, labels.font.size = True, True, Pt(13)
    labels.position = XL_LABEL_POSITION.OUTSIDE_END
    for point, change in zip(series.points, changes, strict=True):
        point.format.fill.solid()
        point.format.fill.fore_color.rgb = _colour(change.colour)
        # PowerPoint draws a falling bar white, unless the bar itself says otherwise.
        bar = series._element.xpath("c:dPt")[-1]
        bar.insert(1, parse_xml(f'<c:invertIfNegative {nsdecls("c")} val="0"/>'))
