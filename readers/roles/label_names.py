"""Pairing each label with its column of scores, by their names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.table import TRUTH_SUFFIX

Words = tuple[str, ...]
# The words before and after a label's name, which all of one model's columns share.
Template = tuple[Words, Words]
_MOST_WORDS = 24
_AFFIX = "|".join(sorted((known.TRUTH | known.LABEL | {"is", "has"}) - known.EVERYDAY | {"gold"}))
_GAP = r"[\s_.:(\[-]+"
_AFFIXES = re.compile(rf"(?i)^(?:(?:{_AFFIX})(?:{_GAP}|(?=\d)))+|(?:{_GAP}(?:{_AFFIX})\)?)+$")


def words_of(name: str) -> Words:
    """Split a name, but keep "C" apart from "C++"."""
    return tuple(re.findall(r"[^\W\d]+|\d+|[^\w\s.,:;()\[\]{}/'\"=-]", known.normalize_name(name)))


def spellings(column: str) -> list[str]:
    """Return what a column of truths may call its label: in full, and without its role.

    >>> spellings("y_true_spam"), spellings("labels[2]")
    (['y_true_spam', 'spam'], ['labels[2]', '2'])
    """
    whole = column.removesuffix(TRUTH_SUFFIX)
    bare = _AFFIXES.sub("", whole)
    bare = bare[:-1] if bare[-1:] in ("]", ")") and not re.search(r"[\[(]", bare) else bare
    return list(dict.fromkeys(filter(None, [whole, bare])))


def by_template(
    names: Mapping[str, Sequence[str]], columns: Iterable[Column], *, of_tags: bool = False
) -> dict[Template, dict[str, tuple[str, Column]]]:
    """Return each template's columns, by the keys of `names`, with the spelling that they use.

    Unless they are `of_tags`, the keys name columns, and none of those is its own score.
    """
    owners: dict[Words, list[tuple[str, str]]] = defaultdict(list)
    for key, own in names.items():
        for stem, spelling in {words_of(each): each for each in own}.items():
            owners[stem].append((key, spelling))
    found: dict[Template, dict[str, tuple[str, Column]]] = defaultdict(dict)
    for column in columns:
        said = words_of(column.name)[:_MOST_WORDS]
        spans = [
            (start, end)
            for start in range(len(said))
            for end in range(start + 1, len(said) + 1)
            if len(own_of := owners.get(said[start:end], [])) == 1
            and (of_tags or own_of[0][0] != column.name)
        ]
        for start, end in spans:
            # "severe_toxic_score" is not for "toxic".
            if not any(a <= start and end <= b and b - a > end - start for a, b in spans):
                [(key, spelling)] = owners[said[start:end]]
                found[said[:start], said[end:]].setdefault(key, (spelling, column))
    return dict(found)


def filling(template: Template, column: Column) -> str:
    """Return the label that a column's name has in a template's place, or nothing."""
    (before, after), said = template, words_of(column.name)
    end = len(said) - len(after)
    if said[: len(before)] != before or said[end:] != after or end <= len(before):
        return ""
    return _as_written(said[len(before) : end], column)


def _as_written(some: Sequence[str], column: Column) -> str:
    written = re.search(r"[\W_]*".join(map(re.escape, some)), column.name, re.IGNORECASE)
    return written[0] if written else " ".join(some)


def model_name(template: Template, column: Column) -> str:
    """Return the template's words, without those at its ends that are about its role."""
    said = [*template[0], *template[1]]
    own = [at for at, word in enumerate(said) if word not in known.ROLE]
    return _as_written(said[own[0] : own[-1] + 1] if own else [*dict.fromkeys(said)], column)


def common_template(columns: Sequence[Column]) -> Template:
    """Return the words that some columns all start with."""
    starts = zip(*(words_of(column.name) for column in columns), strict=False)
    shared = []
    for place in starts:
        if len({*place}) > 1:
            break
        shared.append(place[0])
    return tuple(shared), ()
