"""Links that open a demo at a model and a threshold. No link leads to an upload."""

import math
from contextlib import suppress
from urllib.parse import urlencode

import streamlit as st

from demos import DEMOS
from metrics.errors import quote, quote_all

from .session import Session


def follow(state: Session) -> None:
    """Applies the address's choices once, so that later ones are not overridden."""
    asked = st.query_params.to_dict()
    if "demo" not in asked:
        return
    st.query_params.clear()
    if asked["demo"] not in DEMOS:
        state.problem = f"There is no demo {quote(asked['demo'])}. Choose from {quote_all(DEMOS)}."
        return
    state.open(asked["demo"], state.datasets[asked["demo"]].first_reading)
    if asked.get("class") in state.loaded.predictions.classes:
        state.change_roles(positive=asked["class"])
    names = [result.name for result in state.loaded.analysis.results]
    if (model := asked.get("model", names[0])) in names:
        state.choice.model = names.index(model)
    else:
        state.problem = f"This demo has no model {quote(model)}. Choose from {quote_all(names)}."
    threshold = math.nan
    with suppress(ValueError):
        threshold = float(asked.get("threshold", state.model.default_threshold))
    if math.isfinite(threshold):
        state.threshold = threshold
    else:
        state.problem = "The link's threshold is not a number, so it was left as it is."


def show_button(state: Session) -> None:
    if state.selection.source not in DEMOS:
        return
    choices: dict[str, object] = {"demo": state.selection.source}
    if not state.has_many_classes:
        choices["class"] = state.model.positive
    choices |= {"model": state.model.name, "threshold": state.threshold}
    with st.popover("Link", icon=":material/link:"):
        st.markdown("This link opens the demo at the same model and threshold.")
        home = (st.context.url or "").rstrip("/")
        st.code(f"{home}/?{urlencode(choices)}", language=None, wrap_lines=True)
