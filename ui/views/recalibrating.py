"""The Calibration page's preview of recalibrated scores."""

from functools import partial

import streamlit as st

from cutline.metrics import InputError
from cutline.metrics.analysis.model_result import BinaryResult
from cutline.metrics.analysis.save import written
from cutline.metrics.plots.trust import reliability_of_each
from cutline.metrics.text import calibration as calibration_text
from cutline.metrics.text import tables
from cutline.metrics.trust import Calibration

from .. import widgets
from ..state import session
from ..text import plain
from .production import choose_dialect, show_code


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
        _mapping(result, found)


def _mapping(result: BinaryResult, found: Calibration) -> None:
    from cutline.metrics.production.python import platt_as_python  # noqa: PLC0415 - slow to import
    from cutline.metrics.production.sql import platt_as_sql  # noqa: PLC0415

    rule, cells, of_logits = result.rule, written(result), result.spec.logits
    st.markdown("Use one of these. Each is fitted on all the cases.")
    sql, python, steps = st.tabs(["Platt, in SQL", "Platt, in Python", "Isotonic"])
    with sql:
        dialect = choose_dialect(session.current())
        show_code(
            "sql", partial(platt_as_sql, rule, cells, dialect, found.mapping, of_logits=of_logits)
        )
    with python:
        show_code(
            "python", partial(platt_as_python, rule, cells, found.mapping, of_logits=of_logits)
        )
    score = "scipy.special.expit(score)" if of_logits else "score"
    steps.code(f'np.interp({score}, table["score"], table["recalibrated"])', language="python")
    with steps:
        widgets.download("Download the table", "isotonic_mapping", lambda: found.mapping.table)
