"""Two files of scores, one for each class, as biometrics keeps genuine and impostor scores."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np
import pyarrow as pa

from cutline.metrics.errors import Answer, InputError, Note, quote_all

from .formats.header import usable_names
from .roles.cutoff import is_measurement
from .roles.evidence import is_output
from .table import TEXT, Table
from .vocabulary import LABEL, OUTCOME, TRUTH, says

_POSITIVE = frozenset(
    {"genuine", "genuines", "gen", "target", "client", "mated", "pos", "positive"}
)
_NEGATIVE = frozenset(
    {"impostor", "impostors", "imposter", "imp", "non", "nontarget", "nonmated", "neg", "negative"}
)


def are_class_files(first: Table, second: Table, names: tuple[str, str]) -> bool:
    """Return whether both hold the same score columns and no truth. Ask if in doubt."""
    free = [[c for c in each.columns.values() if not c.is_identifier] for each in (first, second)]
    if first.names != second.names or any(says(n, TRUTH | LABEL | OUTCOME) for n in first.names):
        return False
    if not all(any(is_measurement(c) or c.is_fractional for c in side) for side in free):
        return False
    if any(says(name, _NEGATIVE) for name in names) or (
        len(first) != len(second) and len(free[0]) == 1
    ):
        return True
    if len(first) != len(second) and not any(map(is_output, free[0])):
        return False
    raise InputError(
        "Both files hold scores, and neither holds classes. Is each the scores of one class?",
        option="file_per_class",
        answers=[
            Answer("Each file is one class", file_per_class=True),
            Answer("No, the second is a numeric outcome, in the same row order", by_order=True),
        ],
    )


def stack_classes(first: Table, second: Table, names: tuple[str, str]) -> Table:
    """Return one table, whose true classes are the files' names."""
    if first.names != second.names:
        raise InputError(
            f"One file has the columns {quote_all(first.names, 5)}, and the other "
            f"{quote_all(second.names, 5)}. Give both the same.",
            option="file_per_class",
        )
    classes = usable_names([PurePath(name).stem for name in names])
    truth = pa.array(classes, TEXT).take(np.repeat([0, 1], [len(first), len(second)]))
    same = first.cells.schema == second.cells.schema
    schema = first.cells.schema if same else pa.schema((name, TEXT) for name in first.names)
    cells = pa.concat_tables(each.cells.cast(schema) for each in (first, second))
    label = usable_names([*first.names, "actual"])[-1]
    is_second = says(names[0], _NEGATIVE) or (
        says(names[1], _POSITIVE) and not says(names[1], _NEGATIVE)
    )
    note = Note("class_files", f"Read each file as the scores of one class: {quote_all(classes)}.")
    after = int(first.row_numbers[-1])
    return replace(
        first,
        cells=cells.append_column(label, truth),
        row_numbers=np.r_[first.row_numbers, after + second.row_numbers],
        overlong=(*first.overlong, *(after + row for row in second.overlong)),
        notes=(*dict.fromkeys((*first.notes, *second.notes)), note),
        truth_columns=(label,),
        full_texts={**first.full_texts, **second.full_texts},
        positive=classes[1 if is_second else 0],
    )
