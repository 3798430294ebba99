"""Expressions that put scores into bins. Each cuts the number line into intervals."""

from typing import Any

import narwhals.stable.v2 as nw
import numpy as np

# Nearer to zero the bins stop shrinking, or vanishing probabilities would need millions.
SMALLEST_EXPONENT = -9
_LARGEST_SINGLE = float(np.finfo(np.float32).max)


def by_digits(
    rows: nw.LazyFrame[Any], digits: int, *, single_precision: bool
) -> tuple[nw.LazyFrame[Any], list[str]]:
    """Return the rows with keys for bins that end at each number of `digits` significant digits.

    Such a number is a bin of its own, so as a threshold it splits no bin, from either side.
    """
    score, shift, power, nearest = map(nw.col, ("score", "shift", "power", "nearest"))
    exponent = score.abs().clip(lower_bound=10.0**SMALLEST_EXPONENT).log(10).floor()
    rows = rows.with_columns(shift=(digits - 1 - exponent).cast(nw.Float64))
    # Only whole powers of ten are exact, and only then is an edge the number that a user types.
    rows = rows.with_columns(power=(10.0 ** shift.abs()).round(0))
    up, down = (nw.when(side).then(power).otherwise(1.0) for side in (shift > 0, shift < 0))
    rows = rows.with_columns(nearest=(score * up / down + 0.5).floor().cast(nw.Float64))
    edge = nearest * down / up
    if single_precision:
        edge = edge.clip(-_LARGEST_SINGLE, _LARGEST_SINGLE).cast(nw.Float32).cast(nw.Float64)
    rows = rows.with_columns(edge=edge)
    above, below = score > nw.col("edge"), score < nw.col("edge")
    place = 2 * nearest.cast(nw.Int32) + above.cast(nw.Int32) - below.cast(nw.Int32)
    return rows.with_columns(shift.cast(nw.Int32), place=place), ["shift", "place"]


def by_distance(anchor: float, digits: int) -> nw.Expr:
    """Return a key for bins that shrink towards `anchor`, for scores that crowd there."""
    gap = nw.col("score") - anchor
    # Adding 800 keeps every logarithm positive, so that the sign can tell the two sides apart.
    logarithm = gap.abs().clip(lower_bound=1e-307).log() + 800
    step: nw.Expr = (logarithm * (10 ** (digits - 1) / 2)).floor().cast(nw.Int32)
    return step * ((gap > 0).cast(nw.Int32) * 2 - 1)
