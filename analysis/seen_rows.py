"""Rows that an analysis was saved from, in a later file that holds them too."""

from dataclasses import replace

import numpy as np
import pandas as pd

from cutline.metrics.core.cache import cached
from cutline.metrics.errors import Answer, Note, counted
from cutline.readers import ClassPredictions
from cutline.readers.roles.repeats import first_output, id_columns

from .loaded import Loaded
from .saved import Data

_MARKS, _MOSTLY = 24, 0.6


@cached
def without_saved_rows(loaded: Loaded, saved: Data) -> Loaded | None:
    """Return the new rows, if this is the saved file with more rows at one end."""
    data, rows = loaded.predictions, np.arange(len(loaded.predictions.positions))
    known = [each for each in (saved.latest, (saved.cases, saved.fingerprint)) if each]
    for cases, fingerprint in known if data.counts is None and loaded.tuning is None else ():
        for is_old in (rows < cases, rows >= len(rows) - cases) if 0 < cases < len(rows) else ():
            if Loaded(data.of_rows(rows[is_old])).fingerprint == fingerprint:
                message = f"Left out the {counted(cases, 'case')} that the analysis was saved on."
                every = Answer("Include them", all_rows=True)
                note = Note("saved_rows_left_out", message, warning=True, answers=(every,))
                return Loaded(replace(data.of_rows(rows[~is_old]), notes=(*data.notes, note)))
    return None


@cached
def marks_of(loaded: Loaded) -> tuple[int, ...]:
    """Return a few hashes by which these rows are known again, if no two rows are alike."""
    hashes = _hashes(loaded)
    if len(hashes) < _MARKS or len(pd.unique(hashes)) < len(hashes):
        return ()
    return tuple(np.sort(hashes)[:_MARKS].tolist())


@cached
def holds_saved_rows(loaded: Loaded, saved: Data) -> bool:
    return bool(saved.marks) and bool(np.isin(saved.marks, _hashes(loaded)).mean() >= _MOSTLY)


def _hashes(loaded: Loaded) -> "np.typing.NDArray[np.uint64]":
    if isinstance(data := loaded.predictions, ClassPredictions):
        return np.empty(0, np.uint64)
    cells = pd.DataFrame({"score": first_output(data) + 0.0})
    for column in [c for c in id_columns(data) if c.is_identifier and not c.is_row_number][:1]:
        cells["id"] = column.cells.take(data.positions).cast("large_string").to_pandas()
    # JSON holds whole numbers exactly up to 53 bits.
    return np.asarray(pd.util.hash_pandas_object(cells, index=False).to_numpy() >> np.uint64(11))
