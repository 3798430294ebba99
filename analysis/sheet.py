"""The cases that are worth labelling, as a sheet to fill in."""

import hashlib
from dataclasses import dataclass

import numpy as np
import pandas as pd

from cutline.metrics import sampling
from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.cache import cached
from cutline.metrics.core.labels import class_key, opposites
from cutline.metrics.errors import Answer, InputError, Note, counted, quote, quote_all
from cutline.readers import Table
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.roles import sheets
from cutline.readers.roles.evidence import is_output
from cutline.readers.roles.sheets import Strata, stratum_name
from cutline.readers.roles.training import training_rows
from cutline.readers.vocabulary import says

USUAL_LABELS = 300
_NO_ROWS = np.empty(0, np.intp)
_NOT_THIS_FILE = "That sheet was not drawn from this file and this score, or its rows have changed."


@dataclass(frozen=True)
class Sheet:
    """The `rows` of a sheet: those to label in random order, then any that have a label."""

    rows: pd.DataFrame
    summary: str
    notes: tuple[Note, ...]
    # Of the labels that there are already.
    classes: tuple[str, ...]


def score_columns(table: Table) -> list[Column]:
    """Return the columns that may be a model's scores."""
    numbers = [c for c in table.columns.values() if c.is_numeric and c.variety > 2]
    numbers = [c for c in numbers if not (c.is_identifier or says(c.name, known.DERIVED))]
    return [c for c in numbers if is_output(c)] or [c for c in numbers if c.is_probability]


def _named_as_truth(table: Table) -> list[Column]:
    kinds = known.TRUTH | known.LABEL | known.OUTCOME
    return [c for c in table.columns.values() if says(c.name, kinds) and not is_output(c)]


def lacks_truth(table: Table, label: str | None = None) -> bool:
    """Return whether no column with any value is named as true labels are."""
    named = [*_named_as_truth(table), *filter(None, [table.get(label or "")])]
    return not (table.join or table.get(sheets.STRATUM) or any(c.variety for c in named))


@cached
def file_id(table: Table, score: str, label: str | None, low_is_positive: bool) -> str:
    """Return what is the same whenever the same sample would be drawn."""
    digest = hashlib.sha256(repr((table.names, score, low_is_positive)).encode(errors="replace"))
    digest.update(np.ascontiguousarray(table.find(score, "score").numbers.values).data)
    # Another week's cases may have the very same few scores.
    digest.update(
        repr(table.view(np.arange(min(len(table), 20))).to_numpy().tolist()).encode(
            errors="replace"
        )
    )
    if label and (truth := table.get(label)):
        digest.update((truth.classes.codes >= 0).tobytes())
    return digest.hexdigest()[:24]


def _score_column(table: Table, name: str | None) -> Column:
    if name is not None:
        return table.find(name, "score")
    if len(found := score_columns(table)) == 1:
        return found[0]
    answers = [Answer(f"Draw by {quote(c.name)}", scores=(c.name,)) for c in found]
    raise table.refusal("Say which column of scores to draw the sample by.", "score", answers)


def _label_column(table: Table, name: str | None) -> Column | None:
    """Return the column of any labels that there are already. An empty name says that none is."""
    if name is not None:
        return table.find(name, "label") if name else None
    partial = [c for c in _named_as_truth(table) if c.has_gaps and c.variety <= 2]
    if len(partial) > 1:
        answers = [Answer(f"They are in {quote(c.name)}", label=c.name) for c in partial]
        message = f"Any of {quote_all(c.name for c in partial)} could hold the labels so far."
        raise InputError(message, option="label", answers=answers)
    return next(iter(partial), None)


def draw_sheet(
    table: Table,
    labels: int = USUAL_LABELS,
    *,
    seed: int = 0,
    score: str | None = None,
    label: str | None = None,
    low_is_positive: bool = False,
    earlier: Table | None = None,
) -> Sheet:
    """Draw so many rows to label. Those of an `earlier` sheet stay, with their labels."""
    if table.get(sheets.STRATUM):
        raise InputError("This is a sheet already. Draw from the whole file, and add to this one.")
    before = _strata_of(earlier)
    column = _score_column(table, score or (before.score if before else None))
    truth, scores = _label_column(table, label), column.numbers.values
    low_is_positive = low_is_positive or bool(before and before.is_low)
    is_trained = training_rows(table)
    is_trained &= not is_trained.all()
    is_scored = np.isfinite(scores) & ~is_trained
    has_label = is_scored & (False if truth is None else truth.classes.codes >= 0)
    if not len(open_rows := np.flatnonzero(is_scored & ~has_label)):
        raise InputError(f"No row has a number in {quote(column.name)} and lacks a label.")
    ranked = scores[open_rows] * (-1 if low_is_positive else 1)
    bands = (
        sampling.split_into(ranked, before.bands) if before else sampling.bands_of(ranked, labels)
    )
    members = [open_rows[band] for band in bands]
    by = f"the lowest {column.name}" if low_is_positive else column.name
    names = [stratum_name(at, len(bands), by, len(rows)) for at, rows in enumerate(members)]
    kept = _NO_ROWS if earlier is None else _rows_of(earlier, table, column)
    new = sampling.draw(members, labels, rng := np.random.default_rng([seed, len(kept)]), kept)
    if has_label.any():
        members.append(np.flatnonzero(has_label))
        names.append(stratum_name(None, len(bands), column.name, len(members[-1])))
    stratum = np.full(len(table), -1, np.int8)
    for at, rows in enumerate(members):
        stratum[rows] = at
    if before and [names[at] for at in stratum[kept]] != [before.names[c] for c in before.codes]:
        raise InputError(_NOT_THIS_FILE, option="add_to")
    # One of each band comes first, so that the first few labels give an estimate.
    parts = (np.concatenate([own[part] for own in new]) for part in (slice(1), slice(1, None)))
    fresh = np.concatenate([*map(rng.permutation, parts)])
    rows = np.concatenate([fresh, kept, np.setdiff1d(np.flatnonzero(has_label), kept)])
    given = dict(zip(kept.tolist(), _cells_in(earlier, sheets.LABEL), strict=True))
    own = [
        given.get(at) or (truth.text(at) if truth and has_label[at] else "") for at in rows.tolist()
    ]
    sizes, codes = np.array([*map(len, members)]), stratum[rows].astype(np.intp)
    # No other column may pass for the sheet's truth, or sway the one who labels.
    old = [truth.name] if truth else [c.name for c in _named_as_truth(table) if c.variety <= 2]
    frame = table.view(rows).drop(columns=old)
    frame = frame.rename(
        columns=lambda n: f"{n} in the file" if n.casefold() == sheets.LABEL else n
    )
    frame.insert(0, sheets.LABEL, own)
    frame[sheets.STRATUM] = [names[at] for at in codes]
    frame[sheets.WEIGHT] = sampling.stratum_weights(codes, sizes)
    frame[sheets.ROW] = table.row_numbers[rows]
    for name in (name for name in earlier.names if name not in frame) if earlier else ():
        # What people have added to the sheet stays.
        assert earlier is not None
        added = dict(zip(kept.tolist(), _cells_in(earlier, name), strict=True))
        frame[name] = [added.get(at, "") for at in rows.tolist()]
    summary = (
        f"Drew {counted(len(fresh), 'row')} to label, of {sizes.sum():,}, most densely where "
        f"{quote(column.name)} is {'lowest' if low_is_positive else 'highest'}."
    )
    widths = "" if low_is_positive else _to_expect(scores[rows], codes, sizes)
    classes = _both_classes(truth.classes.names) if truth else ()
    notes = [*table.notes, *_notes(classes, int(has_label.sum()), is_scored, is_trained)]
    return Sheet(frame, f"{summary} {widths}".strip(), tuple(notes), classes)


def _both_classes(names: tuple[str, ...]) -> tuple[str, ...]:
    if len(names) != 1:
        return names
    return names[0], next(iter(opposites(class_key(names[0]))), f"not {names[0]}")


def _strata_of(earlier: Table | None) -> Strata | None:
    if earlier is not None and not all(
        map(earlier.get, (sheets.LABEL, sheets.ROW, sheets.STRATUM))
    ):
        raise InputError("That file is no sheet from cutline sample.", option="add_to")
    return None if earlier is None else Strata.of(earlier)


def _cells_in(earlier: Table | None, name: str) -> list[str]:
    column = None if earlier is None else earlier.find(name, "add_to")
    return [] if column is None else [column.text(at) for at in range(len(column.cells))]


def _rows_of(earlier: Table, table: Table, score: Column) -> Ints:
    """Return where an earlier sheet's rows stand in the table, if they are its rows."""
    numbers = earlier.find(sheets.ROW, "add_to").numbers.values
    rows = table.row_numbers.searchsorted(numbers).clip(max=len(table) - 1)
    then = earlier.find(score.name, "add_to").numbers.values
    # A spreadsheet may have saved the scores with fewer digits.
    is_same = np.allclose(score.numbers.values[rows], then, rtol=1e-3, atol=1e-4)
    if not (is_same and np.array_equal(table.row_numbers[rows], numbers)):
        raise InputError(_NOT_THIS_FILE, option="add_to")
    return rows


def _to_expect(scores: Floats, strata: Ints, sizes: Ints) -> str:
    if not 0 <= scores.min() < 0.5 <= scores.max() <= 1:
        return ""
    recall, precision = sampling.expected_widths(scores, strata, sizes, 0.5).values()
    return (
        f"If the scores are true probabilities, expect intervals about {100 * recall:.0f} points "
        f"wide for recall and {100 * precision:.0f} for precision, at a threshold of 0.5."
    )


def _notes(
    classes: tuple[str, ...], labelled: int, is_scored: Bools, is_trained: Bools
) -> list[Note]:
    notes = []
    if labelled:
        message = (
            f"The {counted(labelled, 'row')} with a label already follow those to label. Use the "
            f"same words: {quote_all(classes, 5)}."
        )
        notes.append(Note("labels_kept", message))
    for rows, kind in (
        (is_trained, "marked as training"),
        (~is_scored & ~is_trained, "without a score"),
    ):
        if rows.any():
            message = f"The estimates will leave out {counted(int(rows.sum()), 'row')} {kind}."
            notes.append(Note("rows_dropped", message, warning=True))
    return notes
