"""Several columns' codes as one."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Ints


def combined(codes: Sequence[Ints]) -> Ints:
    """One number for each combination, in the order of their first rows."""
    both = np.zeros(len(codes[0]), np.intp)
    for each in codes:
        both = pd.factorize(both * (int(each.max()) + 2) + each + 1)[0]
    return both
