"""How a file was read, in one line: every guess that the numbers depend on."""

from collections.abc import Iterator, Sequence

from cutline.metrics.errors import quote
from cutline.readers import AnyPredictions, Predictions
from cutline.readers.roles.score_columns import Matched

_LONGEST = 24


def how_read(data: AnyPredictions) -> str:
    return f"How the file was read: {'; '.join(_parts(data))}."


def _some(names: Sequence[str], most: int = 3) -> str:
    listed = ", ".join(quote(name, _LONGEST) for name in names[:most])
    return listed + (", …" if len(names) > most else "")


def _parts(data: AnyPredictions) -> Iterator[str]:
    roles, table = data.roles, data.table
    if table.matrix_rows:
        yield f"the {table.matrix_rows} classes in the matrix's rows"
    else:
        yield f"true labels in {_some([roles.label] if roles.label else roles.labels or ())}"
        if roles.labels and isinstance(data, Predictions) and roles.scores:
            yield f"scores in {_some([each.formula.columns[0] for each in data.outputs], 2)}"
        elif roles.scores:
            yield f"scores in {_some(roles.scores, 2)}"
        else:
            yield f"predictions in {_some(roles.predictions or (), 2)}"
    if not isinstance(data, Predictions):
        yield f"{len(data.real_classes):,} {'labels' if roles.labels else 'classes'}"
    elif roles.low_is_positive:
        yield f"low scores for {quote(data.positive, _LONGEST)}, the positive class"
    else:
        is_converted = any(output.converted for output in data.outputs)
        converted = ", with the scores converted to that class" if is_converted else ""
        yield f"{quote(data.positive, _LONGEST)} as positive{converted}"
    if data.class_order and data.matched is not Matched.BY_NAME:
        yield f"score columns in the order {_some(data.class_order, 4)}"
    if roles.model_columns:
        yield f"one model per {_some(roles.model_columns)}"
    for what, name in (("counts", roles.count), ("weights", roles.weight), ("groups", roles.group)):
        if name and not table.matrix_rows:
            yield f"{what} in {quote(name, _LONGEST)}"
    if any(note.code == "training_rows_left_out" for note in data.notes):
        yield "no training rows"
    if roles.map or roles.map_prediction:
        yield "class names mapped as you chose"
    if marks := [value for value in roles.missing if value]:
        yield f"{_some(marks)} as missing"
    if len(table.sheets) > 1:
        yield f"the sheet {quote(table.sheet, _LONGEST)}"
    if table.join:
        yield f"two files matched {table.join.how}"
