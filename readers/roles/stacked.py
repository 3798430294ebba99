"""Long form: several models' rows in one table, parted into one model each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Bools, Ints
from cutline.metrics.core.levels import DATE, MISSING
from cutline.metrics.errors import Answer, InputError, Note, counted, quote, quote_all
from cutline.readers import limits
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.vocabulary import says, subject

from . import repeats
from .cases import Data
from .evidence import combine_codes

_MOST_SETTINGS = 32
# The share of the cases that every model must have, for the reader to part them unasked.
_COMPLETE = 0.8
# Beside "model" or "model_name", a "car_model" is a feature.
_PLAIN_WORDS = {"name", "id", "type", "version"}


@dataclass(frozen=True)
class _Grid:
    """The rows of stacked models, paired by case.

    `rows` has a row for each model and a column for each case, with -1 where it has none.

    They index the predictions. Without ids, each model's rows are paired in their order.
    """

    rows: Ints
    is_complete: Bools
    agrees: Bools

    @classmethod
    def of(cls, data: Data, settings: Sequence[Column], ids: Column | None) -> "_Grid | None":
        """Return None unless the rows of each setting are of the same cases, with one truth."""
        # Counted over the whole table, so that a row that was left out shifts no other.
        everywhere = combine_codes([column.codes for column in settings])
        model, named = (
            combine_codes([everywhere[data.positions]]),
            [] if ids is None else [ids.codes],
        )
        turn = pd.Series(everywhere).groupby(combine_codes([everywhere, *named])).cumcount()
        case = combine_codes([each[data.positions] for each in (*named, np.asarray(turn, np.intp))])
        if (model.max() + 1) * (case.max() + 1) > 2 * len(case):
            return None
        rows = np.full((model.max() + 1, case.max() + 1), -1)
        rows[model, case] = np.arange(len(case))
        truths, is_complete = data.truth.astype(np.intp)[rows], np.asarray((rows >= 0).all(axis=0))
        agrees = is_complete & (truths == truths[0]).all(axis=0)
        rarer = agrees.sum() - np.bincount(truths[0, agrees], minlength=1).max()
        is_same = 2 * agrees.mean() > 1 and np.sum(is_complete & ~agrees) <= repeats.SLIPS * rarer
        # Counted rows are in no order of cases.
        is_paired = ids is not None or data.counts is None or len(rows) == 1
        return cls(rows, is_complete, agrees) if is_same and is_paired else None


def one_row_for_each_case(data: Data) -> Data:
    """Return a model for each value of the model columns, and group the rows that then repeat."""
    repeating = (c for c in repeats.id_columns(data) if c.repetition >= 1.5)
    ids = next(
        (c for c in repeating if repeats.has_one_truth(data, repeats.cases_by(data, c))), None
    )
    for name in data.roles.predictions or () if ids is not None and ids.is_identifier else ():
        if _is_setting(data, data.table.columns[name], ids):
            raise InputError(
                f"Each id has a row for every class in {quote(name)}. Give one row for each case, "
                "with a column of scores for each class."
            )
    given = data.roles.model_columns
    settings = [data.table.find(name, "model_column") for name in given or ()]
    found = _settings(data, ids) or (_settings(data, None) if ids is not None else [])
    split_columns = [c for c in found if says(c.name, known.OCCASION) or c.mostly_matches(DATE)]
    if given is None:
        settings = [column for column in found if column not in split_columns]
        _check_pooling(data, settings, split_columns if ids is None else [])
    data = _unstack(data, settings, ids) if settings else data
    return repeats.by_case(data, has_occasions=bool(split_columns) or given == ())


def _settings(data: Data, ids: Column | None) -> list[Column]:
    """Find the columns that each give every case another row, those that name models first."""
    few = [c for c in repeats.spare_columns(data) if c is not ids and c.variety + c.has_gaps > 1]
    few = [c for c in few if c.variety <= limits.MOST_MODELS or says(c.name, known.STEP)]
    few = [column for column in few if ids is not None or column.is_balanced]
    few.sort(key=lambda c: (not says(c.name, known.WHICH_MODEL), c.is_numeric))
    found, kinds = list[Column](), np.zeros(len(data.positions), np.intp)
    for column in few[:_MOST_SETTINGS]:
        if _is_setting(data, column, ids):
            finer = combine_codes([kinds, column.codes[data.positions]])
            if finer.max() > kinds.max():
                found, kinds = [*found, column], finer
    return found


def _is_setting(data: Data, column: Column, ids: Column | None) -> bool:
    """Return whether nothing but the same cases, judged again, would give these rows."""
    if ids is None:
        sizes = np.bincount(codes := column.codes + 1)[np.bincount(codes[data.positions]).nonzero()]
        grid = _Grid.of(data, [column], None) if sizes.min() == sizes.max() else None
        if grid is None or len(grid.rows) < 2 or grid.agrees.mean() < _COMPLETE:
            return False
        truths = data.truth[grid.rows[0, grid.agrees]]
    else:
        case, value = repeats.cases_by(data, ids), combine_codes([column.codes[data.positions]])
        width = value.max() + 1
        if width < 2 or (case.max() + 1) * width > 2 * len(case):
            return False
        rows = np.bincount(case * width + value, minlength=(case.max() + 1) * width)
        usual = np.median(rows := rows.reshape(-1, width), axis=0)
        if not usual.all() or (rows == usual).all(axis=1).mean() < _COMPLETE:
            return False
        truths = data.truth[np.unique(case, return_index=True)[1]]
    if says(column.name, known.WHICH_MODEL) or (ids is not None and not ids.counts_rows):
        return len(truths) >= repeats.FEWEST_CASES
    return repeats.is_irregular(truths.astype(np.intp))


def says_which_model(column: Column) -> bool:
    about = set(subject(column.name)) - _PLAIN_WORDS
    # A "method" is as often one of payment.
    return len(about) == 1 and about <= known.WHICH_MODEL - {"method"} and column.holds_classes


def _check_pooling(data: Data, settings: Sequence[Column], split_columns: Sequence[Column]) -> None:
    """Ask about epochs, about repeats that no id ties together, and about unpaired models."""
    steps = [column for column in settings if says(column.name, known.STEP)]
    models = [] if settings else list(filter(says_which_model, repeats.spare_columns(data)))
    for column in (*steps, *(split_columns if data.roles.group is None else ()), *models):
        firsts = np.sort(np.unique(column.codes[data.positions], return_index=True)[1])
        values = [column.text(int(at)) for at in data.positions[firsts]]
        if column in steps and column.is_numeric:
            falling = np.argsort(-column.numbers.values[data.positions[firsts]])
            values = [values[at] for at in falling]
        if len(values) > 1:
            apart = [c.name for c in dict.fromkeys([*settings, column]) if column not in models]
            others = tuple(c.name for c in settings if c is not column and c not in steps)
            raise ask_about_pooling(column.name, values, tuple(apart), others)


def ask_about_pooling(
    name: str, values: Sequence[str], apart: tuple[str, ...] = (), others: tuple[str, ...] = ()
) -> InputError:
    """Build the question of whether a column's values are different models.

    `apart` are the model columns that would part the rows, and `others` those beside this.
    """
    answers = [Answer(f"Only {quote(each, 20)}", only=((name, each),)) for each in values[:3]]
    if apart and len(values) <= limits.MOST_MODELS:
        answers.append(Answer(f"Each {quote(name)} is a model", model_columns=apart))
    if others:
        text = f"All, for each {quote(others[0])}, as if they were separate cases"
        answers.append(Answer(text, model_columns=others, group=""))
    return InputError(
        f"{quote(name)} has rows of {quote_all(values, 4)}, which may be different models, or the "
        "same cases again. Which rows should be evaluated?",
        option="model_column",
        answers=[*answers, Answer("All, as one model", model_columns=())],
    )


def _unstack(data: Data, settings: Sequence[Column], ids: Column | None) -> Data:
    table, columns = data.table, tuple(dict.fromkeys(column.name for column in settings))
    ids = ids if ids is not None and _Grid.of(data, settings, ids) else None
    if (grid := _Grid.of(data, settings, ids)) is None:
        raise InputError(
            f"The models in {quote_all(columns)} cannot be paired on the same cases: their true "
            "labels do not line up by id or by row order. Add an id, or evaluate one model at a "
            "time with a filter.",
            option="model_column",
        )
    rows, remedy = grid.rows[:, grid.agrees], "Keep some of them with a filter."
    limits.refuse_past(limits.MOST_MODELS, len(rows) * len(data.outputs), "models", remedy, "only")
    names = [
        ", ".join(column.text(int(data.positions[own[0]])) or MISSING for column in settings)
        for own in rows
    ]
    outputs = tuple(
        replace(
            output.of_rows(own),
            name=name if len(data.outputs) == 1 else f"{name}: {output.name}",
            positions=data.positions[own],
        )
        for name, own in zip(names, rows, strict=True)
        for output in data.outputs
    )
    dropped = data.dropped.copy()
    for cases, reason in (
        (~grid.is_complete, "another model has no answer for this case"),
        (~grid.agrees, "this case's true label differs between the models' rows"),
    ):
        lost = grid.rows[:, cases]
        dropped.add(np.isin(np.arange(len(table)), data.positions[lost[lost >= 0]]), reason)
    paired = "in their order" if ids is None else f"on {quote(ids.name)}"
    message = (
        f"Read {counted(len(rows), 'model')} from {quote_all(columns)}, "
        f"with their rows paired {paired}."
    )
    changes: dict[str, Any] = {
        "outputs": outputs,
        "dropped": dropped,
        "roles": replace(data.roles, model_columns=columns),
        "notes": (*data.notes, Note("models_stacked", message)),
    }
    return cast("Data", replace(data.of_rows(rows[0]), **changes))
