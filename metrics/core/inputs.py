"""Checks on the labels, scores, counts and weights that are handed to the library."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from cutline.metrics.errors import InputError, counted

from .arrays import Bools, Floats, Ints
from .labels import Classes, class_keys, tidy

COUNT_COLUMN = "cutline_count"
MOST_CLASSES = 1_000
# Far beyond any real score or weight, and small enough that no sum or product overflows.
LARGEST_SCORE = 1e305
LARGEST_AMOUNT = 1e15


def as_classes(
    values: ArrayLike, name: str, length: int | None = None, *, keep_twins: bool = False
) -> Classes:
    labels = _one_column(values, name, length)
    if len(labels) == 0:
        raise InputError(f"{name} is empty. Give at least one label and one score.")
    if labels.dtype.kind in "biu" and int(labels.max()) - int(low := labels.min()) == 1:
        return _two_classes(labels > low, [low, labels.dtype.type(low + 1)])
    # pandas hashes only the machine's own byte order.
    native = labels if labels.dtype.isnative else labels.astype(labels.dtype.newbyteorder("="))
    try:
        codes, spellings = pd.factorize(native)
    except TypeError as error:
        raise InputError(f"{name} must hold one value for each case, not lists.") from error
    keys = class_keys([*map(tidy, spellings)]) if keep_twins else None
    classes = Classes.from_spellings(codes, spellings, keys)
    _refuse_any(classes.codes < 0, name, "missing label")
    return classes


def _two_classes(is_second: Bools, spellings: list[object]) -> Classes:
    """Return the classes of labels such as 0 and 1 or False and True, without hashing them."""
    seconds = int(np.count_nonzero(is_second))
    named = Classes.from_spellings(np.arange(2), spellings)
    return replace(named, codes=is_second.view(np.int8), sizes=(len(is_second) - seconds, seconds))


def as_groups(values: ArrayLike | None, length: int) -> Ints | None:
    if values is None:
        return None
    try:
        codes = pd.factorize(_one_column(values, "groups", length))[0]
    except TypeError as error:
        raise InputError("groups must hold one value for each case, not lists.") from error
    _refuse_any(codes < 0, "groups", "missing value")
    return np.asarray(codes, np.intp)


def as_amounts(
    counts: ArrayLike | None, weights: ArrayLike | None, length: int
) -> tuple[Bools | slice, Floats | None, Floats | None]:
    """Return the rows whose count and weight are above zero, and those rows' counts and weights."""
    repeats = None if counts is None else as_numbers(counts, "counts", length)
    sampling = None if weights is None else as_numbers(weights, "weights", length)
    given = [amounts for amounts in (repeats, sampling) if amounts is not None]
    for amounts, what in ((repeats, "count"), (sampling, "weight")):
        if amounts is not None and (fault := amount_fault(amounts, what)):
            raise InputError(f"{what}s has {fault[1]} at position {fault[0]}. {fault[2]}")
    if all(amounts.min() > 0 for amounts in given):
        return slice(None), repeats, sampling
    kept = np.logical_and.reduce([amounts > 0 for amounts in given])
    if not kept.any():
        raise InputError("Every row has a count or weight of zero. At least one must be above it.")
    repeats, sampling = (None if each is None else each[kept] for each in (repeats, sampling))
    return kept, repeats, sampling


def amount_fault(amounts: Floats, what: str) -> tuple[int, str, str] | None:
    """Return the position, fault and remedy of the first invalid count or weight."""
    checks = [
        (amounts < 0, f"a negative {what}", "Use 0 to leave a row out."),
        (amounts > LARGEST_AMOUNT, f"a {what} above {LARGEST_AMOUNT:g}", "Scale them down."),
    ]
    if what == "count":
        fractional = np.floor(amounts) < amounts
        checks.append(
            (fractional, "a count that is not whole", "Use fractions as weights instead.")
        )
    for faulty, fault, remedy in checks:
        if faulty.any():
            return int(faulty.argmax()), fault, remedy
    return None


def _one_column(values: ArrayLike, name: str, length: int | None) -> NDArray[Any]:
    # NumPy would turn a NaN in a list of words into the word "nan".
    try:
        array = np.asarray(values, dtype=object if isinstance(values, list | tuple) else None)
    except ValueError as error:
        raise InputError(f"{name} must hold one value for each case, not lists.") from error
    if array.ndim == 0:
        raise InputError(
            f"{name} must be a list, an array or a Series, not {type(values).__name__}."
        )
    if isinstance(values, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(values), np.nan, array.astype(object))
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.ndim != 1:
        raise InputError(
            f"{name} must hold one value for each case, but its shape is {array.shape}. "
            "From predict_proba, take the positive class's column, such as [:, 1]."
        )
    if length not in (None, len(array)):
        raise InputError(
            f"y_true has {length:,} values but {name} has {len(array):,}. Give one for each case."
        )
    return array


def as_numbers(values: ArrayLike, name: str, length: int) -> Floats:
    array = _one_column(values, name, length)
    # NumPy would drop an imaginary part, and read a missing date as a very low number.
    if array.dtype.kind in "cmM":
        raise InputError(f"{name} must hold real numbers, not {array.dtype}. Convert it first.")
    if array.dtype == object:
        array = np.where(pd.isna(array), np.nan, array)
    try:
        numbers = array.astype(float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must hold numbers only: {str(error).rstrip('.')}.") from error
    # A missing value fails this test too.
    if not -LARGEST_SCORE <= numbers.min() <= numbers.max() <= LARGEST_SCORE:
        _refuse_any(~np.isfinite(numbers), name, "missing or infinite value")
        raise InputError(f"{name} has values beyond ±{LARGEST_SCORE:g}. Scale them down.")
    return numbers


def _refuse_any(faulty: NDArray[np.bool_], name: str, fault: str) -> None:
    if faulty.any():
        raise InputError(
            f"{name} has {counted(int(faulty.sum()), fault)}, the first at position "
            f"{faulty.argmax()}. Drop those rows first."
        )
