"""Putting a threshold to work: as code, and on an upload that has no truth."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit as st

from cutline.analysis.label_result import LabelResult
from cutline.analysis.save import to_carry, written
from cutline.analysis.saved_rule import NO_RULE_OF_LABELS
from cutline.analysis.spec import Spec
from cutline.metrics.decision.wording import described
from cutline.metrics.errors import Answer, InputError, quote
from cutline.production.dialects import DIALECTS
from cutline.production.labels import decision_column, run_of
from cutline.readers.roles.filters import describe_filters
from cutline.ui import widgets
from cutline.ui.state import unlabelled
from cutline.ui.state.editing import Editing
from cutline.ui.state.session import Session
from cutline.ui.text import plain
from cutline.writers.with_column import MEDIA_TYPES, own_suffix, write_with_column

from . import notes

_COMMANDS = """cutline apply new_rows.csv --analysis analysis.json -o decisions.csv
cutline rule --analysis analysis.json --sql postgres
cutline check later_cases.csv --analysis analysis.json --require 'recall>=0.8'"""
_CHANGES = "changes_to_the_rule"


def show(state: Session) -> None:
    with st.expander("Put it to work: SQL, Python or a command"):
        _show(state)


def _show(state: Session) -> None:
    from cutline.production.python import rules_as_python  # noqa: PLC0415 - slow to import
    from cutline.production.sql import rules_as_sql  # noqa: PLC0415

    results, chosen = state.results, state.results.chosen
    if results.family is not None and not chosen.observed.has_scores:
        st.info(NO_RULE_OF_LABELS)
        return
    each = chosen.each if isinstance(chosen, LabelResult) else {"": chosen}
    rules = {decision_column(label): (own.rule, written(own)) for label, own in each.items()}
    rule = chosen.rule
    where = f", for the rows where {describe_filters(rule.rows)}" if rule.rows else ""
    st.markdown(
        plain(f"The rule is {described(rule, chosen.at_cuts)}{where}.")
        + " Upload rows that have no outcome yet, above, to get each one's decision. Or copy it:"
    )
    sql, python, commands = st.tabs(["SQL", "Python", "Commands"])
    with sql:
        show_code("sql", partial(rules_as_sql, rules, choose_dialect(state)))
    with python:
        show_code("python", partial(rules_as_python, rules))
    commands.code(_COMMANDS, language="sh", wrap_lines=True)
    commands.caption("**Save**, in the top bar, writes the analysis.")


def choose_dialect(state: Session) -> str:
    chosen = widgets.bound_to_view(state, "dialect", next(iter(DIALECTS)), among=DIALECTS)
    name = DIALECTS.__getitem__
    dialect: str = st.selectbox(
        "Dialect", DIALECTS, format_func=name, filter_mode=None, width=200, **chosen
    )
    return dialect


def show_code(language: str, write: Callable[[], str]) -> None:
    try:
        st.code(write(), language=language, wrap_lines=True)
    except InputError as error:
        st.info(plain(str(error)))


def offer_decisions(editing: Editing) -> bool:
    """Offer decisions for a draft that lacks only its truth, and return whether it is one."""
    state, table = editing.state, editing.table
    draft = state.selection.draft
    if draft is None or draft.saved is None or table is None:
        return False
    saved = to_carry(state.results) if draft.follows == state.source else draft.saved
    if not (specs := unlabelled.models_to_decide_with(saved, table, draft.spec)):
        return False
    # The answers here are about these rows alone, and lapse with the rule that they were for.
    key, view = (draft.source, *specs.values()), state.selection.view
    spec = changed[1] if (changed := view.get(_CHANGES)) and changed[0] == key else key[1]
    assert isinstance(spec, Spec)

    def use(other: Spec) -> None:
        view[_CHANGES] = key, other

    def answer(given: Answer) -> None:
        use(spec.replace(**dict(given.options)))

    name, opening = quote(state.titles[draft.source]), st.container()
    if len(specs) > 1:
        chosen = widgets.bound("model_to_apply", spec.model, lambda model: use(specs[model]))
        st.selectbox("Model", specs, filter_mode=None, width=280, **chosen)
    try:
        (run := run_of(saved, spec)).tally(table)
        run.check()
    except InputError as error:
        with opening:
            widgets.answer(f"{name} has no decisions yet.", error.cause)
        every = [Answer("Decide on all the rows", only=())] if error.option == "only" else []
        with st.container(horizontal=True):
            widgets.answer_buttons([*error.answers, *every], answer, "deciding")
        return True

    content, encoding, sheet = editing.dataset.content, editing.spec.encoding, editing.spec.sheet
    source = content if isinstance(content, bytes | Path) else table
    suffix = own_suffix(source, editing.dataset.provenance.name)

    def decisions() -> bytes:
        file, decide = io.BytesIO(), run_of(saved, spec).tally
        write_with_column(source, decide, file, suffix=suffix, encoding=encoding, sheet=sheet)
        return file.getvalue()

    with opening:
        how = f"The rule is {run.described}."
        widgets.answer(run.summary, how, f"{name} has no outcomes, so it is not judged.")
    notes.show_warnings(run.notes)
    widgets.download_file(
        "Download the decisions",
        f"decisions{suffix}",
        MEDIA_TYPES[suffix],
        decisions,
        type="primary",
        key="decisions",
    )
    return True
