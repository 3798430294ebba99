"""The four outcomes of a yes-or-no decision."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

import numpy as np
import pandas as pd

from .core.arrays import Floats
from .core.display import Displayed

Cell: TypeAlias = Literal["tp", "fp", "fn", "tn"]
Amount = TypeVar("Amount", float, Floats)


@dataclass(frozen=True)
class Outcome:
    """What one cell of the matrix is called, and which cases fall in it."""

    plain: str
    name: str
    positive: bool
    flagged: bool


OUTCOMES: dict[Cell, Outcome] = {
    "tp": Outcome("Caught", "true positives", positive=True, flagged=True),
    "fn": Outcome("Missed", "false negatives", positive=True, flagged=False),
    "fp": Outcome("False alarms", "false positives", positive=False, flagged=True),
    "tn": Outcome("Left alone", "true negatives", positive=False, flagged=False),
}


@dataclass(frozen=True)
class Confusion(Displayed, Generic[Amount]):
    """The counts at one threshold, or arrays of them at many.

    Counts at one threshold are integers unless the cases carry sampling weights.
    """

    tp: Amount
    fp: Amount
    fn: Amount
    tn: Amount

    def __getitem__(self, cell: Cell) -> Amount:
        return {"tp": self.tp, "fp": self.fp, "fn": self.fn, "tn": self.tn}[cell]

    @property
    def positives(self) -> Amount:
        """The cases that are really positive."""
        return self.tp + self.fn

    @property
    def negatives(self) -> Amount:
        """The cases that are really negative."""
        return self.fp + self.tn

    @property
    def flagged(self) -> Amount:
        """The cases that the model calls positive."""
        return self.tp + self.fp

    @property
    def passed(self) -> Amount:
        """The cases that the model calls negative."""
        return self.fn + self.tn

    @property
    def total(self) -> Amount:
        """All the cases."""
        return self.positives + self.negatives

    def class_of(self, cell: Cell) -> Amount:
        """Return all the cases of a cell's true class."""
        return self.positives if OUTCOMES[cell].positive else self.negatives

    def to_frame(self) -> pd.DataFrame:
        """Return the matrix with the truth in its rows, or for arrays a row for each threshold."""
        if np.ndim(self.tp):
            return pd.DataFrame(vars(self))
        cells = [[self.tp, self.fn], [self.fp, self.tn]]
        truths = ["actually positive", "actually negative"]
        return pd.DataFrame(cells, truths, ["flagged", "not flagged"])

    def as_arrays(self) -> "Confusion[Floats]":
        """Return the counts as float arrays, whose products cannot overflow as integers would."""
        cells = (self.tp, self.fp, self.fn, self.tn)
        return Confusion(*(np.asarray(cell, np.float64) for cell in cells))
