"""The Calibration page's preview of recalibrated scores."""

import streamlit as st

from cutline.metrics import InputError
from cutline.metrics.analysis.model_result import BinaryResult
from cutline.metrics.plots.trust import reliability_of_each
from cutline.metrics.production.code import platt_as_code
from cutline.metrics.text import calibration as calibration_text
from cutline.metrics.text import tables
from cutline.metrics.trust import Calibration

from .. import widgets
from ..text import plain


def show(result: BinaryResult, found: Calibration) -> None:
    with st.spinner("Recalibrating, one fifth of the cases at a time", show_time=True):
        try:
            each = result.before_and_after_recalibrating
        except InputError as error:
            st.info(str(error))
            return
        st.markdown(f"**{plain(calibration_text.recalibrating(found))}**")
        st.caption(
            "Platt scaling bends the scores along one smooth curve. Isotonic regression follows "
            "the data in steps, and needs more cases. Neither improves the ranking."
        )
        picture, figures = st.columns([5, 4], gap="medium")
        with picture:
            widgets.chart(reliability_of_each(each), "Reliability before and after", 380)

    with figures:
        widgets.table(tables.recalibration({name: c.model for name, c in each.items()}))
        widgets.download(
            "Download the recalibrated scores",
            "recalibrated",
            lambda: result.rows.with_recalibrated_scores(found),
        )
    with st.expander("Recalibrate new scores"):
        _mapping(found, of_logits=result.spec.logits)


def _mapping(found: Calibration, *, of_logits: bool) -> None:
    st.markdown("Use one of these. Each is fitted on all the cases.")
    sql, python, steps = st.tabs(["Platt, in SQL", "Platt, in Python", "Isotonic"])
    lines = platt_as_code(found.mapping, of_logits=of_logits)
    sql.code(lines[0], language="sql", wrap_lines=True)
    python.code(lines[1], language="python", wrap_lines=True)
    score = "scipy.special.expit(score)" if of_logits else "score"
    steps.code(f'np.interp({score}, table["score"], table["recalibrated"])', language="python")
    with steps:
        widgets.download("Download the table", "isotonic_mapping", lambda: found.mapping.table)
