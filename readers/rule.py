"""How a row's cells give a model's score, as the reader settled it with the truth in hand."""

from dataclasses import dataclass
from typing import Literal

# Joins the names of the columns whose sum is one merged class's probability.
PLUS = " + "
Scale = Literal["percent", "softmax"]
Kind = Literal[
    "score", "one_minus", "negative", "difference", "confidence", "answer", "share", "highest"
]


@dataclass(frozen=True)
class Rule:
    """The score is, by `kind`:

    "score", "one_minus", "negative": the one column, 1 minus it, or its negative;
    "difference": the first column minus the second;
    "confidence": the column where the `answer` is the positive class, and else 1 minus it;
    "answer": 1 where the `answer` is the positive class, or with many classes its confidence;
    "share": the positive class's among the columns, which are one for each of the `classes`;
    "highest": with many classes, the same for the `answer`, or else for the highest.

    `scale` is "percent" or "softmax" where the columns are not probabilities as they stand.
    Where models are stacked, the rule is for the rows that have the values in `where`.
    """

    kind: Kind
    columns: tuple[str, ...] = ()
    answer: str | None = None
    scale: Scale | None = None
    classes: tuple[str, ...] = ()
    where: tuple[tuple[str, str], ...] = ()
