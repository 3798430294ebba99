"""What each column is for, as far as the user has said."""

from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from .options import Group, option, read_list, read_mapping, read_number, read_switch, write_list

_RENAMES: dict[str, Any] = {"default": (), "read": read_mapping, "repeats": True}


@dataclass(frozen=True, kw_only=True)
class ColumnRoles:
    """The roles that the user gave. None means to infer it, and "" that there is none.

    A field here is at once a role for `prepare` and an option of an analysis.
    """

    label: str | None = option(Group.ROLES, "COL", "the true labels")
    labels: tuple[str, ...] | None = option(
        Group.ROLES,
        "A,B,C",
        "several labels a case: a column for each, or one of tags",
        read=read_list,
        write=write_list,
    )
    scores: tuple[str, ...] | None = option(
        Group.ROLES, "COL", "scores; repeat for each model", flag="score", repeats=True
    )
    predictions: tuple[str, ...] | None = option(
        Group.ROLES, "COL", "predicted classes", flag="prediction", repeats=True
    )
    positive: str | None = option(
        Group.ROLES, "CLASS", "the positive class, or one of several labels"
    )
    scores_for: str | None = option(Group.ROLES, "CLASS", "the class that high scores point to")
    count: str | None = option(
        Group.ROLES, "COL", "each row stands for that many identical cases", keeps_empty=True
    )
    weight: str | None = option(Group.ROLES, "COL", "sampling weights", keeps_empty=True)
    cutoff: float | None = option(
        Group.ROLES, "X", "split a numeric outcome into two classes at this value", read=read_number
    )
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
    low_is_positive: bool | None = option(
        Group.ROLES, None, "flag the cases with score <= T", read=read_switch
    )
    group: str | None = option(
        Group.ROLES, "COL", "rows that share a value are not independent", keeps_empty=True
    )
    all_rows: bool = option(
        Group.ROWS,
        None,
        "also evaluate the rows that are marked as training",
        False,
        read=read_switch,
    )
    duplicates: str | None = option(
        Group.ROWS,
        "WHICH",
        "which of a case's repeated rows to keep: first, last or all",
        read=str.lower,
    )
    map: tuple[tuple[str, str], ...] = option(
        Group.ROWS, "OLD=NEW", "rename or merge classes; OLD may end in *", **_RENAMES
    )
    map_prediction: tuple[tuple[str, str], ...] = option(
        Group.ROWS, "OLD=NEW", "the same, in predictions alone", **_RENAMES
    )
    missing: tuple[str, ...] = option(
        Group.ROWS,
        "VALUE",
        "a label or score that means missing",
        (),
        repeats=True,
        keeps_empty=True,
    )
    no_answer: str | None = option(
        Group.ROWS, "HOW", "a prediction that is in no class: wrong or skip", read=str.lower
    )

    def _by_column_role(self) -> dict[str, tuple[str, ...]]:
        named = {name: getattr(self, name) for name in _OF_COLUMNS}
        return {role: (c,) if c and isinstance(c, str) else c or () for role, c in named.items()}

    def named_columns(self) -> list[tuple[str, str]]:
        """Return the option and the name of each column that has a role."""
        roles = self._by_column_role().items()
        return [(_OF_COLUMNS[role], name) for role, names in roles for name in names]

    def columns(self) -> list[str]:
        return [name for _, name in self.named_columns()]

    def without_columns(self, names: Collection[str | None]) -> Self:
        """Return these roles with some columns set free for another."""
        freed = self
        for role, columns in self._by_column_role().items():
            if (kept := tuple(name for name in columns if name not in names)) != columns:
                freed = replace(freed, **{role: kept or None})  # type: ignore[arg-type]
        return freed


_OF_COLUMNS = {
    each.name: each.metadata["option"].flag or each.name
    for each in fields(ColumnRoles)
    if each.metadata["option"].metavar == "COL" or each.name == "labels"
}


@dataclass(frozen=True, kw_only=True)
class Roles(ColumnRoles):
    """The roles, and the `reserved` columns (such as costs) never taken for a model's."""

    reserved: tuple[str, ...] = ()
