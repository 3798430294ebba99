"""Rows by the period in which their day falls."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray

from cutline.metrics.errors import InputError, quote, quote_all

from .arrays import Ints

Days: TypeAlias = NDArray[np.datetime64]
# Each with pandas' name for it, and how one is written. A week starts on Monday.
PERIODS = {
    "day": ("D", "%d %b %Y"),
    "week": ("W", "%d %b %Y"),
    "month": ("M", "%b %Y"),
    "quarter": ("Q", "Q%q %Y"),
    "year": ("Y", "%Y"),
}
MOST_PERIODS, _USUAL_PERIODS = 1000, 26
_FAR_FEWER, _LUCK = 0.85, 0.01


@dataclass(frozen=True, eq=False)
class Calendar:
    """The periods that have any labelled rows, in order. `starts` are ISO dates.

    `labelled` is each one's share of rows with a label. The `late_names` are of the periods with
    far less than the others, and `late_rows` their rows, with a label or without.
    """

    every: str
    starts: list[str]
    names: list[str]
    rows: list[Ints]
    undated: int
    labelled: list[float]
    late_names: list[str]
    late_rows: Ints

    @classmethod
    def of(cls, days: Days, every: str | None = None, blanks: int = 0) -> "Calendar":
        """Group days into periods, by default the shortest that make a readable chart.

        The last `blanks` of the days are of rows without a label.
        """
        if every not in (None, *PERIODS):
            choices = quote_all(PERIODS)
            raise InputError(f"There is no period {quote(every)}. Use {choices}.", option="every")
        dated = np.flatnonzero(~np.isnat(days))
        if not np.any(dated < (known := len(days) - blanks)):
            raise InputError("None of these rows has a date. Choose another column.", option="time")
        day, distinct = pd.factorize(days[dated].astype(np.int64), sort=True)
        index = pd.DatetimeIndex(distinct.astype("datetime64[D]").astype("datetime64[s]"))
        by = {name: index.to_period(code) for name, (code, _) in PERIODS.items()}
        every = every or _fitting(by)
        of_day, periods = pd.factorize(by[every])
        if len(periods) > MOST_PERIODS:
            raise InputError(
                f"By {every}, there are more than the limit of {MOST_PERIODS:,} periods. "
                "Choose a longer one.",
                option="every",
            )
        codes = of_day.astype(np.int16)[day]
        rows = np.split(dated[np.argsort(codes, kind="stable")], np.bincount(codes).cumsum()[:-1])
        firsts = (whole := pd.PeriodIndex(periods)).asfreq("D", "START")
        written = (firsts if every == "week" else whole).strftime(PERIODS[every][1])
        names = [name.lstrip("0") for name in written]
        starts, own = list(firsts.strftime("%Y-%m-%d")), [each[each < known] for each in rows]
        kept = [at for at, each in enumerate(own) if len(each)]
        sizes, has_label = (np.array([*map(len, each)]) for each in (rows, own))
        shares = has_label / sizes
        usual = np.quantile(shares[kept], 0.5, method="higher")
        late = np.flatnonzero(
            (shares < _FAR_FEWER * usual)
            & (scipy.special.bdtr(has_label, sizes, usual) < _LUCK / len(rows))
        )
        return cls(
            every,
            [starts[at] for at in kept],
            [names[at] for at in kept],
            [own[at] for at in kept],
            int(np.isnat(days[:known]).sum()),
            shares[kept].tolist(),
            [names[at] for at in late],
            np.concatenate([np.empty(0, np.intp), *(rows[at] for at in late)]),
        )


def _fitting(by: dict[str, pd.PeriodIndex]) -> str:
    sizes = {name: periods.nunique() for name, periods in by.items()}
    size = next((each for each in sizes.values() if each <= _USUAL_PERIODS), sizes["year"])
    # Dates that are all the first of a month are months.
    return [name for name, each in sizes.items() if each == size][-1 if size > 1 else 0]
