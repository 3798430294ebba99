import numpy as np
import pytest

from cutline.metrics.core.arrays import fast_argsort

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
        NORMAL[::-3],
        NORMAL[:1],
        NORMAL[:0],
    ],
)
def test_every_index_comes_once_in_the_order_of_the_values(values):
    order = fast_argsort(values)
    np.testing.assert_array_equal(np.sort(order), np.arange(len(values)))
    np.testing.assert_array_equal(values[order], np.sort(values))
