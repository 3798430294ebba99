"""Telling a table of counts from one of cases."""

from collections.abc import Sequence

import numpy as np

from cutline.metrics.errors import Answer, Note, quote

from .. import vocabulary as known
from ..column import Column
from ..vocabulary import says, words
from .combining import combined


def count_of_pairs(judged: Sequence[Column], free: Sequence[Column]) -> Column | None:
    """The counts of a confusion matrix in long form. `judged` are the truth and the predictions."""
    others = [column for column in free if not column.is_row_number]
    named = [column for column in others if says(column.name, known.COUNT)]
    counts = [c for c in (named or (others if len(others) == 1 else [])) if _is_whole(c)]
    if len(counts) != 1 or any(column.is_identifier for column in others):
        return None
    groups = [
        column for column in others if not column.is_numeric or says(column.name, known.OCCASION)
    ]
    is_tally = all(c.holds_classes for c in groups) and _each_once([*judged, *groups])
    return counts[0] if is_tally and (len(others) == 1 or _is_plain(counts[0])) else None


def suspected_count(judged: Sequence[Column], free: Sequence[Column]) -> list[Note]:
    """For what a GROUP BY writes: no id, no row twice, and a column called just "count"."""
    others = [column for column in free if not column.is_row_number]
    is_grid = len(judged) == 2 and judged[0].variety * judged[1].variety == len(judged[0].cells) > 3
    if is_grid and len(others) == 1 and others[0].is_fractional and _each_once(judged):
        message = (
            f"Each row is judged as one case, but {quote(others[0].name)} looks like the shares "
            "in a confusion matrix. Give the number of cases in each cell instead."
        )
        return [Note("counts_suspected", message, warning=True)]
    counts = [column for column in others if _is_plain(column) and _is_whole(column)]
    rest = [column for column in others if column not in counts]
    if len(counts) != 1 or not all(c.holds_classes and not c.is_identifier for c in rest):
        return []
    if not _each_once([*judged, *rest]):
        return []
    name = counts[0].name
    message = f"Each row is judged as one case, but {quote(name)} looks like a count of cases."
    answers = Answer("Use it as counts", count=name), Answer("Each row is one case", count="")
    return [Note("counts_suspected", message, warning=True, answers=answers)]


def _is_plain(column: Column) -> bool:
    name = set(words(column.name))
    return bool(name & known.COUNT) and name <= known.COUNT | {"of", "cases", "rows", "star"}


def _is_whole(column: Column) -> bool:
    values = column.sampled_numbers[~np.isnan(column.sampled_numbers)]
    is_whole = np.all((values >= 0) & (np.floor(values) == values))
    return column.is_numeric and bool(is_whole and values.max() > 1)


def _each_once(columns: Sequence[Column]) -> bool:
    return bool(combined([column.codes for column in columns]).max() + 1 == len(columns[0].cells))
