"""The classes of the truth and of the predictions, read together and under any renaming."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from cutline.metrics.core.labels import (
    class_key,
    is_number,
    plainly_spelled,
    polarity,
    sole_twins,
    tidy,
    twins,
)
from cutline.metrics.core.score import Pairs
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all
from cutline.readers.column import Column, label_keys
from cutline.readers.column_roles import Roles

from .readings import Reading

SIGNS = {".", "?", "--"}
_FEWEST_TO_TELL, _BEYOND_LUCK = 40, 2.33


def renamed(names: Sequence[str], pairs: Pairs, apart: set[str]) -> list[str]:
    """Return the names with every renaming applied at once, so that none feeds another.

    >>> renamed(["0", "1.0", "unsafe S3", "<=5"], (("0", "1"), ("1", "2"), ("un*", "x")), set())
    ['1', '2', 'x', '<=5']
    """
    written, exact = set(names), {}
    for old, new in pairs:
        # A class may have an equals sign of its own.
        typed = f"{old}={new}"
        ends = [at for at, sign in enumerate(typed) if sign == "=" and typed[:at] in written]
        end = max(ends, default=len(old))
        exact[tidy(typed[:end])] = tidy(typed[end + 1 :])
    starts = [old[:-1] for old in exact if old.endswith("*") and old not in written]
    starts.sort(key=len, reverse=True)
    by_key = {label_keys([old], apart)[0] or None: new for old, new in exact.items()}

    def new_name(name: str) -> str:
        start = next((s for s in starts if name and name.casefold().startswith(s.casefold())), None)
        loosely = name if start is None else exact[f"{start}*"]
        return exact.get(name) or by_key.get(label_keys([name], apart)[0], loosely)

    return [*map(new_name, names)] if pairs else list(names)


def numbers_among(marks: Sequence[str]) -> tuple[float, ...]:
    return tuple(float(key) for key in map(class_key, marks) if is_number(key))


def recode_classes(reading: Reading, roles: Roles) -> Reading:
    """Return the reading with one set of keys for its classes, and the missing values gone."""
    label, columns = reading.label, [reading.label, *reading.predictions]
    apart = _distinct_spellings(reading, [column.spellings for column in columns], roles)
    names = [renamed(column.spellings, roles.map_prediction, apart) for column in columns]
    names = [renamed(each, roles.map, apart) for each in (label.spellings, *names[1:])]
    apart = _distinct_spellings(reading, names, roles)
    numbers = numbers_among(roles.missing)
    scores = [column.without(numbers) if numbers else column for column in reading.scores]
    if marks := set(label_keys([tidy(value) for value in roles.missing], apart)):
        # A mark that is meant for the scores, such as -1, must not take a class with it.
        if scores and len(label.classes.keys) == 2:
            marks = {mark for mark in marks if not is_number(mark)}
        elif scores != list(reading.scores):
            marks -= {key for each in names[1:] for key in label_keys(each, apart)}
        spelled = zip(label.spellings, names[0], strict=True)
        names[0] = [
            "" if marks & {*label_keys(pair, apart)} - {""} else pair[1] for pair in spelled
        ]
    label, *predictions = (
        column if new == column.spellings and not apart else column.relabelled(new, apart)
        for column, new in zip(columns, names, strict=True)
    )
    if predictions and not roles.map and twins(apart) - twins(roles.classes or ()):
        _check_twins(label, predictions[0], twins(apart))
    notes = list(reading.notes)
    for column, read, new in zip(columns, (label, *predictions), names, strict=True):
        notes += _notes(column, read, new)
    return replace(reading, label=label, predictions=predictions, scores=scores, notes=notes)


def _distinct_spellings(reading: Reading, names: Sequence[Sequence[str]], roles: Roles) -> set[str]:
    """Find the spellings that look like another class or like none, and that a model speaks of."""
    truth, listed = set(names[0]) - {""}, {*(roles.classes or ()), *(new for _, new in roles.map)}
    if not (odd := twins(truth | listed) | (truth & SIGNS)):
        return set()
    spoken = truth & {name for each in names[1:] for name in each}
    ends = [column.name.rstrip(")]\"'") for column in reading.scores]
    spoken |= {name for name in odd if ends[1:] and any(end.endswith(name) for end in ends)}
    spoken |= truth if len(reading.scores) == len(truth) > 2 else set()
    # Among numbers or yes and no, SAS and Weka write these signs for a value that is missing.
    is_worded = any(not is_number(k) and polarity(k) is None for k in map(class_key, truth - SIGNS))
    signs = (listed | spoken if is_worded else listed) & SIGNS
    return twins(spoken) | twins(listed) | sole_twins(truth) | signs


def _check_twins(label: Column, predicted: Column, apart: set[str]) -> None:
    """Ask whether labels that are spelled nearly alike are one class or two.

    Two classes are told apart better than chance, and sometimes confused. Spellings are not.
    """
    truth, answers = (np.array([*c.classes.keys, ""]) for c in (label, predicted))
    counts = np.zeros((len(truth), len(answers)))
    np.add.at(counts, (label.classes.codes, predicted.classes.codes), 1)
    same = total = expected = variance = 0.0
    merged: list[tuple[str, str]] = []
    for key in sorted({*map(class_key, apart)}):
        own = [
            name for name in apart if class_key(name) == key and name in truth and name in answers
        ]
        block = counts[np.ix_(*([list(side).index(n) for n in own] for side in (truth, answers)))]
        if cases := block.sum():
            luck = block.sum(axis=0) @ block.sum(axis=1) / cases**2
            same, total = same + block.trace(), total + cases
            expected, variance = expected + cases * luck, variance + cases * luck * (1 - luck)
            usual = own[block.sum(axis=1).argmax()]
            merged += [(name, usual) for name in sorted(own) if name != usual]
    is_told_apart = same - expected > _BEYOND_LUCK * variance**0.5
    errors = counts[np.isin(truth, list(apart))].sum() - total
    # Letters and version numbers differ in this way by design, and words mostly by accident.
    are_words = any(len(name) > 1 and not is_number(name) for name in apart)
    if (
        merged
        and (are_words or total >= _FEWEST_TO_TELL)
        and (not is_told_apart or (same == total and errors >= 20))
    ):
        as_written = tuple((name, name) for name in sorted(apart))
        raise InputError(
            f"{quote(merged[0][0])} and {quote(merged[0][1])} both appear in the true labels and "
            "in the predictions. Are they one class, or two?",
            option="map",
            answers=[Answer("One class", map=tuple(merged)), Answer("Two", map=as_written)],
        )


def _notes(column: Column, read: Column, names: Sequence[str]) -> list[Note]:
    where, pairs = f"In {quote(column.name)}", zip(column.spellings, names, strict=True)
    changes = [f"{quote(old)} as {quote(new)}" for old, new in pairs if new and old != new]
    listed = ", ".join(changes[:6]) + (f" and {len(changes) - 6:,} more" if changes[6:] else "")
    notes = [Note("classes_mapped", f"{where}, read {listed}.")] if changes else []
    odd = [n for n in names if plainly_spelled(n) != n and n not in read.classes.names]
    if odd := [name for name in odd if class_key(name) in read.classes.keys]:
        message = f"{where}, merged {quote_all(odd, 4)} with the plain spelling."
        notes.append(Note("spellings_merged", message))
    return notes
