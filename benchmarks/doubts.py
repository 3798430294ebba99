"""How often the reader doubts a guess that is right, and how often one that is wrong."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit, softmax

from benchmarks.common import report
from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.errors import InputError
from cutline.readers import Table, join_truth, prepare, read_table

FILES = 200
SIZES = (50, 500)
DOUBTS = {"ids_repeat", "models_stacked"}
Rng = np.random.Generator


def table_of(**columns: object) -> Table:
    return read_table(pd.DataFrame(columns).to_csv(index=False).encode())


def cases(rng: Rng, rows: int) -> tuple[Bools, Floats]:
    """Three in ten are positive, and the ROC AUC is 0.80."""
    truth = rng.random(rows) < 0.3
    return truth, expit(rng.normal(1.2 * truth - 1)).round(4)


def class_order(rng: Rng, rows: int, *, is_right: bool, skill: float = 1.5) -> Table:
    truth = rng.integers(4, size=rows)
    scores = softmax(rng.normal(skill * np.eye(4)[truth]), axis=1).round(4)
    scores = scores if is_right else scores[:, [1, 0, 2, 3]]
    return table_of(y=np.array(list("abcd"))[truth], proba=list(map(str, scores.tolist())))


def unnamed_truth(rng: Rng, rows: int, *, is_right: bool) -> Table:
    truth, scores = cases(rng, rows)
    column = truth if is_right else rng.permutation(truth)
    return table_of(left=column * 1, spend=rng.gamma(2, 60, rows).round(2), score=scores)


def row_order(rng: Rng, rows: int, *, is_right: bool) -> Table:
    truth, scores = cases(rng, rows)
    labels = truth if is_right else rng.permutation(truth)
    return join_truth(table_of(score=scores), table_of(actual=labels * 1))


def one_row_a_case(rng: Rng, rows: int, *, is_right: bool) -> Table:
    (truth, scores), half = cases(rng, rows), rows // 2
    ids = rng.permutation(10 * rows)[:rows]
    if not is_right:
        ids, truth = np.tile(ids[:half], 2), np.tile(truth[:half], 2)
    return table_of(id=ids, batch=np.repeat(["a", "b"], half), actual=truth * 1, score=scores)


def direction(rng: Rng, rows: int, *, is_right: bool) -> Table:
    """The hardest model that points the right way is one that knows nothing."""
    truth, scores = cases(rng, rows)
    return table_of(actual=truth * 1, score=rng.permutation(scores) if is_right else 1 - scores)


def coding(rng: Rng, rows: int, *, is_right: bool, skill: float = 0.6) -> Table:
    truth = rng.integers(4, size=rows)
    predicted = np.where(rng.random(rows) < skill, truth, rng.integers(4, size=rows))
    return table_of(actual=truth, predicted=predicted if is_right else (predicted + 1) % 4)


def no_padding(rng: Rng, rows: int, *, is_right: bool) -> Table:
    (truth, scores), own = cases(rng, rows), np.arange(rows if is_right else rows + 4) % rows
    return table_of(actual=truth[own] * 1, score=scores[own])


def share_doubted(make: Callable[[Rng], Table]) -> float:
    def is_doubted(seed: int) -> bool:
        try:
            notes = prepare(make(np.random.default_rng(seed))).notes
        except InputError:
            return True
        return any(note.code in DOUBTS for note in notes)

    return float(np.mean([is_doubted(seed) for seed in range(FILES)]))


def main() -> None:
    guesses: dict[str, Callable[..., Table]] = {
        "The order of four classes": class_order,
        "The same, from a model that knows nothing": partial(class_order, skill=0),
        "A truth that nothing names": unnamed_truth,
        "Two files in the same order": row_order,
        "One row is one case": one_row_a_case,
        "High scores mean positive": direction,
        "Predictions are coded as the truth": coding,
        "That too, from a model that knows nothing": partial(coding, skill=0),
        "Rows without ids have no padding": no_padding,
    }
    for name, make in guesses.items():
        for rows in SIZES:
            right, wrong = (
                share_doubted(partial(make, rows=rows, is_right=each)) for each in (True, False)
            )
            report(f"{name}, {rows} rows", f"doubted: {right:.1%} if right, {wrong:.1%} if wrong")


if __name__ == "__main__":
    main()
