"""What each column is for, as far as the user has said."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, replace
from typing import Self

from cutline.metrics.core.options import (
    Group,
    option,
    read_list,
    read_number,
    read_switch,
    write_list,
)


@dataclass(frozen=True)
class ColumnRoles:
    """Whatever is None is inferred, but for the weight and the group. "" says that there is none.

    A field here is at once a role for `prepare` and an option of an analysis. A new one comes
    last, among the keywords, since Roles takes these and its own by position.
    """

    label: str | None = option(Group.ROLES, "COL", "the true classes")
    scores: tuple[str, ...] | None = option(
        Group.ROLES, "COL", "scores; repeat for each model", flag="score", repeats=True
    )
    predictions: tuple[str, ...] | None = option(
        Group.ROLES, "COL", "predicted classes", flag="prediction", repeats=True
    )
    positive: str | None = option(Group.ROLES, "CLASS", "the class of interest")
    scores_for: str | None = option(Group.ROLES, "CLASS", "the class that high scores point to")
    count: str | None = option(
        Group.ROLES, "COL", "each row stands for that many identical cases", keeps_empty=True
    )
    weight: str | None = option(Group.ROLES, "COL", "sampling weights")
    cutoff: float | None = option(
        Group.ROLES, "X", "make two classes of a measured truth", read=read_number
    )
    _: KW_ONLY
    classes: tuple[str, ...] | None = option(
        Group.ROLES,
        "A,B,C",
        "the classes, in the order of the score columns",
        read=read_list,
        write=write_list,
    )
    model_columns: tuple[str, ...] | None = option(
        Group.ROLES, "COL", "names the model of each row", flag="model_column", repeats=True
    )
    low_is_positive: bool = option(
        Group.ROLES, None, "flag the cases with score <= T", False, read=read_switch
    )
    group: str | None = option(
        Group.ROLES, "COL", "rows that share a value are not independent", keeps_empty=True
    )

    def _by_column_role(self) -> dict[str, tuple[str, ...]]:
        named = {
            name: getattr(self, name)
            for name, each in ColumnRoles.__dataclass_fields__.items()
            if each.metadata["option"].metavar == "COL"
        }
        return {role: (c,) if c and isinstance(c, str) else c or () for role, c in named.items()}

    def columns(self) -> list[str]:
        """The names of the columns that have a role."""
        return [name for names in self._by_column_role().values() for name in names]

    def without_columns(self, names: Collection[str | None]) -> Self:
        """These roles, with some columns set free for another."""
        freed = self
        for role, columns in self._by_column_role().items():
            if (kept := tuple(name for name in columns if name not in names)) != columns:
                freed = replace(freed, **{role: kept or None})  # type: ignore[arg-type]
        return freed


@dataclass(frozen=True)
class Roles(ColumnRoles):
    """What each column is for. Whatever is None is inferred, but for the weight.

    `scores_for` names the class that high scores point to, when it is not the positive
    one and the columns' names do not say so. A `cutoff` makes two classes of a measured truth.
    `reserved` columns are never taken for scores. `only` keeps one segment: a column and a value.
    """

    reserved: tuple[str, ...] = ()
    only: tuple[str, str] | None = None
