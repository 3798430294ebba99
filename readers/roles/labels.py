"""From a table that gives its cases several labels, to validated predictions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from cutline.metrics.core.inputs import COUNT_COLUMN
from cutline.metrics.core.score import Score
from cutline.metrics.errors import Answer, InputError, Note, counted, quote, quote_all
from cutline.metrics.multilabel.model import usual_threshold
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table
from cutline.readers.tags import LISTS

from .amounts import ask_about_weights
from .cases import LabelPredictions
from .coding import numbers_among
from .dropped import Dropped
from .evidence import is_output
from .label_cells import BLANK, NO, UNCERTAIN, YES, Marks, TagSets, read_marks
from .label_models import Layout
from .outputs import LabelOutput, Output
from .quantities import conversion_notes, drop_non_numbers, read_amounts

BLANK_IS_NO = Answer("A blank means no", map=(("", "0"),))
_MOST_WITHOUT_SCORES = 0.2


def read_labels(table: Table, roles: Roles, layout: Layout) -> LabelPredictions:
    filled = _filled(table, roles, layout)
    spare = [c for c in table.columns.values() if c.name not in {*filled.columns()}]
    ask_about_weights(spare, roles)
    dropped = Dropped(table)
    counts, weights = (
        read_amounts(table, table.find(name, what) if name else None, what, dropped)
        for name, what in ((filled.count, "count"), (filled.weight, "weight"))
    )
    marks = _true_marks(layout, roles)
    # With two files, a row without a partner says nothing of its labels.
    marks[:, table.unmatched] = BLANK
    is_unlabelled = dropped.usable & (marks < NO).all(axis=0)
    is_unlabelled[table.unmatched] = True
    dropped.add(is_unlabelled, "none of its labels is known")
    outputs = _outputs(table, roles, layout, dropped)
    dropped.require_a_usable_row()
    positions = np.flatnonzero(dropped.usable)
    if not (marks[:, positions] == NO).any():
        raise InputError(
            "The true labels never say no. If a blank means that a case lacks a label, write 0.",
            option="map",
            answers=[] if layout.tags else [BLANK_IS_NO, Answer("-1 means no", map=(("-1", "0"),))],
        )
    sets = pd.util.hash_pandas_object(pd.DataFrame(np.packbits(marks == YES, 0).T), index=False)
    numbers = [column for own in layout.scores.values() for column in own]
    converted = [note for column in numbers for note in conversion_notes(column)]
    return LabelPredictions(
        table,
        filled,
        tuple(layout.labels),
        positions,
        None if counts is None else counts[positions],
        None if weights is None else weights[positions],
        dropped,
        (*table.notes, *_notes(layout, roles, marks[:, positions], spare), *converted[:3]),
        truth=pd.factorize(sets.to_numpy()[positions])[0],
        marks=marks,
        outputs=outputs,
        unlabelled=np.flatnonzero(is_unlabelled & ~(marks == UNCERTAIN).any(axis=0)),
        class_order=tuple(layout.labels) if layout.tags else (),
    )


def _filled(table: Table, roles: Roles, layout: Layout) -> Roles:
    counted_in = table.get(COUNT_COLUMN) if roles.count is None else None
    scores, predictions = (
        tuple(column.name for own in models.values() for column in own)
        for models in (layout.scores, layout.predictions)
    )
    return replace(
        roles,
        label=None,
        labels=tuple(column.name for column in layout.truths),
        classes=tuple(layout.labels) if layout.tags and scores else roles.classes,
        scores=scores,
        predictions=predictions,
        count=counted_in.name if counted_in else roles.count,
    )


def _true_marks(layout: Layout, roles: Roles) -> Marks:
    if layout.tags:
        return np.array([*layout.tags.marks(layout.labels)])
    if roles.cutoff is None:
        return np.array([*read_marks(layout.truths, roles, "labels")])
    values = (column.numbers.values for column in layout.truths)
    return np.array([np.where(np.isnan(v), BLANK, v >= roles.cutoff) for v in values], np.int8)


def _outputs(
    table: Table, roles: Roles, layout: Layout, dropped: Dropped
) -> tuple[LabelOutput, ...]:
    as_predicted = replace(roles, map=(*roles.map_prediction, *roles.map))
    answers = {}
    for name, columns in layout.predictions.items():
        if layout.tags and len(columns) == 1:
            marks = TagSets(columns[0], as_predicted, layout.tags.separator).marks(layout.labels)
            answers[name] = list(zip(columns * len(layout.labels), marks, strict=True))
        else:
            marks = read_marks(columns, as_predicted, "prediction")
            answers[name] = list(zip(columns, marks, strict=True))
    before, found = int(dropped.usable.sum()), []
    for name, columns in layout.scores.items():
        is_only = len(answers) == len(layout.scores) == 1
        own = next(iter(answers.values())) if is_only else answers.get(name)
        each = (
            _scored(table, roles, c, own[at] if own else None, dropped)
            for at, c in enumerate(columns)
        )
        found.append(LabelOutput(name, _on_one_scale(list(each))))
    for name, said in () if found else answers.items():
        for column, own_marks in said:
            dropped.add(own_marks < NO, f"{quote(column.name)} is neither yes nor no")
        found.append(LabelOutput(name, tuple(_answered(*each) for each in said)))
    if (lost := before - int(dropped.usable.sum())) > max(_MOST_WITHOUT_SCORES * before, 5):
        reason = max(dropped.reasons, key=lambda each: len(dropped.reasons[each]))
        raise InputError(
            f"In {counted(lost, 'row')}, some label has no score or prediction, and the other rows "
            f"would not stand for them. Most often, {reason}. If the model lists only its top "
            "labels, write 0 for the rest.",
            option="score",
        )
    return tuple(found)


def _on_one_scale(outputs: list[Output]) -> tuple[Output, ...]:
    """Give the labels of one model the same usual threshold, where its scale has one."""
    usual = usual_threshold([each.scores for each in outputs])
    return tuple(
        each if each.usual_threshold is not None else replace(each, usual_threshold=usual)
        for each in outputs
    )


def _scored(
    table: Table, roles: Roles, column: Column, own: tuple[Column, Marks] | None, dropped: Dropped
) -> Output:
    column = column.without(marks) if (marks := numbers_among(roles.missing)) else column
    drop_non_numbers(table, column, dropped)
    return Output(
        column.name,
        column.numbers.values,
        own_column=own[0].name if own else None,
        own_flags=np.where(own[1] < NO, np.nan, own[1]) if own else None,
        usual_threshold=table.thresholds.get(column.name),
        formula=Score(columns=(column.name,)),
        all_scores=column.numbers.values,
    )


def _answered(column: Column, marks: Marks) -> Output:
    flags, formula = np.where(marks < NO, np.nan, marks), Score("answer", answer=column.name)
    return Output(column.name, flags, has_scores=False, formula=formula, all_scores=flags)


def _notes(layout: Layout, roles: Roles, marks: Marks, spare: Sequence[Column]) -> list[Note]:
    notes, first = [], next(iter((layout.scores or layout.predictions).values()))
    truths, outputs = (quote_all((c.name for c in own), 4) for own in (layout.truths, first))
    if not (roles.labels and (roles.scores or roles.predictions)):
        role = "scores" if layout.scores else "predictions"
        message = f"Took {truths} as {counted(len(layout.labels), 'label')}, and {outputs} as"
        notes.append(Note("roles_inferred", f"{message} their {role}."))
    unused = quote_all((c.name for c in spare if is_output(c)), 10)
    if unused and not (roles.scores or roles.predictions):
        notes.append(
            Note("columns_unused", f"Not used, as no label goes with it: {unused}.", warning=True)
        )
    if layout.unscored:
        message = f"Left out {quote_all(layout.unscored, 8)}, for which there are no scores."
        notes.append(Note("labels_unscored", message, warning=True))
    bare = int((marks == NO).all(axis=0).sum())
    if bare and layout.tags and layout.tags.separator != LISTS:
        message = f"Took a blank cell as a case with none of the labels, in {counted(bare, 'row')}."
        notes.append(Note("blank_is_no_label", message))
    unknown = zip(layout.labels, (marks < NO).sum(axis=1).tolist(), strict=True)
    if gaps := [f"{cases:,} for {quote(label, 30)}" for label, cases in unknown if cases]:
        more = f", and more for {counted(len(gaps) - 5, 'other label')}" if gaps[5:] else ""
        message = (
            f"A blank or uncertain truth costs only its own label: {', '.join(gaps[:5])}{more}."
        )
        answers = (BLANK_IS_NO,) if not layout.tags and (marks == BLANK).any() else ()
        notes.append(Note("labels_unknown", message, answers=answers))
    return notes
