import numpy as np
import pytest

from cutline.metrics.core import threads
from cutline.metrics.ranking.sorting import sorted_by_class, sorted_rows

NORMAL = np.random.default_rng(0).normal(size=5000)


@pytest.mark.parametrize(
    "values",
    [
        NORMAL,
        NORMAL.round(),
        1e15 + NORMAL,
        -1 + 1e-14 * NORMAL,
        1e-320 * NORMAL,
        0 * NORMAL,
        np.append(NORMAL, np.nextafter(NORMAL[:20], 0)),
        np.append(NORMAL, [0.0, 5e-324, -0.0, -1e-323, 0.0, 1e-323, -5e-324]),
        NORMAL[::-3],
        NORMAL[:1],
        NORMAL[:0],
    ],
)
@pytest.mark.parametrize(("cores", "share"), [(1, 0.1), (2, 0.9), (3, 1), (4, 0.5)])
def test_every_row_comes_once_in_the_order_of_the_values(monkeypatch, values, cores, share):
    monkeypatch.setattr(threads, "_WORTH_THREADS", 0)
    monkeypatch.setattr(threads.os, "cpu_count", lambda: cores)
    truth = np.random.default_rng(1).random(len(values)) < share
    for side, own in zip((truth, ~truth), sorted_by_class(values, truth), strict=True):
        rows, rising = sorted_rows(values, side)
        np.testing.assert_array_equal(np.sort(rows), np.flatnonzero(side))
        for found in (own, rising, values[rows]):
            np.testing.assert_array_equal(found, np.sort(values[side]))


def test_scores_on_both_sides_of_zero_are_sorted_however_small():
    rng = np.random.default_rng(0)
    for _ in range(300):
        tiny = rng.choice([0.0, -0.0, 5e-324, -5e-324, 1e-323], 6)
        scores = rng.permutation(np.append(tiny, rng.normal(size=1000)))
        rows, rising = sorted_rows(scores, np.ones(len(scores), bool))
        assert rising.tolist() == scores[rows].tolist() == sorted(scores)
