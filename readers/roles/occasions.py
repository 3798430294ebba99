"""The columns that could confirm a threshold: a split, folds, or dates."""

from dataclasses import dataclass

from cutline.metrics.core.levels import DATE
from cutline.metrics.errors import Answer, quote

from .. import vocabulary as known
from ..column import Column
from ..vocabulary import says, words
from .cases import Cases

MOST_FOLDS = 50
_MOST_LOOKED_AT, _MOST_PARTS = 200, 5
_WHEN = frozenset(
    {"date", "time", "timestamp", "day", "week", "month", "quarter", "year", "period"}
)


@dataclass(frozen=True)
class Occasions:
    """`splits` gives the values of each such column, the likeliest to tune on first."""

    splits: dict[str, list[str]]
    folds: list[str]
    dates: list[str]

    @classmethod
    def of(cls, data: Cases) -> "Occasions":
        columns = [data.table.columns[name] for name in data.other_columns]
        if len(columns) > _MOST_LOOKED_AT:
            columns = [c for c in columns if says(c.name, known.OCCASION | known.SPLIT)]
        columns = [column for column in columns[:_MOST_LOOKED_AT] if column.variety > 1]
        return cls(
            {c.name: sorted(c.sampled_values, key=_turn) for c in columns if _is_split(c)},
            [c.name for c in columns if _is_folds(c)],
            [c.name for c in columns if _is_dates(c)],
        )

    @property
    def answers(self) -> list[Answer]:
        """Ways to use the first split. Of three parts, the training rows are best left out."""
        for name, (first, *others) in self.splits.items():
            tests = [value for value in others if says(value, known.HELD_OUT)]
            only = ((name, tests[0]),) if tests and len(others) > 1 else ()
            judged = quote(tests[0] if only else others[0], 20) if only or not others[1:] else ""
            text = f"Tune on {quote(first, 20)}, judge {judged or 'the rest'}"
            return [Answer(text, tune_on=(name, first), **({"only": only} if only else {}))]
        return []


def _turn(value: str) -> tuple[bool, bool, bool]:
    return (
        not says(value, known.TUNING),
        not says(value, known.TRAINING),
        says(value, known.HELD_OUT),
    )


def _is_split(column: Column) -> bool:
    if column.variety > _MOST_PARTS or column.is_numeric:
        return False
    parts = sum(
        says(v, known.TUNING | known.TRAINING | known.HELD_OUT) for v in column.sampled_values
    )
    return parts + says(column.name, known.SPLIT) >= 2


def _is_folds(column: Column) -> bool:
    is_named = bool({"fold", "kfold", "resample"} & {*words(column.name)})
    return is_named and column.variety <= MOST_FOLDS


def _is_dates(column: Column) -> bool:
    if not column.is_numeric:
        is_named = says(column.name, _WHEN) and any(map(str.isdigit, column.sampled_values[0]))
        return is_named or column.mostly_matches(DATE)
    return says(column.name, frozenset({"date", "timestamp"})) and column.sampled_numbers[0] > 2e4
