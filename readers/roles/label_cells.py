"""What a table's cells say of each label: yes, no, or nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from cutline.metrics.core.arrays import Bools
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.labels import class_key, polarity
from cutline.metrics.errors import InputError, quote
from cutline.metrics.multilabel.truth import MOST_LABELS
from cutline.readers import limits
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.numbers import MISSING_WORDS
from cutline.readers.tags import LISTS, SURE, separator_of, tags_in

from .coding import renamed

YES, NO, BLANK, UNCERTAIN = 1, 0, -1, -2
Marks = NDArray[np.int8]
_UNCERTAIN = {"uncertain", "unsure", "unclear", "maybe", "u", "equivocal", "indeterminate"}
_NO_TAG = {"", "nan", "none", "nil", "-", "no finding", "no findings", "no label", "no labels"}
_NOT_A_TAG = _NO_TAG | _UNCERTAIN | MISSING_WORDS
_MOST_SPELLINGS, _NEARLY_ALL = 20, 0.95


def refuse_too_many(labels: int) -> None:
    limits.refuse_past(MOST_LABELS, labels, "labels", "Keep those that matter most.", "labels")


def is_yes_or_no(column: Column) -> bool:
    """Return whether a sample of a column could say who has a label."""
    if not 0 < column.variety <= _MOST_SPELLINGS:
        return False
    keys = {*map(class_key, column.sampled_values)} - _UNCERTAIN
    return bool(keys) and all(polarity(key) is not None for key in keys)


def has_yes_or_no(column: Column) -> bool:
    is_few = column.variety <= _MOST_SPELLINGS
    return is_few and any(polarity(class_key(each)) is not None for each in column.sampled_values)


def says_yes(column: Column) -> Bools:
    spelled = [polarity(class_key(text)) is True for text in column.spellings]
    return np.array([*spelled, False])[column.codes]


def is_one_hot(columns: Sequence[Column]) -> bool:
    """Return whether no case has two of the labels and few have none, which makes them classes."""
    labels = np.asarray(sum(says_yes(column).astype(int) for column in columns))
    return bool(labels.max() == 1 and labels.mean() > _NEARLY_ALL)


def read_marks(columns: Sequence[Column], roles: Roles, option: str) -> Iterator[Marks]:
    """Yield each column of yes and no. Beside a 0 or a blank in any of them, -1 is "uncertain"."""
    keys = [
        [*map(class_key, renamed(column.spellings, roles.map, set()))]
        if column.variety <= _MOST_SPELLINGS
        else [*map(class_key, column.sampled_values)]
        for column in columns
    ]
    has_no = any(polarity(key) is not True and key != "-1" for own in keys for key in own)
    unsure = _UNCERTAIN | {*map(class_key, roles.missing)} - {""} | ({"-1"} if has_no else set())
    for column, own in zip(columns, keys, strict=True):
        marks = []
        for key in own:
            if (sign := polarity(key)) is None and key not in unsure and key not in MISSING_WORDS:
                raise InputError(
                    f"{quote(column.name)} holds {quote(key)}, which is neither yes nor no. "
                    "Correct it, say what it means with --map, or leave that label out.",
                    option=option,
                )
            marks.append(UNCERTAIN if key in unsure else BLANK if sign is None else int(sign))
        yield np.array([*marks, BLANK], np.int8)[column.codes]


@dataclass(frozen=True, eq=False)
class TagSets:
    """A column with a set of tags in each cell."""

    column: Column
    roles: Roles
    usual: str = ""

    @cached_property
    def separator(self) -> str:
        values = [each for each in self.column.spellings if each]
        if sum(each[0] in "[{" for each in values) > len(values) / 2:
            return LISTS
        # A short file may have no tag that also stands alone.
        used = (mark for mark in SURE if any(mark in each for each in values))
        return separator_of(values) or (
            self.usual if self.usual in (*SURE,) else next(used, self.usual)
        )

    @cached_property
    def _sets(self) -> list[list[str]]:
        sets = [tags_in(each, self.separator) for each in self.column.spellings]
        tags = list({tag for each in sets for tag in each})
        meant = dict(zip(tags, renamed(tags, self.roles.map, set()), strict=True))
        return [[meant[tag] for tag in each] for each in sets]

    @cached_property
    def tags(self) -> dict[str, str]:
        """Each tag's first spelling, by its key."""
        spelled = dict.fromkeys(tag for each in self._sets for tag in each)
        found = {class_key(tag): tag for tag in reversed(spelled)}
        for key in _NOT_A_TAG | {*map(class_key, self.roles.missing)}:
            found.pop(key, None)
        refuse_too_many(len(found))
        return found

    def marks(self, labels: Sequence[str]) -> Iterator[Marks]:
        """Yield each label's marks. A blank is a case with no tag, unless such a case has []."""
        place, cells = {class_key(label): at for at, label in enumerate(labels)}, self.column
        row_of = {
            tag: place.get(class_key(tag)) for tag in {t for each in self._sets for t in each}
        }
        table = np.zeros((len(labels), len(self._sets) + 1), np.int8)
        unknown = {*map(class_key, self.roles.missing)}
        unknown |= MISSING_WORDS - (set() if self.separator == LISTS else _NO_TAG)
        for at, (text, own) in enumerate(
            zip([*cells.spellings, ""], [*self._sets, []], strict=True)
        ):
            table[[row for tag in own if (row := row_of[tag]) is not None], at] = YES
            if (key := text.casefold()) not in place and key in unknown | _UNCERTAIN:
                table[:, at] = UNCERTAIN if key in _UNCERTAIN else BLANK
        codes = cells.codes
        return (row[codes] for row in table)
