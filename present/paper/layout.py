"""Lays a chart out on paper: at an exact width, and as tall as its names and legend need."""

import io
import threading
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ticker import EngFormatter, MaxNLocator, MultipleLocator
from matplotlib.transforms import Bbox

from cutline.metrics.errors import InputError, quote
from cutline.metrics.plots.style import Chart

from . import marks
from .lettering import USUAL_FONTS, fonts_for, from_the_left, is_truetype, unescaped, wrapped

# Sizes are in points.
_FONT, _LEAST_FONT, _MARGIN = 8.0, 3.5, 3.0
_MOST_PIXELS = 2e8
# Dots to the inch for measuring, at which a letter's width is no longer rounded to a pixel.
_FINE = 288
_STYLE = {
    "font.size": _FONT,
    "font.sans-serif": USUAL_FONTS,
    "text.parse_math": False,
    "text.hinting": "none",
    "svg.fonttype": "none",
    "svg.hashsalt": "cutline",
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "grid.color": "#e6e6e6",
    "grid.linewidth": 0.4,
    "hatch.linewidth": 0.5,
    **{
        f"{way}tick.major.{what}": size
        for way in "xy"
        for what, size in (("width", 0.6), ("size", 2.5))
    },
}
_UNDATED: dict[str, dict[str, Any]] = {
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
    "png": {},
}
# Matplotlib's settings are global, and the dashboard draws on many threads.
_lock = threading.Lock()
_Measure = Callable[[str], float]


def render(chart: Chart, kind: str, width: float, dpi: float, *, is_trial: bool = False) -> bytes:
    """Return the file. A trial only raises whatever the real one would."""
    with _lock, matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        families, missing = fonts_for(_all_text(chart))
        if missing and kind != "svg":
            raise InputError(
                f"No font on this machine has the characters {quote(missing, 12)}. Install one, "
                "such as Noto Sans, or write an .svg file, which takes its fonts from the viewer."
            )
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        matplotlib.rcParams["font.family"] = families
        matplotlib.rcParams["pdf.fonttype"] = 42 if all(map(is_truetype, families)) else 3
        figure = _laid_out(chart, width / 25.4 * 72)
        if kind == "png" and np.prod(figure.get_size_inches() * dpi) > _MOST_PIXELS:
            raise InputError("The picture would be too large. Lower its resolution.", option="dpi")
        file = io.BytesIO()
        if not is_trial:
            figure.savefig(file, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return file.getvalue()


def _all_text(chart: Chart) -> str:
    layout, sides = chart.layout, (chart.layout.xaxis, chart.layout.yaxis)
    texts = [text for side in sides for text in (side.title.text, *(side.ticktext or ()))]
    texts += [label.text for label in layout.annotations] + [trace.name for trace in chart.data]
    return "".join(
        [chart.note, *map(unescaped, texts), *(trace.meta or "" for trace in chart.data)]
    )


def _laid_out(chart: Chart, width: float) -> Figure:
    figure = Figure((width / 72, width / 72), _FINE, facecolor="white")
    renderer: Any = FigureCanvasAgg(figure).get_renderer()  # type: ignore[no-untyped-call]
    font, layout = FontProperties(size=_FONT), chart.layout

    def measure(text: str) -> float:
        return float(renderer.get_text_width_height_descent(text, font, False)[0]) * 72 / _FINE

    ups = [layout[name] for name in ("yaxis", "yaxis2") if name in layout]
    axes = [figure.add_axes((0, 0, 1, 1)) for _ in ups]
    legend = _legend(figure, [*marks.draw(chart, axes)], width - 2 * _MARGIN, measure)
    for place, up in zip(axes, ups, strict=True):
        _scale(place, place.yaxis, up)
        _scale(place, place.xaxis, layout.xaxis)
        place.tick_params(labelbottom=place is axes[-1] and layout.xaxis.side != "top")

    # What stands around the plotting area takes its room from it, and depends on what is left.
    around = np.array([35.0, 0, 8, 0])
    for _ in range(3):
        across = max(width - around[0] - around[2] - 2 * _MARGIN, width / 4)
        tall = max(chart.aspect * across, _rows(axes[0].yaxis, ups[0], width, measure))
        _fit_names(axes[0], layout, across, tall, width, measure)
        axes[-1].set_xlabel(wrapped(unescaped(layout.xaxis.title.text), across, measure))
        for place, up in zip(axes, ups, strict=True):
            room = tall * np.ptp(up.domain or [0, 1]) + 20
            place.set_ylabel(wrapped(unescaped(up.title.text), room, measure))
        _place(axes, ups, np.array([0, 0, across, tall]) / width)
        whole = Bbox.union([box for place in axes if (box := place.get_tightbbox(renderer))])
        before, around = around, np.array([-1, -1, 1, 1]) * whole.extents * 72 / _FINE
        around = (around - [0, 0, across, tall]).clip(0)
        if abs(before - around)[::2].sum() < 5:
            break
    across = max(width - around[0] - around[2] - 2 * _MARGIN, width / 4)
    footer = figure.text(0, 0, wrapped(chart.note, width - 2 * _MARGIN, measure), va="bottom")
    foot = footer.get_window_extent(renderer).height * 72 / _FINE + _MARGIN if chart.note else 0
    below = _MARGIN + foot + around[1]
    below += legend.get_window_extent(renderer).height * 72 / _FINE + 2 * _MARGIN if legend else 0
    height = below + tall + around[3] + _MARGIN
    figure.set_size_inches(width / 72, height / 72)
    _place(axes, ups, np.array([around[0] + _MARGIN, below, across, tall]) / ([width, height] * 2))
    footer.set_position((_MARGIN / width, _MARGIN / height))
    if legend:
        legend.set_bbox_to_anchor((_MARGIN / width, (_MARGIN + foot) / height))
    return figure


def _place(axes: list[Axes], ups: list[Any], box: Any) -> None:
    left, bottom, width, height = box
    for place, up in zip(axes, ups, strict=True):
        low, high = up.domain or (0, 1)
        place.set_position((left, bottom + low * height, width, (high - low) * height))


def _legend(figure: Figure, keys: list[marks.Key], room: float, measure: _Measure) -> Any:
    listed = sorted((key for key in keys if key.text), key=lambda key: key.is_aside)
    if not listed:
        return None
    handles: list[Any] = [
        tuple(
            each.handle for each in keys if each is key or (key.group and each.group == key.group)
        )
        for key in listed
    ]
    texts = [from_the_left(wrapped(key.text, room - 4.2 * _FONT, measure)) for key in listed]
    tight: dict[str, Any] = {"borderpad": 0, "borderaxespad": 0, "labelspacing": 0.35}
    return figure.legend(handles, texts, loc="lower left", frameon=False, handlelength=3, **tight)


def _scale(place: Axes, axis: Axis, given: Any) -> None:
    """Give an axis its range, ticks and grid."""
    is_across, style = axis is place.xaxis, given.tickformat or ""
    if given.type == "log":
        place.set_xscale("log")
        place.minorticks_off()
    if given.range or given.rangemode == "tozero":
        ends = 10 ** np.array(given.range) if given.type == "log" else given.range or (0, None)
        (place.set_xlim if is_across else place.set_ylim)(*ends)
    if given.type == "date":
        axis.set_major_locator(dates := AutoDateLocator(minticks=2, maxticks=6))  # type: ignore[no-untyped-call]
        axis.set_major_formatter(ConciseDateFormatter(dates))  # type: ignore[no-untyped-call]
    elif given.showticklabels is False:
        axis.set_ticks([])
    elif given.tickvals is None:
        usual = MaxNLocator(5, steps=[1, 2, 5, 10])
        axis.set_major_locator(MultipleLocator(given.dtick) if given.dtick else usual)
        if style.endswith("%"):
            axis.set_major_formatter(
                lambda value, _: f"{round(100 * value, 9):z.9g}%".replace("-", "−")
            )
        elif style:
            axis.set_major_formatter(EngFormatter(sep="") if style.endswith("s") else "{x:,.10g}")
    else:
        axis.set_ticks(given.tickvals, [*map(unescaped, given.ticktext)])
    axis.grid(given.showgrid is not False)
    if given.showline is False:
        place.spines[:].set_visible(False)
        axis.set_tick_params(length=0)
    if given.side == "top":
        place.xaxis.tick_top()
        place.xaxis.set_label_position("top")


def _has_names(given: Any) -> bool:
    """Return whether an axis lists classes or segments, which run down it, rather than numbers."""
    return given.side == "top" or bool(given.range and given.range[0] > given.range[1])


def _rows(axis: Axis, given: Any, width: float, measure: _Measure) -> float:
    """Wrap the names down the side, and return the height that they need."""
    if not _has_names(given) or given.showline is False:
        return 0.0
    names = [wrapped(unescaped(text), 0.36 * width, measure) for text in given.ticktext]
    axis.set_ticks(given.tickvals, names)
    return len(names) * _FONT * (0.5 + 1.2 * max(name.count("\n") + 1 for name in names))


def _fit_names(
    place: Axes, layout: Any, across: float, tall: float, width: float, measure: _Measure
) -> None:
    """Keep the ticks along the top or the bottom, and a matrix's names and cells, apart."""
    given = layout.xaxis
    if given.ticktext is None:
        return
    texts = [*map(unescaped, given.ticktext)]
    if not _has_names(given):
        step = int(np.ceil((max(map(measure, texts), default=0) + 6) * len(texts) / across))
        place.xaxis.set_ticks(given.tickvals[:: step or 1], texts[:: step or 1])
        return
    side = min(across, tall) / len(texts)
    for axis, own in ((place.yaxis, layout.yaxis), (place.xaxis, given)):
        if side < 1.15 * _LEAST_FONT:
            axis.set_ticks([])
            continue
        names, is_upright = [*map(unescaped, own.ticktext)], False
        longest_word = max(measure(word) for name in names for word in name.split() or [""])
        room = across / len(names) - 3
        if axis is place.yaxis or (is_upright := len(names) > 3 and longest_word > room):
            room = 0.3 * width
        # Smaller letters take fewer lines, until the tallest name fits its row or column.
        for size in np.arange(_FONT, _LEAST_FONT - 0.1, -0.5):
            lines = [wrapped(name, room * _FONT / size, measure) for name in names]
            needed = 1.15 * size * max(each.count("\n") + 1 for each in lines)
            if needed <= side or not (is_upright or axis is place.yaxis):
                break
        axis.set_ticks(own.tickvals, lines, fontsize=size, rotation=90 * is_upright)
    widest = max(
        (measure(line) for t in place.texts for line in t.get_text().split("\n")), default=1
    )
    for text in place.texts:
        text.set_fontsize(min(_FONT, 0.8 * side, _FONT * 0.88 * across / len(texts) / widest))
