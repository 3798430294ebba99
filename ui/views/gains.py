"""What the ranking offers at any threshold: gains, lift and the decision curve."""

import streamlit as st

from cutline.metrics.analysis.model_result import BinaryResult
from cutline.metrics.plots.decision import gains_figure, lift_figure, net_benefit_figure
from cutline.metrics.text import tables
from cutline.metrics.text.number_formats import format_decimal, format_threshold

from .. import widgets


def show(result: BinaryResult) -> None:
    if not result.has_curves:
        return
    # Folded away, so that a drag does not draw them again.
    fold = st.expander("Gains, lift and the decision curve", key="gains", on_change="rerun")
    if fold.open:
        with fold:
            _gains(result)
            if result.model.ranking.is_probability:
                _decision_curve(result)


def _gains(result: BinaryResult) -> None:
    model, (gap, widest) = result.model, result.ks or (0, 0)
    first = "lowest" if model.ranking.low_is_positive else "highest"
    st.subheader("What the top of the list holds", anchor=False)
    st.markdown(
        f"Work down the list from the {first} score. **Gains** show how many of the positives you "
        "have caught by then, and **lift** how much better that is than picking at random. The "
        f"classes lie furthest apart at {format_threshold(widest)}, where the KS statistic is "
        f"**{format_decimal(gap)}**."
    )
    gains, lift = st.columns(2)
    with gains:
        widgets.chart(gains_figure(model), "Cumulative gains")
    with lift:
        widgets.chart(lift_figure(model), "Cumulative lift")
    widgets.table(tables.deciles(model))


def _decision_curve(result: BinaryResult) -> None:
    st.subheader("Is the model worth using at all?", anchor=False)
    st.markdown(
        "Pick the risk at which you would just be willing to act. This **decision curve** counts "
        "catches, less false alarms weighed by that risk. The model helps wherever its line lies "
        "above both others."
    )
    widgets.chart(net_benefit_figure(result.model), "Decision curve")
