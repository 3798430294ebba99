"""A course with a name, for the table of options."""

from dataclasses import dataclass

from .course import Course


@dataclass(frozen=True, eq=False)
class Option:
    """It is a `model` at a `threshold`, or a `column` of the file. `mark` is its letter."""

    name: str
    mark: str
    course: Course
    model: str | None = None
    threshold: float | None = None
    review_from: float | None = None
    column: str | None = None

    @property
    def rule(self) -> tuple[str | None, float | None, float | None]:
        return self.model, self.threshold, self.review_from
