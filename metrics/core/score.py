"""How a row's cells give a model's score. Reading, `apply` and the rule's code all follow this."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import scipy

from .arrays import Floats, Ints, complement, hundredths
from .gain import ExpectedGain

# Joins the names of the columns whose sum is one merged class's probability.
PLUS = " + "
# The threshold that flags no case, in either direction. No score may be this large.
NOBODY = 1e308
Scale = Literal["percent", "softmax"]
Kind = Literal[
    "score", "one_minus", "negative", "difference", "confidence", "answer", "share", "highest"
]
Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Score:
    """The formula for a model's score. By `kind`, the score is:

    "score", "one_minus", "negative": the one column, 1 minus it, or its negative;
    "difference": the first column minus the second;
    "confidence": the column where the `answer` is the positive class, and else 1 minus it;
    "answer": 1 where the `answer` is the positive class, or with many classes its confidence;
    "share": the positive class's among the columns, which are one for each of the `classes`;
    "highest": with many classes, the same for the `answer`, or else for the highest.

    `scale` is "percent" or "softmax" where the columns are not probabilities as they stand.
    There is no `positive` for many classes together. The `renamings` apply to the answers in
    turn, `missing` numbers are no scores, and `sums` are those of the columns that add up others.
    """

    kind: Kind = "score"
    columns: tuple[str, ...] = ()
    answer: str | None = None
    scale: Scale | None = None
    classes: tuple[str, ...] = ()
    positive: str | None = None
    low_is_positive: bool = False
    renamings: tuple[Pairs, ...] = ()
    missing: tuple[float, ...] = ()
    sums: tuple[str, ...] = ()
    # With this, the rule cuts the expected gain that follows from the score.
    gain: ExpectedGain | None = None

    @property
    def has_numbers(self) -> bool:
        """Whether the model gives more than its predicted classes."""
        return self.kind != "answer" or bool(self.columns)

    @property
    def place(self) -> int:
        """The index of the positive class, or -1."""
        return -1 if self.positive is None else self.classes.index(self.positive)

    def parts_of(self, column: str) -> list[str]:
        return column.split(PLUS) if column in self.sums else [column]

    @property
    def parts(self) -> list[str]:
        """The file's columns of numbers that it reads."""
        return [part for column in self.columns for part in self.parts_of(column)]

    @property
    def amounts(self) -> list[str]:
        """The file's columns of costs that it reads."""
        return self.gain.columns if self.gain else []

    def of(self, columns: Sequence[Floats], answers: Ints | None = None) -> Floats:
        """Return each row's score, or NaN. `answers` index the classes, and are -1 for none."""
        columns = self._scaled(columns)
        with np.errstate(invalid="ignore", over="ignore"):
            match self.kind:
                case "one_minus":
                    scores = complement(columns[0])
                case "negative":
                    scores = 0 - columns[0]
                case "difference":
                    scores = columns[0] - columns[1]
                case "confidence":
                    scores = np.where(answers == self.place, columns[0], complement(columns[0]))
                case "share":
                    scores = columns[self.place]
                case "highest":
                    own = np.argmax(columns, axis=0) if answers is None else answers
                    scores = np.asarray(columns)[own, np.arange(len(own))]
                    scores[~np.isfinite(columns).all(axis=0)] = np.nan
                case "answer" if answers is not None and not self.columns:
                    scores = np.ones(len(answers)) * (
                        self.positive is None or answers == self.place
                    )
                case _:
                    scores = columns[0]
        return scores if answers is None else np.where(answers < 0, np.nan, scores)

    def _scaled(self, columns: Sequence[Floats]) -> Sequence[Floats]:
        if self.scale == "softmax":
            return list(
                scipy.special.softmax(np.where(np.isfinite(columns), columns, np.nan), axis=0)
            )
        if self.scale == "percent" and self.kind in ("highest", "score"):
            return [np.where(np.isfinite(each), each / 100, np.nan).clip(max=1) for each in columns]
        return [*map(hundredths, columns)] if self.scale == "percent" else columns


def added(columns: Sequence[Floats]) -> Floats:
    """Return the probability of merged classes, free of the rounding in their sum."""
    return np.asarray(np.sum(columns, axis=0).round(12)) if columns[1:] else columns[0]
