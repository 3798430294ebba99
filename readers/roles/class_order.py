"""Which class each score column stands for, where only its place can say.

The file's own numbering or predictions may settle that. The truth can only contradict an order:
none is ever chosen because it scores best.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import scipy

from cutline.metrics.core.arrays import Floats, Ints, divide
from cutline.metrics.core.labels import Classes
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all
from cutline.readers.column import Column

from .evidence import codes_in, separates_classes
from .score_columns import Matched, ScoreGroup, sum_to_whole

# The share of a file's own predictions that the highest scores must give, to show the order.
_REPRODUCED = 0.9
# Another order fits far better if it gains this many standard deviations for each class moved.
_LEAST_GAIN = 0.3
_FEWEST_ROWS = 6


def as_listed(scores: Sequence[Column], keys: Sequence[str]) -> list[ScoreGroup]:
    """Group the scores into models, each with a column for each of these classes in turn."""
    if len(scores) % len(keys):
        raise InputError(
            f"There are {len(keys):,} classes in the list, but {len(scores):,} columns of scores: "
            f"{quote_all((column.name for column in scores), 6)}. List one class for each.",
            option="classes",
        )
    models = (scores[start:] for start in range(0, len(scores), len(keys)))
    return [ScoreGroup(dict(zip(keys, each, strict=False)), Matched.AS_CHOSEN) for each in models]


def refuse_misfit_scores(
    groups: Sequence[ScoreGroup], keys: Sequence[str], name_of: Callable[[str], str]
) -> None:
    """Refuse scores that share out one whole, but not over these classes."""
    columns = [column for group in groups for column in group.columns.values()]
    if groups and groups[0].matched is Matched.AS_CHOSEN and len(groups[0].columns) > 1:
        lacking = [name_of(key) for key in keys if key not in groups[0].columns]
        raise InputError(
            f"The list of classes lacks {quote_all(lacking, 6)}. Correct it or the labels, or "
            "choose one class to judge against the rest.",
            option="classes",
        )
    if len(columns) == len(groups) > 2 and sum_to_whole(columns):
        raise InputError(
            f"There are {len(columns):,} scores for each case, but {len(keys):,} true classes: "
            f"{quote_all(map(name_of, keys), 12)}. List the class of each score, in their order.",
            option="classes",
        )


def resolve_order(group: ScoreGroup, label: Column, own: Column | None) -> ScoreGroup:
    """Return the group in the order that the file itself shows, if it shows one."""
    if group.matched is not Matched.BY_POSITION:
        return group
    keys, columns = _keys(group), list(group.columns.values())
    numbered = label.class_numbers | ({} if own is None else own.class_numbers)
    if sorted(numbered.get(key, 0) for key in keys) == list(range(1, len(keys) + 1)):
        order = sorted(keys, key=numbered.__getitem__)
        return ScoreGroup(dict(zip(order, columns, strict=True)), Matched.BY_NUMBERING)
    if own is not None and (places := _predicted_order(columns, own, keys)) is not None:
        moved = dict(zip([keys[place] for place in places], columns, strict=True))
        return replace(group, columns=dict(moved.items()), matched=Matched.BY_PREDICTIONS)
    return group


def _keys(group: ScoreGroup) -> list[str]:
    return [key for key in group.columns if key is not None]


def _scores_and_codes(
    columns: Sequence[Column], classes: Classes, keys: Sequence[str]
) -> tuple[Floats, Ints, Ints]:
    """Return the scores, codes and positions of the rows with all scores and a class."""
    scores, codes = np.stack([c.numbers.values for c in columns]), codes_in(classes, keys)
    rows = np.flatnonzero((np.abs(scores) < 1e100).all(axis=0) & (codes >= 0))
    return scores[:, rows], codes[rows], rows


def best_match(merit: Floats) -> Ints:
    """Return a column for each row, so that the merits add up to most. A tie keeps the order."""
    if (merit.diagonal() >= merit.max(axis=1)).all():
        return np.arange(len(merit))
    return np.asarray(
        scipy.optimize.linear_sum_assignment(merit + 1e-9 * np.eye(*merit.shape), maximize=True)[1]
    )


def _predicted_order(columns: Sequence[Column], own: Column, keys: Sequence[str]) -> Ints | None:
    scores, codes, _ = _scores_and_codes(columns, own.classes, keys)
    size = len(keys)
    if size == 2 and len(np.unique(codes)) == 2 and separates_classes(columns[1], own):
        # Two classes may be told apart at any threshold.
        return best_match(_leads(scores, codes, np.ones(len(codes)))[0])
    highest = np.bincount(scores.argmax(axis=0) * size + codes, minlength=size**2)
    places = best_match(counts := highest.reshape(size, size).astype(float))
    return places if counts[np.arange(size), places].sum() > _REPRODUCED * len(codes) else None


def _leads(scores: Floats, codes: Ints, cases: Floats) -> tuple[Floats, Floats]:
    """Return each column's lead over its mean in each class, and its standard error.

    Both are in the column's standard deviations.
    """
    sizes = np.bincount(codes, cases, len(scores))
    leads = np.zeros((len(scores), len(scores)))
    for index, column in enumerate(scores):
        centred = column - np.average(column, weights=cases)
        spread = math.sqrt(np.average(centred**2, weights=cases))
        leads[index] = divide(np.bincount(codes, centred * cases, len(scores)), sizes * spread)
    return np.nan_to_num(leads), np.sqrt(divide(1 - sizes / sizes.sum(), sizes))


def _better_order(scores: Floats, codes: Ints, cases: Floats) -> Ints | None:
    """Return each column's class, if some order fits the truth better than luck allows."""
    leads, errors = _leads(scores, codes, cases)
    evidence = np.nan_to_num(divide(leads, errors))
    places, size = best_match(evidence), len(scores)
    highest = scores.argmax(axis=0)
    right, right_now = (np.mean(order[highest] == codes) for order in (places, np.arange(size)))
    if len(codes) >= _FEWEST_ROWS and right > _REPRODUCED and right_now <= 0.5:
        return places
    # The best of many orders gains about 2 √(ln K) on noise alone.
    beyond_luck, better = 2 * math.sqrt(math.log(size)) + 3, np.arange(size)
    for cycle in _cycles(places):
        gains = [np.mean(m[cycle, places[cycle]] - m[cycle, cycle]) for m in (evidence, leads)]
        if gains[0] > beyond_luck and gains[1] > _LEAST_GAIN:
            better[cycle] = places[cycle]
    return None if (better == np.arange(size)).all() else better


def _cycles(places: Ints) -> list[list[int]]:
    """Return the sets of columns that trade classes among themselves."""
    left, cycles = {index for index, place in enumerate(places) if index != place}, []
    while left:
        cycles.append(cycle := [left.pop()])
        while (following := int(places[cycle[-1]])) in left:
            left.remove(following)
            cycle.append(following)
    return cycles


def check_order(
    group: ScoreGroup, label: Column, counts: Floats | None, name_of: Callable[[str], str]
) -> None:
    """Ask about an order that the truth contradicts, unless the user chose it."""
    keys, columns = _keys(group), list(group.columns.values())
    # With two classes, an order that is known and does badly is just a model worse than chance.
    fewest = 2 if group.matched is Matched.BY_POSITION else 3
    if len(keys) < fewest or group.matched is Matched.AS_CHOSEN:
        return
    scores, codes, rows = _scores_and_codes(columns, label.classes, keys)
    cases = np.ones(len(rows)) if counts is None else np.nan_to_num(counts[rows])
    if cases.sum() == 0 or (places := _better_order(scores, codes, cases)) is None:
        return
    now, better = tuple(map(name_of, keys)), tuple(name_of(keys[place]) for place in places)
    raise InputError(
        f"The scores in {quote_all((column.name for column in columns), 3)}, matched "
        f"{group.matched}, fit the true labels far better as {quote_all(better, 8)} than as "
        f"{quote_all(now, 8)}. Which class is each score for?",
        option="classes",
        answers=[Answer(quote(", ".join(o), 70)[1:-1], classes=o) for o in (better, now)],
    )


def mapping_note(group: ScoreGroup, name_of: Callable[[str], str]) -> Note:
    names = [column.name for column in group.columns.values()]
    classes = "the classes" if group.matched is Matched.BY_NAME else None
    classes = classes or f"{quote_all(map(name_of, _keys(group)), 12)} in turn,"
    return Note("score_matched", f"Matched {quote_all(names, 4)} to {classes} {group.matched}.")
