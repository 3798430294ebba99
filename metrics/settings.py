"""The one set of choices that the pages, the JSON and the report all work from."""

import math
from dataclasses import dataclass

import pyarrow as pa

from .costs import Costs
from .decision import Goal
from .errors import InputError, quote
from .io.numbers import parse_numbers
from .io.table import TEXT
from .text.terms import PLAIN_WORDS, Words


@dataclass(frozen=True)
class Scenario:
    """Costs, as numbers or column names, and a what-if's share of positives and number of cases."""

    costs: Costs | None = None
    prevalence: float | None = None
    volume: float | None = None

    @property
    def cost_columns(self) -> tuple[str, ...]:
        prices = () if self.costs is None else vars(self.costs).values()
        return tuple(price for price in prices if isinstance(price, str))


@dataclass(frozen=True)
class Settings:
    """At most one of `threshold`, `top` and `goal` says where each model's line is drawn."""

    threshold: float | None = None
    top: float | None = None
    goal: Goal | None = None
    scenario: Scenario = Scenario()
    words: Words = PLAIN_WORDS
    segments: tuple[str, ...] = ()
    logits: bool = False


def read_cost(text: str, option: str) -> float | str:
    """A cost as typed: a number, or else the name of a column.

    >>> [read_cost(text, "cost_fn") for text in ("$1,200.50", "7,5", " value")]
    [1200.5, 7.5, 'value']
    """
    numbers = parse_numbers(pa.chunked_array([[text.strip() or "0"]], TEXT))
    if numbers.unsure is not None:
        raise InputError(
            f"The comma in {quote(text)} could be a decimal mark or a thousands separator. "
            "Write the cost without it, with a decimal point if it needs one.",
            option=option,
        )
    number = float(numbers.values[0])
    return text.strip() if math.isnan(number) else number


@dataclass(frozen=True)
class Preset:
    """A trade's words, and costs that are only examples."""

    words: Words
    costs: Costs


PRESETS = {
    "churn": Preset(Words("customer", "churner", "call", "$"), Costs(fp=15.0, fn=200.0)),
    "fraud": Preset(Words("payment", "fraud", "review", "$"), Costs(tp=5.0, fp=5.0, fn=120.0)),
    "screening": Preset(Words("patient", "sick patient", "refer", "$"), Costs(fp=150.0, fn=4000.0)),
}
