"""Allowing for many tests at once."""

from collections.abc import Sequence


def holm(ps: Sequence[float | None]) -> list[float | None]:
    """Holm's adjusted p-values. A test that could not be made stays None, and does not count.

    >>> holm([0.01, None, 0.04, 0.03])
    [0.03, None, 0.06, 0.06]
    """
    rising = sorted((p, index) for index, p in enumerate(ps) if p is not None)
    adjusted, floor = list(ps), 0.0
    for rank, (p, index) in enumerate(rising):
        adjusted[index] = floor = min(1.0, max(floor, p * (len(rising) - rank)))
    return adjusted
