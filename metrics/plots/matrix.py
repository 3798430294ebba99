"""The confusion matrix as a figure."""

import plotly.graph_objects as go

from cutline.metrics.confusion import OUTCOMES
from cutline.metrics.formatting import format_count
from cutline.metrics.model import Model

from . import style


def confusion_figure(model: Model, threshold: float | None = None) -> go.Figure:
    """Return the four counts: true classes in rows, the model's answers in columns."""
    counts = model.at(threshold)
    classes = [style.plain(model.positive), style.plain(model.negative)]

    def axis(title: str, names: list[str], **more: object) -> dict[str, object]:
        ticks = {"tickvals": [0, 1], "ticktext": names, "showgrid": False, "automargin": True}
        return {"title": {"text": title}, **ticks, **more}

    figure = style.figure(
        axis("The model's answer", ["flagged", "not flagged"], range=[-0.5, 1.5], side="top"),
        axis("True class", classes, range=[1.5, -0.5]),
    )
    for cell, outcome in OUTCOMES.items():
        x, y = int(not outcome.flagged), int(not outcome.positive)
        corners = {"x0": x - 0.49, "x1": x + 0.49, "y0": y - 0.49, "y1": y + 0.49}
        colour = style.OUTCOME_COLOURS[cell]
        figure.add_shape(type="rect", fillcolor=colour, opacity=0.35, line_width=0, **corners)
        text = f"<b>{format_count(counts[cell])}</b><br>{outcome.name.capitalize()}"
        figure.add_annotation(x=x, y=y, text=text, showarrow=False, font_size=16)
    return figure.update_layout(margin={"t": 80, "b": 20})
