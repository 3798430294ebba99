"""Sorting and searching on several cores."""

from functools import partial

import numpy as np

from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.threads import parallel_map, threads_for


def sorted_by_class(scores: Floats, truth: Bools) -> tuple[Floats, Floats]:
    """Return the positives' scores and the negatives', each in rising order."""
    is_rare = 2 * np.count_nonzero(truth) <= len(truth)
    rows = np.flatnonzero(truth if is_rare else ~truth)
    # Picking out the many is slower than overwriting the few with some of them.
    both, many = scores.copy(), len(scores) - len(rows)
    few = both.take(rows)
    both[rows[rows < many]] = both[many:][truth[many:] != is_rare]
    both[many:] = few
    sides = both[many:], both[:many]
    _sort(*sides)
    return sides if is_rare else (sides[1], sides[0])


def sorted_rows(scores: Floats, among: Bools) -> tuple[Ints, Floats]:
    """Return some rows in the rising order of their finite scores, and those scores.

    >>> sorted_rows(np.array([1 + 2e-16, -3, 0, 1]), np.arange(4) != 2)[0].tolist()
    [1, 3, 0]
    """
    # Sorting values is what NumPy does fastest, so each carries its row in its last bits.
    row_bits, own = (1 << len(scores).bit_length()) - 1, np.flatnonzero(among)
    rows = np.asarray(scores, float).take(own).view(np.int64)
    rows &= ~row_bits
    rows |= own
    _sort(rows.view(float))
    rows &= row_bits
    rising = taken(scores, rows)
    # Scores that differ only in those bits may be out of turn. A stable sort mends that quickly.
    swapped = np.flatnonzero(rising[1:] < rising[:-1])
    if len(swapped):
        places = _near(swapped, rising, row_bits)
        order = places[np.argsort(rising[places], kind="stable")]
        rows[places], rising[places] = rows[order], rising[order]
    return rows, rising


def _near(places: Ints, values: Floats, last_bits: int) -> Ints:
    """Return the places of all values that differ only in their last bits from one of these."""
    if 100 * len(places) > len(values):
        return np.arange(len(values))
    size = np.abs(values[places]).view(np.int64)
    near, far = (size & ~last_bits).view(float), (size | last_bits).view(float)
    # The values around zero reach to both its sides, since 0 and -0 are equal.
    ends = np.array([np.where(near == 0, -far, near), far]) * np.copysign(1, values[places])
    starts, first = np.unique(values.searchsorted(ends.min(axis=0)), return_index=True)
    stops = values.searchsorted(ends.max(axis=0)[first], "right")
    return np.unique(np.concatenate([*map(np.arange, starts, stops)]))


def _sort(*arrays: Floats) -> None:
    """Sort in place. Halving the longest around its median gives each core an even share."""
    pieces, rows = sorted(arrays, key=len), sum(map(len, arrays))
    while len(pieces[-1]) > max(rows / threads_for(rows), 1):
        longest = pieces.pop()
        longest.partition(middle := len(longest) // 2)
        pieces = sorted([*pieces, longest[:middle], longest[middle:]], key=len)
    parallel_map(np.ndarray.sort, pieces[::-1], rows)


def taken(values: Floats, rows: Ints) -> Floats:
    """Run `np.take` on several cores."""
    found, parts = np.empty(len(rows)), threads_for(len(rows))
    pairs = zip(np.array_split(rows, parts), np.array_split(found, parts), strict=True)
    parallel_map(lambda pair: values.take(pair[0], out=pair[1], mode="clip"), pairs, len(rows))
    return found


def places_in(rising: Floats, scores: Floats) -> Ints:
    """Run `np.searchsorted` on several cores."""
    pieces = np.array_split(scores, threads_for(4 * len(scores)))
    return np.concatenate(parallel_map(partial(np.searchsorted, rising), pieces, 4 * len(scores)))
