"""Many classes in plain words."""

import numpy as np
import pandas as pd

from cutline.metrics.errors import quote
from cutline.metrics.formatting import format_count, format_percent
from cutline.metrics.multiclass.confusions import commonest
from cutline.metrics.multiclass.model import ClassModel


def mistakes(matrix: pd.DataFrame, most: int = 5) -> list[str]:
    """Return a sentence for each of the commonest confusions."""
    return [in_words(matrix, *cell) for cell in commonest(matrix, most)]


def in_words(matrix: pd.DataFrame, actual: str, predicted: str) -> str:
    row = matrix.to_numpy(float)[matrix.index.get_loc(actual)]
    cases, total = float(row[matrix.columns.get_loc(predicted)]), float(row.sum())
    return (
        f"{quote(actual, 30)} is predicted as {quote(predicted, 30)} in {format_count(cases)} of "
        f"its {format_count(total)} cases ({format_percent(cases / total)})."
    )


def headline(model: ClassModel) -> str:
    cells = model.matrix.to_numpy(float)
    right, total = float(np.trace(cells)), float(cells.sum())
    return (
        f"The model gets {format_count(right)} of {format_count(total)} cases right "
        f"({format_percent(right / total)}) across {len(cells):,} classes; always predicting the "
        f"most common class would get {format_percent(cells.sum(axis=1).max() / total)}."
    )
