"""What makes a field an option: its flag, its help, and how it is read from typed text."""

import csv
import io
import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from typing import Any

import pyarrow as pa

from cutline.metrics.core.score import NOBODY
from cutline.metrics.errors import InputError, quote

from .numbers import parse_numbers


class Group(Enum):
    """The headings of `--help`. The first three decide how a file becomes predictions."""

    ROLES = "say what the columns are (inferred where left out)"
    ROWS = "say what the values mean, and which rows count"
    TABLE = "read the file, or join two"
    FOCUS = "choose the cases and the models"
    THRESHOLD = "set the threshold, or search for it"
    COSTS = "give costs (each a number or a column; a gain is negative)"
    CHOICES = "compare with today's rule, reviews and other options"
    CONFIRMING = "confirm that it holds"
    SEGMENTS = "break it down into segments"
    QUESTIONS = "try another prevalence, volume or scale"
    MEASURES = "choose the metrics"
    CURVES = "draw the ROC and precision-recall curves"
    WORDS = "use your own words"


@dataclass(frozen=True)
class Option:
    """The flag, help and parser of one option.

    One without a `metavar` is a switch. `flag` is given where it is not the field's name.

    `two_classes` options mean nothing for many classes together. `searches` are those that find
    a threshold in the data, and so are saved as the threshold that they found. With
    `keeps_empty`, an empty text says that there is none, where None would have one inferred.
    """

    group: Group
    metavar: str | None
    help: str
    read: Callable[[str], object] = str
    write: Callable[[Any], str] | None = None
    flag: str | None = None
    repeats: bool = False
    keeps_empty: bool = False
    two_classes: bool = False
    searches: bool = False


def option(group: Group, metavar: str | None, help: str, default: Any = None, **how: Any) -> Any:
    """Return a field that is also a flag, a link's parameter and a saved analysis's key."""
    if how.get("read") is read_cases:
        how["write"] = write_cases
    return field(default=default, metadata={"option": Option(group, metavar, help, **how)})


def _typed_number(text: str, *, is_count: bool = False) -> float:
    """Read as a file's cells are, and NaN if it is no number. live/assets/format.js does likewise.

    In a count, a lone mark before three digits groups thousands.
    """
    bare = re.sub(r"(?<=\d)_(?=\d{3})", "", text.strip().encode(errors="replace").decode())
    decimal = ("." if "," in bare else ",") if is_count else None
    numbers = parse_numbers(pa.chunked_array([[bare]], pa.large_string()), decimal)
    if numbers.unsure is not None:
        raise InputError(
            f"The comma in {quote(text)} could be a decimal mark or a thousands separator. "
            "Write the number without it, with a decimal point if it needs one."
        )
    return float(numbers.values[0])


def read_number(text: str) -> float:
    """Parse a finite number.

    >>> [read_number(text) for text in ("0,35", "35%", "1.250", "1,250.5")]
    [0.35, 0.35, 1.25, 1250.5]
    """
    if not math.isfinite(number := _typed_number(text)):
        raise InputError(f"{quote(text)} is not a finite number. Give one such as 0.5.")
    return number


def read_threshold(text: str) -> float:
    return NOBODY if text.strip().lower() == "none" else read_number(text)


def read_cases(text: str) -> float:
    """Parse a number of cases.

    >>> [read_cases(text) for text in ("1,000", "1.000", "1 000", "12.5")]
    [1000.0, 1000.0, 1000.0, 12.5]
    """
    if "%" in text or not 0 <= (cases := _typed_number(text, is_count=True)) < math.inf:
        raise InputError(f"{quote(text)} is not a number of cases. Give one such as 2000.")
    return cases


def write_cases(cases: float) -> str:
    """Format a number of cases so that 1.125 is not read back as a thousand and more."""
    return re.sub(r"(\.\d{3})$", r"\g<1>0", repr(float(cases)).removesuffix(".0"))


def read_cost(text: str) -> float | str:
    """Parse a number, or else the name of a column.

    >>> [read_cost(text) for text in ("$1,200.50", "7,5", " value")]
    [1200.5, 7.5, 'value']
    """
    value = read_number_or_column(text)
    if isinstance(value, float) and "%" in unicodedata.normalize("NFKC", text):
        raise InputError(
            f"{quote(text)} is a share, and a cost is an amount for one case. Give the amount, "
            "or a column that holds it for each row."
        )
    return value


def read_amount(text: str) -> float:
    amount = read_number_or_column(text)
    if isinstance(amount, str) or "%" in unicodedata.normalize("NFKC", text):
        raise InputError(f"{quote(text)} is not an amount. Give one such as 9.")
    return amount


def read_number_or_column(text: str) -> float | str:
    number = _typed_number(text.strip() or "0")
    return text.strip() if math.isnan(number) else number


def read_list(text: str) -> tuple[str, ...]:
    """Parse items with commas between them.

    >>> read_list('plum, fig,"lime, ripe"')
    ('plum', 'fig', 'lime, ripe')
    """
    line = " ".join(text.split())[: csv.field_size_limit()]
    return tuple(item.strip() for item in next(csv.reader([line], skipinitialspace=True), []))


def write_list(items: tuple[str, ...]) -> str:
    csv.writer(line := io.StringIO(), lineterminator="").writerow(items)
    return line.getvalue()


def read_filter(text: str) -> tuple[str, str]:
    column, equals, value = text.partition("=")
    if not equals:
        raise InputError(f"{quote(text)} names no segment. Write it as region=North.")
    return column, value


def read_mapping(text: str) -> tuple[str, str]:
    old, _, new = text.partition("=")
    if not new.strip():
        raise InputError(f"{quote(text)} renames no class. Write it as 1=bad.")
    return old, new


def read_model_threshold(text: str) -> tuple[str, float]:
    name, equals, threshold = text.rpartition("=")
    if not equals:
        raise InputError(f"{quote(text)} has no name before its threshold. Write it as NAME=0.4.")
    return name, read_threshold(threshold)


def read_review_from(text: str) -> tuple[str, float]:
    """Parse a model and its cut for reviews. An empty name stands for every model."""
    return read_model_threshold(text if "=" in text else f"={text}")


def read_pin(text: str) -> tuple[str, str, float, float | None]:
    """Parse a name, a model (by default the one in view), a threshold and any review cut.

    >>> read_pin("Careful,0.7"), read_pin('"Wide, checked",forest,0.8,0.3')
    (('Careful', '', 0.7, None), ('Wide, checked', 'forest', 0.8, 0.3))
    """
    line = text[: csv.field_size_limit()]
    parts = next(csv.reader(io.StringIO(line, newline=""), skipinitialspace=True), [])
    if not 2 <= len(parts) <= 4 or not parts[0].strip():
        raise InputError(
            f"{quote(text)} is not an option. Write it as Careful,0.7 or Careful,forest,0.7."
        )
    name, model, *cuts = [parts[0], "", parts[1]] if len(parts) == 2 else parts
    lower = read_number(cuts[1]) if cuts[1:] else None
    return name.strip(), model, read_threshold(cuts[0]), lower


def write_pin(pin: tuple[str, str, float, float | None]) -> str:
    return write_list(tuple("none" if p == NOBODY else str(p) for p in pin if p is not None))


def read_range(text: str) -> tuple[float, float]:
    """Parse the two ends of a range. A % at the end is for both.

    >>> read_range("0:0.1"), read_range("80 to 100%"), read_range("1e-4 - 0,01")
    ((0.0, 0.1), (0.8, 1.0), (0.0001, 0.01))
    """
    ends = re.split(r":|\bto\b|\.\.|–|(?<=[\d% ])-", text.strip())
    if len(ends) != 2 or not all(end.strip() for end in ends):
        raise InputError(f"{quote(text)} is not a range. Write it as 0:0.1.")
    unit = "%" if "%" in ends[1] and "%" not in ends[0] else ""
    return read_number(ends[0].strip() + unit), read_number(ends[1])


def read_zoom(text: str) -> tuple[str, float, float]:
    axis, equals, ends = text.partition("=")
    if not equals:
        raise InputError(f"{quote(text)} names no axis. Write it as fpr=0:0.1.")
    return axis.strip().lower(), *read_range(ends)


def read_switch(text: str) -> bool:
    if text.lower() not in ("true", "false"):
        raise InputError(f"{quote(text)} is neither true nor false. Give one of those.")
    return text.lower() == "true"


def read_recalibration(text: str) -> tuple[str, float, float, float]:
    """Read a model's name, and the intercept, slope and margin of its recalibration."""
    name, *numbers = text.rsplit(",", 3)
    if len(numbers) < 3:
        raise InputError(f"{quote(text)} is not a recalibration. Write it as forest,-0.2,0.8,1e-6.")
    intercept, slope, margin = map(read_number, numbers)
    return name, intercept, slope, margin
