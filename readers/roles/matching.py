"""Predictions that are coded otherwise than the truth, and the likeliest way to match them."""

import re

import numpy as np

from cutline.metrics.core.arrays import Floats, divide
from cutline.metrics.core.labels import Classes, is_number, same_class
from cutline.metrics.errors import Answer, InputError, quote, quote_all
from cutline.readers.column_roles import Roles
from cutline.readers.vocabulary import NEGATION, says

from .class_order import best_match
from .evidence import agreement
from .readings import Reading

_SURE = 3.5


def check_coding(written: Reading, reading: Reading, roles: Roles) -> None:
    """Ask if the predictions seem coded otherwise than the truth. A renaming answers that."""
    truth, columns = reading.label.classes, reading.predictions
    amounts = None if reading.count is None else np.nan_to_num(reading.count.numbers.values)
    # Whoever writes a matrix has named its classes.
    is_matched = bool(roles.map_prediction) or (amounts is not None and _is_square(reading))
    wishes = [{} if is_matched else _renaming(truth, column.classes, amounts) for column in columns]
    if roles.map_prediction and not roles.map and roles.low_is_positive is None:
        _check_renaming(written, reading)
    for column, wish in zip(columns, wishes, strict=True):
        own = column.classes
        is_apart = len(truth.keys) > 1 and not any(same_class(k, truth.keys) for k in own.keys)
        # A renaming that leaves no value unmatched is an answer.
        is_answered = roles.map and all(same_class(key, truth.keys) for key in own.keys)
        if not (is_apart or (wish and not is_answered)):
            continue
        answers = [_as_answer(truth, own, wish, roles)] if wish else []
        if not is_apart:
            kept = ((own.names[0], own.names[0]),)
            how = roles.no_answer or "wrong"
            answers.append(Answer("Take them as written", map_prediction=kept, no_answer=how))
        others = zip(columns, wishes, strict=True)
        if any(w.get(n, n) != wish[n] for c, w in others for n in {*c.classes.names} & {*wish}):
            answers = [
                Answer(f"Judge {quote(c.name)} alone", predictions=(c.name,)) for c in columns
            ]
        is_same = set(own.keys) == set(truth.keys)
        fits = "the same values as the true labels, but agrees far better with some of them swapped"
        lists = f"{quote_all(own.names, 6)}, but the true classes are {quote_all(truth.names, 6)}"
        raise InputError(
            f"{quote(column.name)} holds {fits if is_same else lists}. Match the values.",
            option="map_prediction",
            answers=answers,
        )


def _is_square(reading: Reading) -> bool:
    sides = [reading.label, *reading.predictions]
    keys = {column.classes.keys for column in sides}
    return len(keys) == 1 and len(reading.label.cells) == len(keys.pop()) ** 2


def _check_renaming(written: Reading, reading: Reading) -> None:
    """Ask about a renaming that spoils the fit, as one made for another file can."""
    for before, after in zip(written.predictions, reading.predictions, strict=True):
        right, left = (len(after.cells) * agreement(reading.label, c) for c in (before, after))
        if _is_far_more(right, left, _SURE):
            kept = ((before.classes.names[0],) * 2,)
            raise InputError(
                f"{quote(before.name)} agrees with the true labels far better before renaming "
                "than after. Was the renaming meant for another file?",
                option="map_prediction",
                answers=[
                    Answer("Take it as written", map_prediction=kept),
                    Answer("Rename it anyway", low_is_positive=False),
                ],
            )


def _is_far_more(one: float, other: float, deviations: float) -> bool:
    """Return the outcome of a sign test between two counts of cases, the first twice the other."""
    return one > 2 * other and one - other > deviations * (one + other) ** 0.5


def _shifted(truth: Classes, own: Classes, counts: Floats) -> dict[str, str]:
    """Match classes that one side numbers from 0 and the other from 1; some may be absent."""
    if len(truth.keys) < 3 or not all(re.fullmatch(r"\d+", k) for k in (*own.keys, *truth.keys)):
        return {}
    predicted, true = (np.array(side.keys, float) for side in (own, truth))
    steps = true - predicted[:, None]
    for step in (1, -1):
        starts_apart = (predicted.min(), true.min()) == ((0, 1) if step > 0 else (1, 0))
        fits, stays = (counts[steps == each].sum() for each in (step, 0))
        # Each predicted value that is common enough to tell must fit the shift.
        is_usual = np.all(2 * (counts * (steps == step)).sum(axis=1) + 3 >= counts.max(axis=1))
        is_usual &= fits > 2 * counts[steps == -step].sum() and 5 * fits > counts.sum()
        if is_usual and _is_far_more(fits, stays, 2 if starts_apart else _SURE):
            return {n: str(int(key) + step) for n, key in zip(own.names, own.keys, strict=True)}
    return {}


def _renaming(truth: Classes, own: Classes, amounts: Floats | None) -> dict[str, str]:
    """Return the true class that each predicted value seems to mean, if any means another."""
    strange = [at for at, key in enumerate(own.keys) if not same_class(key, truth.keys)]
    if len(truth.keys) < 2 or not own.keys or not (strange or len(truth.keys) > 2):
        return {}
    both = (truth.codes + 1) * (len(own.keys) + 1) + own.codes + 1
    shape = len(truth.keys) + 1, len(own.keys) + 1
    counts = np.bincount(both, amounts, shape[0] * shape[1]).reshape(shape)[1:, 1:].T.astype(float)
    wrapped = _classes_inside(truth, [own.names[at] for at in strange])
    return wrapped or _shifted(truth, own, counts) or _by_cooccurrence(truth, own, counts, strange)


def _classes_inside(truth: Classes, answers: list[str]) -> dict[str, str]:
    """Match answers that say a class and more, such as "unsafe S3"."""
    worded = [name for name in truth.names if len(truth.names) * len(answers) < 10**5]
    patterns = {n: rf"(?<![\w.-]){re.escape(n)}(?![\w+#-]|[.,]\d)" for n in worded}
    found: dict[str, str] = {}
    for answer in answers:
        starts = [name for name in worded if re.match(patterns[name], answer, re.IGNORECASE)]
        inside = [name for name in worded if re.search(patterns[name], answer)]
        if len(inside) == 1 and says(answer.partition(inside[0])[0], NEGATION) and not starts:
            others = [name for name in worded if name not in inside]
            found |= {answer: others[0]} if len(others) == 1 else {}
        # Among many classes, "very good" may well be one more beside "good".
        elif starts or (len(inside) == 1 and (len(worded) == 2 or len(answer.split()) > 2)):
            found[answer] = max(starts or inside, key=len)
    return found


def _by_cooccurrence(
    truth: Classes, own: Classes, counts: Floats, strange: list[int]
) -> dict[str, str]:
    """Match values by `counts`, with a row for each predicted and a column for each true."""
    cases, place = counts.sum(), {key: at for at, key in enumerate(truth.keys)}
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / max(cases, 1)
    lift = np.nan_to_num(divide(counts - expected, np.sqrt(expected)))
    now = np.array([place.get(same_class(key, place) or "", -1) for key in own.keys])
    unspoken, values = set(place.values()) - set(now), np.arange(len(now))
    best = lift.argmax(axis=1)
    if len(now) <= len(place):
        best = best_match(lift)
    excess = counts - expected
    gain = excess[values, best].sum() - excess[values, now][now >= 0].sum()
    is_run = len(now) == len(place) and all(map(is_number, (*own.keys, *truth.keys)))
    steps = {float(a) - float(b) for a, b in zip(own.keys, place, strict=False)} if is_run else {0}
    if len(steps) == 1 and steps != {0}:
        best = values if len(now) > 2 or gain <= 0 else best
    elif len(place) == 2 or gain <= _gain_by_chance(cases, len(place)):
        meant = [at for at in strange if best[at] in unspoken]
        is_whole = len(now) == len(place) == 2 or 2 * counts[strange].sum() > cases
        meant = [at for at in meant if counts[at, best[at]] >= max(3, counts[at].sum() / 2)]
        if not (unspoken and (is_whole or meant)):
            return {}
        best = best if is_whole else np.where(np.isin(values, meant), best, now)
    if 1 < len(strange) == len(now) < len(place) and set(lift.argmax(axis=0)) == set(values):
        # Five stars against three words: it is the truth that has classes to merge.
        pairs = zip(truth.names, lift.argmax(axis=0), strict=True)
        return {name: own.names[at] for name, at in pairs}
    return {own.names[at]: truth.names[best[at]] for at in values if best[at] != now[at]}


def _gain_by_chance(cases: float, classes: int) -> float:
    """Return more cases than the best of all matchings gains where there is nothing to find."""
    return float(np.sqrt(2 * cases * np.log(classes)) + 2 * np.sqrt(cases / classes) + classes)


def _as_answer(truth: Classes, own: Classes, wish: dict[str, str], roles: Roles) -> Answer:
    for name in sorted(set(wish.values())):
        alike = [each for each in own.names if each.casefold().startswith(name.casefold())]
        if any(map(wish.get, alike)) and all(wish.get(each, each) == name for each in alike):
            wish = {old: new for old, new in wish.items() if old not in alike} | {f"{name}*": name}
    pairs = tuple(wish.items())
    text = ", ".join(f"{quote(old, 40)} is {quote(new, 40)}" for old, new in pairs[:5])
    text += ", …" if pairs[5:] else ""
    if set(wish) <= set(own.names) or set(wish.values()) <= set(truth.names):
        return Answer(text, map_prediction=pairs)
    return Answer(text, map=roles.map + pairs)
