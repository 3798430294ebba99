"""A lazy frame's columns under fixed names, with the fault of each row that cannot be used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import narwhals.stable.v2 as nw

from cutline.metrics.core.inputs import LARGEST_AMOUNT, LARGEST_SCORE
from cutline.metrics.errors import InputError, quote, quote_all


@dataclass(frozen=True)
class Fault:
    """A check on rows. One that is not `sound` is left out, or with a `remedy` refuses them all."""

    sound: nw.Expr
    reason: str
    remedy: str = ""
    option: str | None = None


@dataclass(frozen=True)
class Rows:
    """A lazy `frame` with the columns `keys` (the label first), score, cases, amount and fault.

    A fault of 0 is none; any other counts into `faults` from 1.
    """

    frame: nw.LazyFrame[Any]
    label: str
    keys: list[str]
    faults: list[Fault]
    single_precision: bool


def select_rows(
    frame: nw.LazyFrame[Any],
    label: str,
    score: str | None,
    others: Sequence[str],
    count: str | None = None,
    weight: str | None = None,
) -> Rows:
    schema = frame.collect_schema()
    for name in (label, score, *others):
        if name is not None and name not in schema:
            raise InputError(
                f"There is no column {quote(name)}. The columns are {quote_all(schema)}."
            )
    if score is not None and not schema[score].is_numeric():
        raise InputError(
            f"{quote(score)} holds {schema[score]}, not numbers. Cast it first.", option="score"
        )
    if frame.select(nw.col(label)).head(1).collect().is_empty():
        raise InputError("There are no rows. Give one for each case, with its class and its score.")
    numbers = {"score": score, "cases": count, "weight": weight}
    keys = {f"key{index}": nw.col(name) for index, name in enumerate((label, *others))}
    given = {role: nw.col(name).cast(nw.Float64) for role, name in numbers.items() if name}
    frame = frame.select(**keys, **given)

    faults = [*_amount_faults("cases", count, "count"), *_amount_faults("weight", weight, "weight")]
    if score is not None:
        finite = nw.col("score").abs() <= LARGEST_SCORE
        faults.append(Fault(finite, f"{quote(score)} is missing or not a finite number"))
    code = nw.lit(0)
    for number, fault in reversed(list(enumerate(faults, 1))):
        code = nw.when(fault.sound).then(code).otherwise(number)
    # Faulty rows stay, under harmless numbers, so that the same pass counts them.
    frame = frame.with_columns(fault=code.cast(nw.Int32)).with_columns(
        nw.when(nw.col("fault") == 0).then(nw.col(role)).otherwise(1.0).alias(role)
        if name
        else nw.lit(1.0, nw.Float64).alias(role)
        for role, name in numbers.items()
    )
    frame = frame.with_columns(amount=nw.col("cases") * nw.col("weight"))
    if weight is not None:
        # Intervals depend on how unequal the weights are, so only like weights are averaged.
        keys["octave"] = nw.col("weight").log(2).floor()
        frame = frame.with_columns(octave=keys["octave"])
    single = score is not None and schema[score] == nw.Float32
    return Rows(frame, label, list(keys), faults, single)


def _amount_faults(role: str, name: str | None, what: str) -> list[Fault]:
    if name is None:
        return []
    amount, has = nw.col(role), f"{quote(name)} has a"
    too_large = f"{has} {what} above {LARGEST_AMOUNT:g}"
    faults = [
        Fault(amount.abs() <= LARGEST_SCORE, f"{quote(name)} is missing or not a finite number"),
        Fault(amount >= 0, f"{has} negative {what}", "Use 0 to leave a row out.", what),
        Fault(amount <= LARGEST_AMOUNT, too_large, "Scale them down.", what),
        Fault(amount > 0, f"the {what} is zero"),
    ]
    if what == "count":
        remedy = "Use fractions as weights instead."
        faults.append(
            Fault(amount.floor() == amount, f"{has} count that is not whole", remedy, what)
        )
    return faults
