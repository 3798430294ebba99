"""Sorting and searching on several cores. Each takes one band of the scores, so none merges."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cutline.metrics.core.arrays import Bools, Floats, Ints, evenly_spaced, fast_argsort
from cutline.metrics.core.threads import parallel_map, threads_for


def sorted_values(scores: Floats, sides: Sequence[Bools]) -> list[Floats]:
    """Return each side's scores in rising order."""

    def fill(rows: Ints, into: Floats) -> None:
        scores.take(rows, out=into, mode="clip")
        into.sort()

    return _by_bands(scores, sides, fill, float)


def sorted_rows(scores: Floats, sides: Sequence[Bools]) -> list[Ints]:
    """Return each side's rows in the rising order of their scores."""

    def fill(rows: Ints, into: Ints) -> None:
        rows.take(fast_argsort(scores.take(rows)), out=into, mode="clip")

    return _by_bands(scores, sides, fill, np.intp)


def _by_bands(
    scores: Floats, sides: Sequence[Bools], fill: Callable[[Ints, Any], None], kind: type
) -> list[NDArray[Any]]:
    results: list[NDArray[Any]] = [np.empty(np.count_nonzero(side), kind) for side in sides]
    parts, edges = threads_for(len(scores)), []
    if parts > 1:
        some = np.sort(scores[evenly_spaced(len(scores), 1000)])
        edges = [some[len(some) * part // parts] for part in range(1, parts)]
    below = [np.False_, *(scores < edge for edge in edges), np.True_]

    def sort(band: tuple[Any, Any]) -> None:
        for side, result in zip(sides, results, strict=True):
            before = side & band[0]
            rows, start = np.flatnonzero((side & band[1]) ^ before), np.count_nonzero(before)
            fill(rows, result[start : start + len(rows)])

    parallel_map(sort, pairwise(below), len(scores))
    return results


def places_in(rising: Floats, scores: Floats) -> Ints:
    """Run `np.searchsorted` on several cores."""
    pieces = np.array_split(scores, threads_for(4 * len(scores)))
    return np.concatenate(parallel_map(partial(np.searchsorted, rising), pieces, 4 * len(scores)))
