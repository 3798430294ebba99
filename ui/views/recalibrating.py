"""The Calibration page's preview of recalibrated scores."""

import numpy as np
import pandas as pd
import streamlit as st

from metrics import InputError
from metrics.analysis import ModelResult
from metrics.plots.trust import reliability_of_each
from metrics.text import tables
from metrics.trust import Calibration

from .. import widgets


def show(result: ModelResult, found: Calibration) -> None:
    st.markdown(
        "**Platt scaling** bends the scores along one smooth curve; **isotonic regression** "
        "follows the data in steps, and needs more cases. Each case is rescored by a fit that "
        "did not see it, so the gain here is one that you can expect on new cases."
    )
    with st.spinner("Recalibrating, one fifth of the cases at a time", show_time=True):
        try:
            recalibrated = found.recalibrated
        except InputError as error:
            st.info(str(error))
            return
        each = {"As given": found} | {
            name: Calibration(r.model) for name, r in recalibrated.items()
        }
        picture, figures = st.columns([5, 4], gap="medium")
        with picture:
            widgets.chart(reliability_of_each(each), "Reliability before and after", 380)

    def with_new_scores() -> pd.DataFrame:
        rows = result.view(np.arange(len(result.model.ranking.scores)))
        for name, new in recalibrated.items():
            rows.insert(len(rows.columns), f"{name} score", new.scores, allow_duplicates=True)
        return rows

    with figures:
        widgets.table(tables.recalibration({name: c.model for name, c in each.items()}))
        widgets.download("Download the recalibrated scores", "recalibrated", with_new_scores)
