"""A sheet of cases to label, as `cutline sample` writes it and people fill it in."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from cutline.metrics.core.arrays import Bools, Ints
from cutline.metrics.errors import InputError, Note, counted, quote
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table

LABEL, STRATUM, WEIGHT, ROW = "label", "cutline_stratum", "cutline_weight", "cutline_row"
OWN_COLUMNS = STRATUM, WEIGHT, ROW
# Each row names its stratum's size, so that neither rounding nor deleted rows can change that.
_BAND = r"band \d+ of (?P<bands>\d) by (?P<low>the lowest )?(?P<score>.+)"
_NAME = re.compile(rf"(?:{_BAND}|labelled before), (?P<size>\d{{1,15}}) rows", re.DOTALL)


def stratum_name(band: int | None, bands: int, score: str, size: int) -> str:
    """Name a band, or with None the rows that had a label already."""
    name = "labelled before" if band is None else f"band {band + 1} of {bands} by {score}"
    return f"{name}, {size} rows"


@dataclass(frozen=True)
class Strata:
    """Each row's stratum, as an index into the `names` and the `sizes`."""

    codes: Ints
    names: list[str]
    sizes: Ints
    score: str | None
    bands: int
    is_low: bool

    @classmethod
    def of(cls, table: Table) -> "Strata | None":
        if (column := table.get(STRATUM)) is None:
            return None
        found = [_NAME.fullmatch(name) for name in column.spellings]
        if not all(found) or (column.codes < 0).any():
            raise InputError(
                f"{quote(STRATUM)} has been changed, and no longer says how the rows were drawn. "
                "Copy it again from the sheet as it was written."
            )
        sizes = np.array([int(each["size"]) for each in found if each])
        band = next((each for each in found if each and each["score"]), None)
        score, bands = (band["score"], int(band["bands"])) if band else (None, 0)
        if (rows := table.get(ROW)) and (again := pd.Series(rows.codes).duplicated()).any():
            raise InputError(
                f"Row {table.row_numbers[again.argmax()]} of the sheet repeats an earlier one. "
                "Keep one row, with one label, for each case."
            )
        return cls(column.codes, column.spellings, sizes, score, bands, bool(band and band["low"]))

    def check(self, is_labelled: Bools) -> Note:
        """Refuse labels that leave a stratum unknown, and else say what they stand for."""
        labels = np.bincount(self.codes[is_labelled], minlength=len(self.sizes))
        bands = sorted(int(name.split()[1]) for name in self.names if name.startswith("band"))
        if bands != list(range(1, self.bands + 1)) or (labels > self.sizes).any():
            raise InputError(
                "This sheet lacks a whole band of its rows, or joins two samples. Use the sheet "
                "as it was written, and cutline sample --add-to for another round."
            )
        if not labels.all():
            raise InputError(
                f"No row of {quote(self.names[labels.argmin()], 80)} has a label yet, so nothing "
                "is known of those rows. Label more, in the order that they come."
            )
        blank = int(np.count_nonzero(~is_labelled))
        rest = f" The {counted(blank, 'row')} left blank are taken to be like the others."
        message = (
            f"These are estimates for all {self.sizes.sum():,} rows, from "
            f"{counted(int(labels.sum()), 'label')}.{rest if blank else ''}"
        )
        return Note("estimated_from_sample", message, warning=True)


def with_sheet_roles(table: Table, roles: Roles, strata: Strata) -> Roles:
    """Fill in what a sheet settles. Its rows were drawn one by one, so they form no groups."""
    # An analysis that was saved on other files calls the truth by their name for it.
    name = roles.label if roles.label and table.get(roles.label) else LABEL
    if (label := table.get(name)) is not None and not label.variety:
        raise InputError(f"No row has a label yet. Fill in {quote(label.name)}, as with 1 and 0.")
    is_open = not (roles.scores or roles.predictions) and table.get(strata.score or "")
    is_turned = (
        is_open and strata.is_low and (roles.low_is_positive, roles.scores_for) == (None, None)
    )
    return replace(
        roles,
        label=name,
        scores=(strata.score or "",) if is_open else roles.scores,
        predictions=() if is_open else roles.predictions,
        reserved=(*roles.reserved, *OWN_COLUMNS),
        group=roles.group or "",
        low_is_positive=True if is_turned else roles.low_is_positive,
        model_columns=(),
    )
