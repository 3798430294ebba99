"""Frames, series and arrays as Arrow columns."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import narwhals.stable.v2 as nw
import numpy as np
import pandas as pd
import pyarrow as pa

from cutline.metrics.errors import InputError
from cutline.readers import limits

Columns = list[tuple[str, pa.ChunkedArray]]


def is_frame(given: object) -> bool:
    return isinstance(given, pd.DataFrame) or isinstance(_wrapped(given), nw.DataFrame)


def columns_of(frame: Any, *, with_index: bool = True) -> Columns:
    """Return a frame's columns. A pandas index counts as one if it has a name."""
    if isinstance(frame, Mapping):
        return [(str(name), column_of(values, str(name))) for name, values in frame.items()]
    if not isinstance(frame, pd.DataFrame):
        table = _wrapped(frame).to_arrow()
        limits.check_shape(*table.shape)
        return list(zip(table.column_names, table.columns, strict=True))
    limits.check_shape(*frame.shape)
    named = [at for at, name in enumerate(frame.index.names) if name is not None and with_index]
    levels = [(frame.index.names[at], frame.index.get_level_values(at)) for at in named]
    levels = [(name, values) for name, values in levels if name not in frame.columns]
    return [(_as_name(name), _from_pandas(values)) for name, values in [*levels, *frame.items()]]


def column_of(values: Any, what: str) -> pa.ChunkedArray:
    """Return one column. `what` names the argument, for a message."""
    if isinstance(values, pa.Array | pa.ChunkedArray):
        return pa.chunked_array([values]) if isinstance(values, pa.Array) else values
    if isinstance(values, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        return _from_pandas(values)
    if isinstance(series := _wrapped(values), nw.Series):
        return column_of(series.to_arrow(), what)
    columns = several_of(values, what)
    if len(columns) != 1:
        raise InputError(f"{what} has {len(columns):,} columns. Give one value for each case.")
    return columns[0]


def several_of(values: Any, what: str) -> list[pa.ChunkedArray]:
    """Return the columns of a frame or a matrix, or the one of anything else."""
    if is_frame(values):
        return [cells for _, cells in columns_of(values, with_index=False)]
    is_series = isinstance(values, pd.Series | pd.Index | pa.Array | pa.ChunkedArray)
    if is_series or isinstance(_wrapped(values), nw.Series):
        return [column_of(values, what)]
    array = np.empty(())
    with suppress(TypeError, ValueError, RuntimeError):
        array = np.asarray(values)
    if array.ndim not in (1, 2):
        raise InputError(
            f"{what} is of type {type(values).__name__}, and no table of values. "
            "Give a list, a NumPy array or a Series, with one row for each case. Turn lists of "
            "tags into a matrix with MultiLabelBinarizer."
        )
    sides = array[None] if array.ndim == 1 else array.T
    limits.check_shape(len(array), len(sides))
    return [_from_pandas(pd.Series(side).infer_objects()) for side in sides]


def name_of(values: object) -> str | None:
    name = getattr(values, "name", None)
    return name.strip() or None if isinstance(name, str) else None


def index_of(values: object) -> "pd.Index[Any] | None":
    return values.index if isinstance(values, pd.DataFrame | pd.Series) else None


def is_lazy(given: object) -> bool:
    return isinstance(_wrapped(given), nw.LazyFrame)


def _wrapped(given: object) -> Any:
    if isinstance(given, pd.DataFrame):
        # Narwhals refuses names that repeat, which the reader tells apart.
        return given
    return nw.from_native(given, pass_through=True, allow_series=True)


def _as_name(name: object) -> str:
    return " ".join(map(str, name)) if isinstance(name, tuple) else str(name)


def _from_pandas(values: Any) -> pa.ChunkedArray:
    series = pd.Series(values)
    if isinstance(series.dtype, pd.CategoricalDtype | pd.SparseDtype):
        series = series.astype(object)
    cells = None
    if not isinstance(series.dtype, pd.IntervalDtype | pd.PeriodDtype):
        with suppress(pa.ArrowException, OverflowError, TypeError):
            # A copy, so that a later change to the user's frame does not reach the view.
            cells = pa.array(series.copy(), from_pandas=True)
    if cells is None:
        # Such as numbers and words in one column.
        texts = series.astype(object).map(str).astype(object).where(series.notna(), None)
        cells = pa.array(texts, pa.large_string(), from_pandas=True)
    return cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])
