"""The reliability diagram."""

from collections.abc import Mapping

import pandas as pd

from cutline.metrics.calibration import Calibration
from cutline.metrics.catalogue import BRIER
from cutline.metrics.formatting import format_interval, format_value
from cutline.metrics.plots import style
from cutline.metrics.plots.style import Chart

_HOVER = "scored %{x:.3f}: %{y:.1%} positive<extra></extra>"


def reliability_figure(calibration: Calibration, bins: int | None = None) -> Chart:
    """Draw the isotonic curve in its band, or equal `bins`, over a histogram of the scores."""
    figure = style.figure(
        {"title": {"text": "Score"}, "range": [-0.02, 1.02], "dtick": 0.2, "anchor": "y2"},
        style.share_axis("Share that were positive") | {"domain": [0.22, 1]},
        aspect=1.2,
    )
    figure.update_layout(
        yaxis2={
            "domain": [0, 0.17],
            "showticklabels": False,
            "showgrid": False,
            "title": {"text": "Cases"},
        }
    )
    if bins is None:
        _add_band(figure, calibration)
        _add_curve(figure, calibration, "This model", 0)
        figure.data[-1].meta = _legend(calibration)
        figure.with_numbers(
            lambda: pd.concat([calibration.curve(), calibration.band()], ignore_index=True)
        )
    else:
        table = calibration.bins(bins)
        figure.with_numbers(table.copy)
        figure.add_scatter(
            x=table["score"],
            y=table["rate"],
            error_y={
                "array": table["high"] - table["rate"],
                "arrayminus": table["rate"] - table["low"],
            },
            name="Each bin, with its 95% interval",
            mode="lines+markers",
            line=style.line(0),
            hovertemplate=_HOVER,
        )
    counted = calibration.bins(50)
    figure.add_bar(
        x=counted["start"],
        y=counted["cases"],
        offset=0,
        width=0.019,
        yaxis="y2",
        marker_color=style.GUIDE_COLOUR,
        showlegend=False,
        hovertemplate="%{y:,} cases<extra></extra>",
    )
    return _with_diagonal(figure)


def reliability_of_each(calibrations: Mapping[str, Calibration]) -> Chart:
    figure = style.figure(
        {"title": {"text": "Score"}, "range": [-0.02, 1.02], "dtick": 0.2},
        style.share_axis("Share that were positive"),
        aspect=1,
    )
    for index, (name, calibration) in enumerate(calibrations.items()):
        _add_curve(figure, calibration, style.plain(name), index)

    def numbers() -> pd.DataFrame:
        curves = {name: each.curve() for name, each in calibrations.items()}
        return pd.concat(curves, names=["scores"]).reset_index(level=0)

    return _with_diagonal(figure.with_numbers(numbers))


def _legend(calibration: Calibration) -> str:
    model, slope = calibration.model, calibration.slope
    interval = format_interval(BRIER, slope)
    fit = f", slope {format_value(BRIER, slope.value)} (95% CI {interval})" if interval else ""
    return f"{model.name}: Brier score {format_value(BRIER, model.metric(BRIER).value)}{fit}"


def _with_diagonal(figure: Chart) -> Chart:
    # A good curve runs along it, and so through any label beside it.
    return style.add_guide(figure, [0, 1], [0, 1], "perfect")


def _add_curve(figure: Chart, calibration: Calibration, name: str, index: int) -> None:
    curve = calibration.curve()
    figure.add_scatter(
        x=curve["score"].tolist(),
        y=curve["rate"].tolist(),
        name=name,
        mode="lines" if len(curve) > 10 else "lines+markers",
        line=style.line(index),
        hovertemplate=_HOVER,
    )


def _add_band(figure: Chart, calibration: Calibration) -> None:
    band = calibration.band().round(4)
    outline = [*band["score"], *band["score"][::-1]], [*band["low"], *band["high"][::-1]]
    style.add_area(figure, *outline, style.BAND_COLOUR, name="Where perfect scores would fall")
