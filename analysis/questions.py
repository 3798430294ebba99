"""The one verdict on a reading: it is settled, or else it is asked about whole.

Each stage of reading raises its question with the answers, likeliest first. Here those answers
are followed until numbers come, so that one click or one command accepts them all.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from cutline.metrics.errors import Answer, InputError

from .option_text import differences
from .results import Results
from .saved import SavedAnalysis
from .spec import READING, Spec

_MOST_TRIED, _MOST_READINGS = 4, 16
Read = Callable[[Spec], Results]


@dataclass(frozen=True)
class Point:
    """One thing that the file leaves open, as it was asked of `spec`.

    Until it `is_answered`, its first answer is only filled in.
    """

    spec: Spec
    cause: str
    option: str | None
    answers: tuple[Answer, ...]
    is_answered: bool = False

    @property
    def options(self) -> set[str]:
        """The options that any of its answers sets."""
        return {name for answer in self.answers for name, _ in answer.options}


class QuestionError(InputError):
    """The open `points` of a reading. `likeliest` answers them all, and gives numbers."""

    def __init__(self, points: tuple[Point, ...], likeliest: Spec, context: str) -> None:
        first = points[0]
        super().__init__(first.cause, option=first.option, context=context, answers=first.answers)
        self.points, self.likeliest = points, likeliest

    @property
    def acceptance(self) -> Answer:
        names = differences(self.likeliest, self.points[0].spec)
        return Answer("Accept", **{name: getattr(self.likeliest, name) for name in names})


def settle(spec: Spec, read: Read, saved: SavedAnalysis | None = None) -> Results:
    """Return the results, or raise QuestionError, or the InputError that no answer gets past.

    A saved analysis answers for the file that it was saved from, by the cases that it saw there.
    """
    try:
        return read(spec)
    except InputError as error:
        first = None
        for points, results in _whole_readings(spec, error, read, iter(range(_MOST_READINGS))):
            likeliest = points[-1].spec.answered(points[-1].answers[0])
            first = first or QuestionError(points, likeliest, error.context)
            if saved is None or not set(differences(likeliest, spec)) <= set(READING):
                break
            is_turned = likeliest.low_is_positive and not saved.spec.low_is_positive
            if results.loaded.fingerprint == saved.data.fingerprint and not is_turned:
                return results
        if first is None:
            raise
        raise first from None


def _whole_readings(
    spec: Spec, error: InputError, read: Read, budget: Iterator[int]
) -> Iterator[tuple[tuple[Point, ...], Results]]:
    """Yield each reading that the answers lead to, with the points that were open on the way."""
    for answer in islice(error.answers, _MOST_TRIED):
        if (further := spec.answered(answer)) == spec or next(budget, None) is None:
            continue
        others = (each for each in error.answers if each is not answer)
        point = Point(spec, error.cause, error.option, (answer, *others))
        try:
            yield (point,), read(further)
        except InputError as another:
            for points, results in _whole_readings(further, another, read, budget):
                yield (point, *points), results
