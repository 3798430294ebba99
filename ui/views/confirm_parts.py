"""The Confirm page's pictures and tables."""

import streamlit as st

from cutline.metrics.analysis.confirming import Confirming
from cutline.metrics.confirm.performance import KINDS
from cutline.metrics.plots.confirming import confirmation_figure, folds_figure, timeline_figure
from cutline.metrics.text.confirming import Part, followed

from .. import widgets
from ..state.session import Session


def show(state: Session, confirming: Confirming, part: Part) -> None:
    if part.table is None:
        return
    if part.kind == "timeline" and (timeline := confirming.timeline):
        keys = followed(timeline)
        chosen = widgets.bound_to_view(state, "timeline_metric", keys[0], among=keys)
        names = {key: KINDS[key].name for key in keys}
        key = st.segmented_control(
            "Plot",
            keys,
            format_func=names.__getitem__,
            required=True,
            label_visibility="collapsed",
            **chosen,
        )
        figure = timeline_figure(timeline, key or keys[0], state.spec.currency)
        widgets.chart(figure, "The metric in each period", 340)
        with st.expander(f"Each {timeline.every} in numbers"):
            widgets.table(part.table)
        return
    picture, figures = st.columns([2, 3], gap="medium")
    with picture:
        if part.kind == "folds":
            widgets.chart(folds_figure(confirming.folds), "Each fold's ROC curve", 400)
        elif (found := confirming.confirmation) and found.changes:
            widgets.chart(confirmation_figure(found.changes), "Expected beside observed", 360)
    with figures:
        widgets.table(part.table)
