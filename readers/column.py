"""One column's profile: its kind, values and range, and its cells as numbers or as classes."""

import re
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Bools, Floats, Ints, hundredths
from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.inputs import MOST_CLASSES
from cutline.metrics.core.labels import (
    Classes,
    class_key,
    class_keys,
    is_number,
    is_yes_and_no,
    polarity,
    sole_twins,
    tidy,
    twins,
)
from cutline.metrics.errors import InputError, quote

from .chunks import map_chunks, take_rows
from .numbers import MISSING_MARKS, MISSING_WORDS, Numbers, parse_numbers
from .vocabulary import IDENTIFIER, ROLE, ROW_NUMBER, SCORE, says, words

_SAMPLE = 2000
_FIRST_ROWS = 200
_HEADED_AS_PERCENT = "percentages (50 is 0.5)"
_FEWEST_TO_TELL = 10
# Each class may be spelled several ways.
_MOST_SPELLINGS = 5 * MOST_CLASSES
# Weka numbers its classes ("2:yes"); text-classification pipelines call theirs LABEL_1, or
# __label__spam.
_WEKA_CLASS = re.compile(r"\d+:(.+)")
_PIPELINE_CLASS = re.compile(r"(?:label_(?=\d+$)|__label__)(.+)")


class Column:
    """A column's cells. Guesses use a sample; `numbers` and `classes` read every row."""

    def __init__(
        self, name: str, cells: pa.ChunkedArray, decimal: str | None, *, is_index: bool = False
    ) -> None:
        self.name = name
        self.cells = cells
        self._decimal = decimal
        self._is_index = is_index

    def text(self, position: int) -> str:
        value = self.cells[position].as_py()
        return "" if value is None else tidy(value)

    @cached_property
    def _sample(self) -> pa.ChunkedArray:
        if len(self.cells) <= _SAMPLE:
            return self.cells
        return take_rows(self.cells, _sampled_rows(len(self.cells)))

    @cached_property
    def sampled_numbers(self) -> Floats:
        """The same rows in every column of a table, NaN where a cell is not a number."""
        return self._read_numbers(self._sample).values

    @cached_property
    def _sampled_texts(self) -> list[str]:
        texts = (str(cell).strip() for cell in self._sample.to_pylist() if cell is not None)
        return [text for text in texts if text.casefold() not in MISSING_WORDS]

    @cached_property
    def _finite(self) -> Floats:
        return self.sampled_numbers[np.isfinite(self.sampled_numbers)]

    @cached_property
    def is_numeric(self) -> bool:
        numbers = int(np.sum(~np.isnan(self.sampled_numbers)))
        return 2 * numbers > len(self._sample) or 2 * numbers > len(self._sampled_texts)

    @cached_property
    def is_fractional(self) -> bool:
        """Whether it holds numbers, with more fractions than a few slips would explain."""
        fractions = int(np.count_nonzero(self._finite % 1))
        has_many = 20 * fractions > int(np.count_nonzero(self._finite))
        return self.is_numeric and has_many and not self._is_numbering

    @property
    def _is_numbering(self) -> bool:
        """Whether the numbers are names with a point in them, as sections 1.1 and 1.10 are."""
        if self._finite.min() < 1 or 4 * len(np.unique(self._finite)) > len(self._finite):
            return False
        is_named = says(self.name, ROLE) and not says(self.name, SCORE) and self.variety <= 20
        return is_named or (self.variety <= MOST_CLASSES and bool(twins(self.sampled_values)))

    @cached_property
    def is_probability(self) -> bool:
        return self.is_fractional and bool(np.all((self._finite >= 0) & (self._finite <= 1)))

    @cached_property
    def stays_above_half(self) -> bool:
        """Whether it holds probabilities of a half or more, as a confidence does."""
        enough = len(self._finite) >= _FEWEST_TO_TELL
        return enough and self.is_probability and 0.5 <= self._finite.min() < self._finite.max()

    @cached_property
    def is_identifier(self) -> bool:
        """Whether it is named as an id is, or counts the rows off."""
        name = words(self.name)
        if self._is_index:
            return True
        if name and IDENTIFIER & {name[0], name[-1]} and not self.is_fractional:
            # "label_id" numbers the classes, not the rows.
            return not says(self.name, ROLE) or self.is_varied
        counts_up = len(self._first_steps) > 3 and bool(np.all(self._first_steps == 1))
        return counts_up and (self.is_varied or not says(self.name, ROLE))

    @property
    def is_row_number(self) -> bool:
        """Whether this is an index that a tool added, rather than part of the data."""
        is_named = {*words(self.name)} <= ROW_NUMBER and self.is_identifier
        return (self._is_index or is_named) and self.is_numeric

    @cached_property
    def _first_steps(self) -> Floats:
        with np.errstate(invalid="ignore", over="ignore"):
            if not self.is_sampled:
                return np.diff(self.sampled_numbers[:_FIRST_ROWS])
            return np.diff(self._read_numbers(self.cells.slice(0, _FIRST_ROWS)).values)

    @property
    def counts_rows(self) -> bool:
        """Whether it mostly goes up by one, though it may start again."""
        return 2 * int(np.sum(self._first_steps == 1)) > len(self._first_steps)

    @cached_property
    def repetition(self) -> float:
        """The number of rows that share a typical value, found without listing them all."""
        some = pc.unique(self._sample.filter(pc.not_equal(self._sample.cast(pa.string()), "")))
        return float(pc.sum(pc.is_in(self.cells, some)).as_py() or 0) / max(len(some), 1)

    @property
    def is_balanced(self) -> bool:
        """Whether the sample has about as many of each value as of any other."""
        sizes = pc.value_counts(self._sample).field("counts").to_numpy()
        return bool(np.ptp(sizes) <= (8 * np.sqrt(sizes.mean()) if self.is_sampled else 0))

    @property
    def is_sampled(self) -> bool:
        return len(self.cells) > _SAMPLE

    @property
    def has_gaps(self) -> bool:
        return len(self._sampled_texts) < len(self._sample)

    @cached_property
    def sampled_values(self) -> list[str]:
        """The different values in the sample."""
        return list(dict.fromkeys(self._sampled_texts))

    @property
    def variety(self) -> int:
        return len(self.sampled_values)

    @property
    def is_varied(self) -> bool:
        """Whether most of the sample's values differ."""
        return 2 * self.variety > len(self._sampled_texts)

    @property
    def codes(self) -> Ints:
        """A number for each different cell, as written; -1 for a null."""
        return np.asarray(self._spellings[0].to_numpy(), np.intp)

    def categories(self, positions: Ints) -> pd.Categorical:
        """Return some rows as a Categorical, which holds each different text once."""
        spellings = pd.Index(self._spellings[1].to_pylist(), dtype=object)
        return pd.Categorical.from_codes(self.codes[positions], spellings)

    def rows_spelled(self, text: str) -> Bools:
        equal = pc.equal(self.cells.cast(pa.large_string()), text)
        return np.asarray(equal.fill_null(False).to_numpy())

    def rows_reading(self, value: str) -> Bools:
        """Return the rows that hold this value, however it is spelled."""
        key = class_key(value)
        if self.is_numeric and is_number(key):
            return np.asarray(self.numbers.values == float(key))
        spellings = self._spellings[1].to_pylist()
        return np.array([*(class_key(_unquoted(s)) == key for s in spellings), False])[self.codes]

    def mostly_matches(self, pattern: re.Pattern[str]) -> bool:
        """Return whether nine in ten of the first texts match a non-numeric pattern."""
        texts = self._sampled_texts[:_FIRST_ROWS] if np.isnan(self.sampled_numbers).any() else []
        return sum(bool(pattern.match(text)) for text in texts) > 0.9 * len(texts) > 0

    @cached_property
    def holds_classes(self) -> bool:
        """Whether the values could be labels: not fractions, and not nearly all different."""
        if self.is_fractional:
            return False
        if self.variety > min(MOST_CLASSES, max(10, len(self._sampled_texts) // 2)):
            return False
        return len(self._spellings[1]) <= _MOST_SPELLINGS and bool(self.classes.keys)

    @cached_property
    def numbers(self) -> Numbers:
        return self._read_numbers(self.cells)

    @property
    def is_headed_as_percent(self) -> bool:
        return _HEADED_AS_PERCENT in self.numbers.conversions

    def _read_numbers(self, cells: pa.ChunkedArray) -> Numbers:
        numbers = parse_numbers(cells, self._decimal)
        marked = any("percent" in conversion for conversion in numbers.conversions)
        if "%" in self.name and not marked and np.any(numbers.values > 1):
            conversions = (*numbers.conversions, _HEADED_AS_PERCENT)
            return Numbers(hundredths(numbers.values), conversions, numbers.unsure)
        return numbers

    @cached_property
    def _spellings(self) -> tuple[pa.Array, pa.Array]:
        encoded = map_chunks(self.cells, pc.dictionary_encode).combine_chunks()
        codes = encoded.indices.fill_null(-1) if encoded.null_count else encoded.indices
        return codes, encoded.dictionary

    @cached_property
    def spellings(self) -> list[str]:
        """The label that each of the `codes` stands for."""
        return _without_numbering([_unquoted(text) for text in self._spellings[1].to_pylist()])

    @cached_property
    def classes(self) -> Classes:
        """The classes, as this column alone shows them."""
        if len(self._spellings[1]) > _MOST_SPELLINGS:
            raise self._too_many_classes()
        return self.relabelled(self.spellings, sole_twins(self.spellings)).classes

    def relabelled(self, names: Sequence[str], apart: Collection[str]) -> "Column":
        """Return the column with a name for each spelling. Those `apart` merge with none."""
        other, keys = copy(self), label_keys(names, apart)
        if len(set(keys) - {""}) > MOST_CLASSES:
            raise self._too_many_classes()
        other.classes = Classes.from_spellings(self._spellings[0].to_numpy(), names, keys)
        return other

    def _too_many_classes(self) -> InputError:
        return InputError(
            f"{quote(self.name)} has more than the limit of {MOST_CLASSES:,} classes. "
            "Choose a column of class labels, not of ids or measurements.",
            option="label",
        )

    def without(self, values: Sequence[float]) -> "Column":
        """Return the column with these numbers missing."""
        if not (marked := np.isin(self.numbers.values, values)).any():
            return self
        return self.with_numbers(self.name, np.where(marked, np.nan, self.numbers.values))

    def with_numbers(self, name: str, values: Floats) -> "Column":
        other = Column(name, pa.chunked_array([pa.array(values)]), None)
        other.numbers = replace(self.numbers, values=values)
        other.sampled_numbers = values[_sampled_rows(len(values))] if self.is_sampled else values
        return other

    @property
    def class_numbers(self) -> dict[str, int]:
        """The number of each class, where the cells give it as Weka's "2:yes" does."""
        written = [_unquoted(text) for text in self._spellings[1].to_pylist()]
        names = self.spellings
        numbered = zip(label_keys(names), written, names, strict=True)
        return {key: int(old.split(":")[0][:9]) for key, old, new in numbered if key and old != new}


@lru_cache(2)
def _sampled_rows(rows: int) -> Ints:
    # Evenly spaced rows could fall in step with a pattern in the file.
    return np.sort(np.random.default_rng(0).choice(rows, _SAMPLE, replace=False))


def _unquoted(cell: object) -> str:
    text = tidy(cell)
    # Python prints bytes as b'yes', and exports for Excel write ="yes".
    quoted = re.fullmatch(r"""[b=]?(["'])(.*)\1""", text)
    return tidy(quoted[2]) if quoted else text


def _without_numbering(names: list[str]) -> list[str]:
    matches = [_WEKA_CLASS.fullmatch(name) for name in names]
    present = [match for match, name in zip(matches, names, strict=True) if name not in {"", "?"}]
    if all(present) and len({match[1] for match in present if match}) == len(present):
        return [match[1] if match else "" for match in matches]
    return names


def label_keys(names: Sequence[str], apart: Collection[str] = ()) -> list[str]:
    """Return each label's key, which is empty for a mark that says that there is none."""
    marks = MISSING_MARKS - set(apart)
    # Beside "!" and ",", a "?" is one more sign.
    if any(name in (",", ";", ":", "!") for name in names):
        marks -= {".", "?", "--"}
    keys = [
        match[1] if (match := _PIPELINE_CLASS.fullmatch(k)) else k for k in class_keys(names, apart)
    ]
    keys = ["" if {n.casefold(), k} & marks else k for n, k in zip(names, keys, strict=True)]
    real = set(keys) - (MISSING_WORDS - (MISSING_MARKS - marks) - ({"-"} if "+" in keys else set()))
    # Among numbers, or beside both yes and no, a word such as NA cannot be a class.
    if real and (all(map(is_number, real)) or is_yes_and_no(real)):
        keys = [key if key in real else "" for key in keys]
    # Beside yes and no, -1 is no answer at all.
    if is_yes_and_no(real - {"-1"}) and not all(map(is_number, real)):
        keys, real = ["" if key == "-1" else key for key in keys], real - {"-1"}
    # Yes, Y and 1 in one column are one class, unless -1, 0 and 1 make three.
    if len(real) > 2 and is_yes_and_no(real) and sum(map(is_number, real)) <= 2:
        first = {polarity(key): key for key in sorted(real, key=lambda key: (len(key), key))}
        keys = [key and first[polarity(key)] for key in keys]
    return keys
