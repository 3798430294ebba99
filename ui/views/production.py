"""Putting a threshold to work: as code, and on an upload that has no truth."""

import io

import streamlit as st

from cutline.metrics.analysis.save import to_save
from cutline.metrics.errors import InputError, quote
from cutline.metrics.production.applying import Run
from cutline.metrics.production.code import as_python, as_sql
from cutline.metrics.production.policy import Policy
from cutline.readers.roles.filters import in_words

from .. import widgets
from ..state.editing import Editing
from ..state.session import Session
from ..text import plain
from . import notes

_COMMANDS = """cutline apply new_rows.csv --analysis analysis.json -o decisions.csv
cutline check later_cases.csv --analysis analysis.json --require 'recall>=0.8'"""


def show(state: Session) -> None:
    st.header("Put it to work", anchor=False)
    policy = Policy.of(to_save(state.results))
    st.markdown(
        "Upload rows that have no outcome yet, above, to get each one's decision. Or copy the rule:"
    )
    sql, python, commands = st.tabs(["SQL", "Python", "Commands"])
    sql.code(as_sql(policy), language="sql", wrap_lines=True)
    python.code(as_python(policy), language="python", wrap_lines=True)
    commands.code(_COMMANDS, language="sh", wrap_lines=True)
    commands.caption("**Save**, in the top bar, writes the analysis.")
    if policy.only:
        st.caption(plain(f"The rule was chosen for the rows where {in_words(policy.only)}."))


def offer_decisions(editing: Editing) -> bool:
    """For a draft that an analysis fits, but for its truth. It says whether there is one."""
    draft, table = editing.state.selection.draft, editing.table
    if draft is None or draft.saved is None or table is None or draft.option != "label":
        return False
    try:
        policy = Policy.of(draft.saved)
        if table.get(draft.saved.spec.label or "") or not policy.fits(table):
            return False
        (run := Run(policy)).tally(table)
    except InputError:
        return False

    def decisions() -> bytes:
        Run(policy).write([table], file := io.BytesIO())
        return file.getvalue()

    name = quote(editing.state.titles[draft.source])
    widgets.answer(run.summary, f"{name} has no outcomes, so it is decided on and not judged.")
    notes.show_warnings(run.notes)
    widgets.download_file(
        "Download the decisions",
        "decisions.csv",
        "text/csv",
        decisions,
        type="primary",
        key="decisions",
    )
    return True
