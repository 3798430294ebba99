"""NumPy's .npy and .npz files. Nothing is ever unpickled."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from tokenize import TokenError
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from cutline.metrics.errors import InputError, quote
from cutline.readers import limits
from cutline.readers.original import Original
from cutline.readers.table import Table

from .parquet import from_arrow


def is_numpy(data: bytes) -> bool:
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return holds_arrays(archive)
    return data.startswith(b"\x93NUMPY")


def holds_arrays(archive: zipfile.ZipFile) -> bool:
    return {name[-4:] for name in archive.namelist()} == {".npy"}


def read_numpy(data: bytes) -> Table:
    try:
        loaded = np.load(io.BytesIO(data), allow_pickle=False)
        arrays = {"": loaded} if isinstance(loaded, np.ndarray) else dict(loaded)
        longest = max(len(array) for array in arrays.values() if array.ndim)
        # A much shorter array, such as the classes' names, is not a column.
        kept = {name: a for name, a in arrays.items() if a.ndim and 2 * len(a) > longest}
        limits.check_shape(longest, sum(array[:1].size for array in kept.values()))
        columns = dict(each for name, array in kept.items() for each in _columns(name, array))
        return replace(from_arrow(cells := pa.table(columns)), original=Original.of(cells))
    except InputError:
        raise
    except (
        *(ValueError, TypeError, AttributeError, EOFError, MemoryError, SyntaxError, TokenError),
        *(zipfile.BadZipFile, zlib.error, pa.ArrowException),
    ) as error:
        is_pickled = "pickle" in str(error)
        cause = "it holds Python objects, which could run code" if is_pickled else quote(error, 120)
        raise InputError(
            f"This NumPy file cannot be read: {cause}. Save arrays of equal length, of numbers or "
            "of text (with .astype(str))."
        ) from error


def _columns(name: str, array: NDArray[Any]) -> Iterator[tuple[str, NDArray[Any]]]:
    if array.dtype.names:
        for field in array.dtype.names:
            yield from _columns(field, array[field])
        return
    if array.ndim > 2 or array.dtype.kind not in "biufSU":
        raise ValueError(f"an array of {array.dtype} has the shape {array.shape}")
    array = array.reshape(len(array), -1).astype(array.dtype.newbyteorder("="), copy=False)
    array = array.astype(str) if array.dtype == np.float16 else array
    is_whole = array.dtype.kind != "f" or not np.any(array[np.isfinite(array)] % 1)
    if is_whole and array.dtype.kind in "biuf" and array.shape[1] > 1 and _is_one_hot(array):
        array = array.argmax(axis=1, keepdims=True)
    is_unnamed = not name or name.startswith("arr_")
    if array.shape[1] == 1:
        yield f"{'label' if is_whole else 'score'}{name[3:]}" if is_unnamed else name, array[:, 0]
        return
    # Columns that are no vector, such as labels beside scores, are told apart later.
    is_vector = not is_whole and not any(np.all(np.floor(c) == c) and c.any() for c in array.T)
    for index, column in enumerate(array.T):
        stem = "score" if is_unnamed else name
        yield f"{stem}[{index}]" if is_vector or not is_unnamed else f"column {index + 1}", column


def _is_one_hot(array: NDArray[Any]) -> bool:
    return bool(np.isin(array, (0, 1)).all() and (array.sum(axis=1) == 1).all())
