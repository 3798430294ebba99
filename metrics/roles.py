"""What each column is for, as far as the user has said."""

from collections.abc import Collection
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Roles:
    """What each column is for. Whatever is None is inferred, but for count and weight.

    `scores_for` names the class that high scores point to, when it is not the positive
    one and the columns' names do not say so. A `cutoff` makes two classes of a measured truth.
    `reserved` columns are never taken for scores. `only` keeps one segment: a column and a value.
    """

    label: str | None = None
    scores: tuple[str, ...] | None = None
    predictions: tuple[str, ...] | None = None
    positive: str | None = None
    scores_for: str | None = None
    count: str | None = None
    weight: str | None = None
    cutoff: float | None = None
    reserved: tuple[str, ...] = ()
    only: tuple[str, str] | None = None

    def columns(self) -> list[str]:
        named = (
            self.label,
            self.count,
            self.weight,
            *(self.scores or ()),
            *(self.predictions or ()),
        )
        return [name for name in named if name is not None]

    def without_columns(self, names: Collection[str | None]) -> "Roles":
        """These roles, with some columns set free for another."""

        def one(name: str | None) -> str | None:
            return None if name in names else name

        def many(listed: tuple[str, ...] | None) -> tuple[str, ...] | None:
            return listed and (tuple(name for name in listed if name not in names) or None)

        return replace(
            self,
            label=one(self.label),
            scores=many(self.scores),
            predictions=many(self.predictions),
            count=one(self.count),
            weight=one(self.weight),
        )
