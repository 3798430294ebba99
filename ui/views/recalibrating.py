"""The Calibration page's code for recalibrating new scores."""

from dataclasses import replace
from functools import partial

import streamlit as st

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.save import written
from cutline.metrics.calibration import Calibration
from cutline.ui import widgets
from cutline.ui.state import session

from .production import choose_dialect, show_code


def show_mapping(result: BinaryResult, found: Calibration) -> None:
    from cutline.production.python import platt_as_python  # noqa: PLC0415 - slow to import
    from cutline.production.sql import platt_as_sql  # noqa: PLC0415

    rule = replace(result.rule, score=result.scored.score)
    cells, of_logits = written(result), result.spec.logits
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
