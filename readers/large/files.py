"""Files and folders past the in-memory limits, reduced to a table of counts."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

import narwhals.stable.v2 as nw
import numpy as np
import pyarrow as pa

from cutline.metrics.core.inputs import COUNT_COLUMN
from cutline.metrics.errors import InputError, Note, quote
from cutline.metrics.warehouse.grouping import group_rows
from cutline.metrics.warehouse.groups import Groups
from cutline.metrics.warehouse.rows import select_rows
from cutline.readers import Predictions, Roles, Table
from cutline.readers.roles.predictions import prepare_all_rows
from cutline.readers.roles.repeats import is_named_as_ids
from cutline.readers.roles.training import may_mark_training

from . import columns
from .engine import opened
from .sample import as_table, infer_roles, refuse_repeated_ids, sample_of


def count_file(
    path: str | PathLike[str],
    roles: Roles,
    extra_columns: Sequence[str] = (),
    only: Sequence[tuple[str, str]] = (),
    encoding: str | None = None,
) -> tuple[Table, Roles]:
    """Return the file's counts, under its own column names, and the roles for `prepare`.

    `extra_columns` are kept by grouping on them too, so they should have few values.
    """
    if roles.model_columns:
        raise InputError(
            "Past the in-memory limits, stacked models cannot be paired. "
            "Judge one at a time, with a filter.",
            option="only",
        )
    if roles.group:
        raise InputError(
            "Past the in-memory limits, rows are counted and their groups are lost. "
            "Give a sample of the groups, with all the rows of each.",
            option="group",
        )
    extra_columns = [*extra_columns, *(name for name, _ in only)]
    roles = replace(roles, reserved=tuple(dict.fromkeys([*roles.reserved, *extra_columns])))
    with opened(Path(path), encoding) as (engine, source, on_layout):
        drawn = sample_of(source)
        sample, cells = as_table(drawn), engine.from_arrow(drawn)
        roles, notes = infer_roles(sample, roles, only)
        spare = [c for name, c in sample.columns.items() if name not in roles.columns()]
        ids = [c for c in spare if roles.group is None and is_named_as_ids(c) and not roles.count]
        refuse_repeated_ids(source, {c.name: columns.as_written(cells, c) for c in ids[:2]})
        # The reader leaves training rows out of the counts, as it does out of any table.
        extra_columns += [column.name for column in spare if may_mark_training(column)]
        label, score = roles.label or "", next(iter(roles.scores or ()), None)
        numeric = [name for name in (score, roles.count, roles.weight) if name]
        extras = [sample.find(name, "segment").name for name in extra_columns]
        kept = dict.fromkeys([*(roles.predictions or ()), *extras])
        others = [name for name in kept if name not in (label, *numeric)]
        read = {name: columns.as_written(cells, sample.columns[name]) for name in (label, *others)}
        read |= {name: columns.as_numbers(cells, sample.columns[name]) for name in numeric}
        alias = dict(zip(read, columns.distinct_names(read), strict=True))
        selected = ", ".join(f"{read[name]} AS {columns.identifier(alias[name])}" for name in read)
        frame = nw.from_native(source.select(selected)).lazy()
        scores, count, weight = (alias.get(n or "") for n in (score, roles.count, roles.weight))
        keys = [alias[name] for name in others]
        groups = group_rows(select_rows(frame, alias[label], scores, keys, count, weight))

    counts = dict(zip((label, *others), groups.keys.columns, strict=True))
    if score:
        counts[score] = groups.low
    if roles.weight:
        counts[roles.weight] = groups.amounts / groups.cases
        message = f"Averaged the weights in {quote(roles.weight)} that are within a factor of two."
        notes.append(Note("weights_averaged", message))
    roles = replace(roles, count=roles.count or COUNT_COLUMN)
    if roles.count in counts:
        raise InputError(f"{quote(roles.count)} is kept for counts. Rename that column.")
    table = as_table(pa.table(counts | {roles.count: groups.cases}))
    notes = [*groups.notes(_auc_error(groups, table, roles)), *on_layout, *notes]
    # The engine returns its groups in any order, and resampling would follow that order.
    cells = table.cells.sort_by([(name, "ascending") for name in table.names])
    return replace(table, cells=cells, notes=tuple(notes)), roles


def _auc_error(groups: Groups, table: Table, roles: Roles) -> float | None:
    """Return the bound for the classes as the reader has them, without the labels that it drops."""
    if groups.exact:
        return 0.0
    predictions = prepare_all_rows(table, roles)
    if not isinstance(predictions, Predictions):
        return None
    positive, negative = np.zeros((2, len(table)), bool)
    positive[predictions.positions] = predictions.truth
    negative[predictions.positions] = ~predictions.truth
    return groups.auc_error(positive, negative)
