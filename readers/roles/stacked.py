"""Long form: several models' rows in one table, parted into one model each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar, cast

import numpy as np

from cutline.metrics.core.levels import MISSING
from cutline.metrics.errors import Answer, InputError, Note, counted, quote, quote_all

from .. import limits
from ..column import Column
from ..vocabulary import subject
from . import repeats
from .cases import ClassPredictions, Predictions
from .repeats import REPEATED, Grid

Data = TypeVar("Data", bound=Predictions | ClassPredictions)
# Beside "model" or "model_name", a "car_model" is a feature.
_PLAIN_WORDS = {"name", "id", "type", "version"}


def unstacked(data: Data) -> Data:
    """One model for each value of the model columns, as named or as the ids show them."""
    named = [data.table.find(name, "model_column") for name in data.roles.model_columns or ()]
    data = replace(
        data, roles=replace(data.roles, model_columns=data.roles.model_columns and _names(named))
    )
    repeating = [
        c for c in repeats.repeating_ids(data) if repeats.rows_for_each(data, c) >= REPEATED
    ]
    ids = next((column for column in repeating if repeats.has_one_truth(data, column)), None)
    if ids is not None and ids.is_identifier:
        _refuse_a_row_for_each_class(data, ids)
    if named:
        return _with_doubts(_parted(data, _grid_for(data, named, ids)), repeating)
    if data.roles.model_columns is not None:
        return _with_doubts(data, repeating)
    # Counted rows are in no order of cases.
    ways = [*filter(None, [ids]), *[None] * (data.counts is None)]
    grid = next((g for way in ways for g in repeats.grids(data, way) if g.is_convincing), None)
    if grid is not None and not any(map(repeats.is_occasion, grid.settings)):
        return _with_doubts(_parted(data, grid), repeating)
    return _with_doubts(data, repeating, grid)


def _names(columns: Sequence[Column]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column.name for column in columns))


def _refuse_a_row_for_each_class(data: Data, ids: Column) -> None:
    for name in data.roles.predictions or ():
        grid = Grid.of(data, [data.table.columns[name]], ids)
        if grid is not None and len(grid.rows) > 1 and grid.is_complete.all():
            raise InputError(
                f"Each id in {quote(ids.name)} has a row for every class in {quote(name)}. Give "
                "one row for each case, with a column of scores for each class."
            )


def _grid_for(data: Data, settings: Sequence[Column], ids: Column | None) -> Grid:
    names = quote_all(_names(settings))
    for way in dict.fromkeys([ids, None]):
        if (grid := Grid.of(data, settings, way)) is None:
            raise InputError(
                f"{names} would make more than the limit of {limits.MOST_MODELS} models. "
                "Choose another column, or keep some of them with a filter.",
                option="model_column",
            )
        is_paired = way is not None or data.counts is None or len(grid.rows) == 1
        if is_paired and grid.is_of_same_cases and 2 * grid.agrees.mean() > 1:
            return grid
    raise InputError(
        f"The models in {names} are not judged on the same cases: no id or order gives each case "
        "one truth. Add an id, or judge one model at a time with a filter.",
        option="model_column",
    )


def _parted(data: Data, grid: Grid) -> Data:
    table, rows = data.table, grid.rows[:, grid.agrees]
    models = len(rows) * len(data.outputs)
    limits.refuse_past(limits.MOST_MODELS, models, "models", "Choose fewer.", option="score")
    names = [
        ", ".join(column.text(int(data.positions[own[0]])) or MISSING for column in grid.settings)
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
        (~grid.agrees, "the truth of this case differs between the models' rows"),
    ):
        lost = grid.rows[:, cases]
        dropped.add(np.isin(np.arange(len(table)), data.positions[lost[lost >= 0]]), reason)
    paired = "in their order" if grid.ids is None else f"on {quote(grid.ids.name)}"
    message = (
        f"Read {counted(len(rows), 'model')} from {quote_all(_names(grid.settings))}, "
        f"with their rows paired {paired}."
    )
    notes = [note for note in data.notes if note.code != "rows_dropped"]
    changes: dict[str, Any] = {
        "outputs": outputs,
        "dropped": dropped,
        "roles": replace(data.roles, model_columns=_names(grid.settings)),
        "notes": (*notes, Note("models_stacked", message), *dropped.notes()),
    }
    return cast("Data", replace(data.of_rows(rows[0]), **changes))


def _with_doubts(data: Data, repeating: Sequence[Column], grid: Grid | None = None) -> Data:
    """`grid` is a reading as several models that may as well be one of several occasions."""
    notes = _pooled_notes(data) if data.roles.model_columns is None else []
    if data.roles.group is None:
        notes = notes or _repeat_notes(data, repeating, grid)
    return replace(data, notes=(*data.notes, *notes)) if notes else data


def _pooled_notes(data: Data) -> list[Note]:
    for name in data.other_columns:
        column = data.table.columns[name]
        if says_which_model(column) and len(np.unique(column.codes[data.positions])) > 1:
            firsts = np.unique(column.codes[data.positions], return_index=True)[1]
            return [pooled_note(name, [column.text(int(at)) for at in data.positions[firsts]])]
    return []


def says_which_model(column: Column) -> bool:
    is_plain = len(set(subject(column.name)) - _PLAIN_WORDS) == 1
    # A "method" is as often one of payment.
    is_plain = is_plain and "method" not in subject(column.name)
    return repeats.names_models(column) and is_plain and column.holds_classes


def pooled_note(name: str, models: Sequence[str]) -> Note:
    message = (
        f"These results pool the rows of {quote_all(models, 4)} in {quote(name)}. "
        "If those are different models, judge one at a time."
    )
    answers = [Answer(f"Only {quote(each, 20)}", only=((name, each),)) for each in models[:3]]
    answers.append(Answer("It is one model", model_columns=()))
    return Note("models_pooled", message, warning=True, answers=tuple(answers))


def _repeat_notes(data: Data, repeating: Sequence[Column], grid: Grid | None) -> list[Note]:
    spare = [data.table.columns[name] for name in data.other_columns]
    has_own_id = any(c.is_identifier and not c.counts_rows and c.repetition == 1 for c in spare)
    for ids in repeating:
        is_case = ids.name not in (data.roles.model_columns or ())
        is_case = is_case and repeats.names_cases(data, ids, has_own_id=has_own_id)
        each = repeats.rows_for_each(data, ids)
        if (is_case or (grid is not None and grid.ids is ids)) and each >= REPEATED:
            message = (
                f"Each value of {quote(ids.name)} has {each:,.1f} rows on average. They are judged "
                "as separate cases, so if they belong together the intervals are too narrow."
            )
            settings = _names(grid.settings) if grid else ()
            answer = Answer(f"Each {quote_all(settings)} is a model", model_columns=settings)
            together = Answer("They belong together", group=ids.name)
            answers = (*[answer] * bool(grid), together, Answer("They are separate", group=""))
            return [Note("ids_repeat", message, warning=True, answers=answers)]
    return []
