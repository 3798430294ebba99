"""The columns that could confirm a threshold: a split, folds, or dates."""

from dataclasses import dataclass

from cutline.metrics.core.levels import DATE
from cutline.metrics.errors import Answer, quote
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.vocabulary import says, words

from .cases import Cases

MOST_FOLDS = 50
_MOST_LOOKED_AT, _MOST_PARTS = 200, 5
_WHEN = frozenset(
    {"date", "time", "timestamp", "day", "week", "month", "quarter", "year", "period"}
)


@dataclass(frozen=True)
class SplitColumns:
    """The columns of splits, folds and dates. A split's likeliest tuning value is first."""

    splits: dict[str, list[str]]
    folds: list[str]
    dates: list[str]

    @classmethod
    def of(cls, data: Cases) -> "SplitColumns":
        columns = [data.table.columns[name] for name in data.other_columns]
        if len(columns) > _MOST_LOOKED_AT:
            columns = [c for c in columns if says(c.name, known.OCCASION | known.SPLIT)]
        columns = [column for column in columns[:_MOST_LOOKED_AT] if column.variety > 1]
        return cls(
            {c.name: sorted(c.sampled_values, key=_tuning_order) for c in columns if _is_split(c)},
            [c.name for c in columns if _is_folds(c)],
            [c.name for c in columns if _is_dates(c)],
        )

    @property
    def answers(self) -> list[Answer]:
        """The ways to use the first split. Of three parts, training is best left out."""
        for name, (first, *others) in self.splits.items():
            tests = [value for value in others if says(value, known.HELD_OUT)]
            only = ((name, tests[0]),) if tests and len(others) > 1 else ()
            judged = quote(tests[0] if only else others[0], 20) if only or not others[1:] else ""
            text = f"Tune on {quote(first, 20)}, evaluate on {judged or 'the rest'}"
            return [Answer(text, tune_on=(name, first), **({"only": only} if only else {}))]
        return []


def _tuning_order(value: str) -> tuple[bool, bool, bool]:
    return (
        not says(value, known.TUNING),
        not says(value, known.TRAINING),
        says(value, known.HELD_OUT),
    )


def _is_split(column: Column) -> bool:
    if column.variety > _MOST_PARTS or column.is_numeric:
        return False
    part_names = known.TUNING | known.TRAINING | known.HELD_OUT
    parts = sum(says(value, part_names) for value in column.sampled_values)
    return parts + says(column.name, known.SPLIT) >= 2


def _is_folds(column: Column) -> bool:
    is_named = bool({"fold", "kfold", "resample"} & {*words(column.name)})
    return is_named and column.variety <= MOST_FOLDS


def _is_dates(column: Column) -> bool:
    if not column.is_numeric:
        is_named = says(column.name, _WHEN) and any(map(str.isdigit, column.sampled_values[0]))
        return is_named or column.mostly_matches(DATE)
    return says(column.name, frozenset({"date", "timestamp"})) and column.sampled_numbers[0] > 2e4
