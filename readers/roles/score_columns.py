"""Which score columns make one model, and which class each of them points to.

Names decide that here. Where they leave only the columns' order, class_order.py tests it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import filterfalse

import numpy as np

from cutline.metrics.core.labels import in_order, is_number, is_yes_and_no, polarity, same_class
from cutline.metrics.core.score import PLUS, added
from cutline.metrics.errors import InputError
from cutline.readers import limits
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.vocabulary import normalize_name, says, subject, words

from .class_names import by_shared_parts, named_class

_NUMBERED = re.compile(r"(.*?)(\d+)\W*")


class Matched(StrEnum):
    BY_NAME = "by name"
    BY_POSITION = "by position, with the classes in sorted order"
    BY_NUMBERING = "by the file's own numbering of the classes"
    BY_PREDICTIONS = "by the file's own predictions"
    AS_CHOSEN = "as chosen"


@dataclass(frozen=True)
class ScoreGroup:
    """One model's columns, by the class that each points to; None if its name does not say.

    `also` is a second such column, which adds up to one with the first. `matched` says how the
    columns were given their classes.
    """

    columns: dict[str | None, Column]
    matched: Matched = Matched.BY_NAME
    also: Column | None = None


def group_scores(columns: Sequence[Column], keys: Sequence[str], label: str) -> list[ScoreGroup]:
    """Return the models among `columns`, in the order of their first columns.

    `keys` are in the order that columns without a class in their names are assumed to have.
    """
    by_stem: dict[tuple[str, bool], dict[str, Column]] = defaultdict(dict)
    place = {column: index for index, column in enumerate(columns)}
    groups = [
        ScoreGroup(dict(sorted(members.items(), key=lambda pair: place[pair[1]])))
        for members in named_alike(columns, keys)
    ]
    grouped, plain = {column for group in groups for column in group.columns.values()}, []
    for column in filterfalse(grouped.__contains__, columns):
        stem, suffix = _split(column.name, keys, label)
        if suffix is None or suffix in by_stem[stem, is_number(suffix)]:
            plain.append(column)
        else:
            by_stem[stem, is_number(suffix)][suffix] = column

    for (stem, _), members in by_stem.items():
        if group := _as_one_model(stem, members, keys, label):
            groups.append(group)
        else:
            plain += members.values()
    plain.sort(key=place.__getitem__)
    # More than this are past the limit on models, however they pair up.
    may_pair = len(keys) <= 2 and len(plain) <= 2 * limits.MOST_MODELS
    while plain:
        column = plain.pop(0)
        twin = next((c for c in plain if sum_to_whole([column, c])), None) if may_pair else None
        if twin is not None:
            plain.remove(twin)
        groups.append(_by_difference(column, twin, keys) or ScoreGroup({None: column}, also=twin))
    return sorted(groups, key=lambda group: min(map(place.__getitem__, group.columns.values())))


def named_alike(columns: Sequence[Column], keys: Sequence[str]) -> list[dict[str, Column]]:
    """Find each model whose columns hold their classes inside their names, not at an end."""
    # Beside classes 0, 1 and 2, or A and B, names that differ so may be those of several models.
    is_plain = len(keys) > 2 and all(len(key) > 1 and not is_number(key) for key in keys)

    def is_model(members: dict[str, Column]) -> bool:
        at_an_end = all(named_class(column.name, [key]) for key, column in members.items())
        return not at_an_end and (is_plain or sum_to_whole(list(members.values())))

    return by_shared_parts(columns, keys, is_model)


def sum_to_whole(columns: Sequence[Column]) -> bool:
    """Return whether the columns share out one whole (1 or 100), allowing for rounding."""
    totals = np.sum([column.sampled_numbers for column in columns], axis=0)
    totals = totals[np.isfinite(totals)]
    slack = min(0.0051 * len(columns), 0.5)
    near = (np.abs(totals / whole - 1) <= slack for whole in (1, 100))
    return len(totals) > 0 and any(np.mean(rows) > 0.95 for rows in near)


def differing_words(first: Column, second: Column) -> tuple[str, str]:
    """Return the words that each name alone has: "0" and "1" of prob_0_xgb and prob_1_xgb."""
    one, other = words(first.name), words(second.name)
    return " ".join(w for w in one if w not in other), " ".join(w for w in other if w not in one)


def _by_difference(first: Column, second: Column | None, keys: Sequence[str]) -> ScoreGroup | None:
    if second is None:
        return None
    named = [same_class(word, keys) for word in differing_words(first, second)]
    if None in named or named[0] == named[1]:
        return None
    return ScoreGroup(dict(zip(named, (first, second), strict=True)))


def _split(name: str, keys: Sequence[str], label: str) -> tuple[str, str | None]:
    """Return a column's name without its class, and that class or a number in its place."""
    named, text = named_class(name, keys), " ".join(words(name))
    denied = rf"\b(?:{'|'.join(known.NEGATION)}) (?={re.escape(' '.join(subject(label)))}$)"
    # Under a column "churn" of 0 and 1, "p_not_churn" points to 0.
    if not named and subject(label) and len(keys) == 2 and is_yes_and_no(keys):
        stem, denials = re.subn(denied, "", text)
        if denials:
            return stem, next(key for key in keys if not polarity(key))
    if not named and (inside := re.fullmatch(r"(.*\bclass) (\d+) (\D+)", text)):
        return f"{inside[1]} {inside[3]}", inside[2]
    if named:
        stem, key = named
        if not is_number(key) and len(keys) == 2 and known.NEGATION & set(stem.split()[-1:]):
            return " ".join(stem.split()[:-1]), next(other for other in keys if other != key)
        return named
    if numbered := _NUMBERED.fullmatch(normalize_name(name)):
        return " ".join(words(numbered[1])), str(int(numbered[2]))
    *start, last = words(name) or [""]
    # "prob_pos" and "p_true" name the class 1 too, but a lone letter is more often a model.
    return " ".join(start), same_class(last, keys) if len(last) > 1 else None


def _as_one_model(
    stem: str, members: dict[str, Column], keys: Sequence[str], label: str
) -> ScoreGroup | None:
    """Group columns that differ only in a last word or number, if those are the classes."""
    columns = list(members.values())
    if len(members) == 1:
        [(suffix, column)] = members.items()
        key = same_class(suffix, keys)
        about_scores = not stem or says(stem, known.SCORE | known.PREDICTED)
        # In "xgb_score_1" the number is more likely the model's than a class.
        has_subject = bool(set(subject(stem)) - set(words(label)) - {"of"})
        after_probability = not known.PROBABILITY.isdisjoint(stem.split()[-1:])
        numbered_model = is_number(suffix) and has_subject and not after_probability
        if key and (about_scores or not is_number(suffix)) and not numbered_model:
            return ScoreGroup({key: column})
        return None
    if not all(map(is_number, members)):
        # Beside classes A and B, "model_a" and "model_b" are still two models.
        lettered = len(keys) == 2 and all(len(suffix) == 1 for suffix in members)
        models = (
            lettered and not says(stem, known.RAW | known.PROBABILITY) and not sum_to_whole(columns)
        )
        return ScoreGroup(dict(members.items())) if members and not models else None
    per_class = len(members) == len(keys)
    vector = says(stem, known.RAW) or columns[0].name.endswith("]") or (len(keys) > 2 and per_class)
    if not (vector or sum_to_whole(columns)):
        return None
    if set(keys) <= set(members):
        # A vector's places are not names, even where the classes are 0, 1 and 2 as well.
        is_vector = columns[0].name.endswith("]")
        matched = Matched.BY_POSITION if is_vector else Matched.BY_NAME
        return ScoreGroup({number: members[number] for number in in_order(members)}, matched)
    if not per_class:
        return None
    in_turn = (members[number] for number in in_order(members))
    return ScoreGroup(dict(zip(keys, in_turn, strict=True)), Matched.BY_POSITION)


def renamed_group(group: ScoreGroup, new_key: Callable[[str], str]) -> ScoreGroup:
    """Return the group with its classes renamed. Those that merge add their probabilities."""
    parts: dict[str | None, list[Column]] = defaultdict(list)
    for key, column in group.columns.items():
        parts[key and new_key(key)].append(column)
    if len(parts) < len(group.columns) and not sum_to_whole(list(group.columns.values())):
        raise InputError(
            "Classes with a column of scores each can be merged only if those are probabilities "
            "that add up to one. Convert them, or judge the predicted classes alone.",
            option="map",
        )
    columns = {key: merged[0] for key, merged in parts.items()}
    for key, merged in parts.items():
        if len(merged) > 1:
            total = added([column.numbers.values for column in merged])
            columns[key] = merged[0].with_numbers(PLUS.join(c.name for c in merged), total)
    return ScoreGroup(columns, Matched.AS_CHOSEN)
