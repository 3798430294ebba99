"""Which classes a model mixes up."""

import numpy as np
import pandas as pd
import scipy

from cutline.metrics.core.arrays import divide
from cutline.metrics.core.labels import as_people_sort

ORDERS = ("name", "size", "confusion")


def ordered(matrix: pd.DataFrame, by: str) -> pd.DataFrame:
    """Return the matrix by "name", by "size", or by "confusion": mixed-up classes side by side."""
    cells = matrix.to_numpy(float)
    order = np.array(sorted(range(len(cells)), key=lambda at: as_people_sort(matrix.index[at])))
    if by == "size":
        order = np.argsort(-cells.sum(axis=1), kind="stable")
    if by == "confusion" and len(cells) > 2:
        shares = divide(cells, cells.sum(axis=1, keepdims=True), otherwise=0)
        apart = scipy.spatial.distance.squareform(
            1 - np.sqrt((shares + shares.T) / 2), checks=False
        )
        # The optimal order of the leaves takes cubic time.
        order = scipy.cluster.hierarchy.leaves_list(
            scipy.cluster.hierarchy.linkage(apart, "average", optimal_ordering=len(cells) <= 200)
        )
    return matrix.iloc[order, order]


def commonest(matrix: pd.DataFrame, most: int = 5) -> list[tuple[str, str]]:
    """Return the true and the predicted class of the fullest cells off the diagonal."""
    cells = matrix.to_numpy(float) * (1 - np.eye(len(matrix)))
    fullest = np.argsort(-cells, axis=None, kind="stable")[: min(most, np.count_nonzero(cells))]
    rows, columns = np.unravel_index(fullest, cells.shape)
    return list(zip(matrix.index[rows], matrix.columns[columns], strict=True))
