"""The decision rule. What is shown, pinned, confirmed, saved and applied is one of these."""

from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import NDArray

from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.core.inputs import LARGEST_SCORE
from cutline.metrics.core.score import NOBODY, Pairs, Score
from cutline.metrics.model import Model

PASS, REVIEW, FLAG, UNDECIDED = 0, 1, 2, -1
DECISIONS = ("pass", "review", "flag")


@dataclass(frozen=True)
class DecisionRule:
    """A rule that flags scores from `threshold` on, and has those from `review_from` reviewed.

    A threshold of NOBODY flags no case, whatever its score. `rows` are the filters that a row
    must pass to be decided on.
    """

    threshold: float
    review_from: float | None = None
    score: Score = field(default_factory=Score)
    rows: Pairs = ()
    model: str = ""

    def __post_init__(self) -> None:
        # A band that can hold no score is none, so that equal rules compare equal.
        lower = self.review_from
        if lower is not None and (lower == NOBODY or self.reaches(np.array(lower), self.threshold)):
            object.__setattr__(self, "review_from", None)

    @classmethod
    def of(cls, model: Model, threshold: float, review_from: float | None = None) -> "DecisionRule":
        """Return the rule for a model whose scores are given as they are."""
        score = Score(low_is_positive=model.ranking.low_is_positive)
        return cls(threshold, review_from, score, model=model.name)

    @property
    def cuts(self) -> tuple[float, float | None]:
        return self.threshold, self.review_from

    def at(self, threshold: float, review_from: float | None = None) -> "DecisionRule":
        """Return the same rule with other cuts."""
        return replace(self, threshold=threshold, review_from=review_from)

    def reaches(self, scores: Floats, cut: float | None) -> Bools:
        """Return which scores lie at a cut, or on its positive side."""
        if cut is None or cut == NOBODY:
            return np.zeros(scores.shape, bool)
        return scores <= cut if self.score.low_is_positive else scores >= cut

    def decide(self, scores: Floats) -> NDArray[np.int8]:
        """Return each row's index into DECISIONS, or UNDECIDED where it has no score."""
        codes = np.full(len(scores), PASS, np.int8)
        codes[self.reaches(scores, self.review_from)] = REVIEW
        codes[self.reaches(scores, self.threshold)] = FLAG
        codes[~(np.abs(scores) <= LARGEST_SCORE)] = UNDECIDED
        return codes
