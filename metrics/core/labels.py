"""Labels as people type them, turned into classes, and the choice of the positive one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from cutline.metrics.errors import Answer, InputError, quote, quote_all

from .arrays import Bools, Floats, Ints

# Each word for "yes" beside its opposite.
_OPPOSITES = (
    ("1", "0"),
    ("1", "-1"),
    ("true", "false"),
    ("t", "f"),
    ("yes", "no"),
    ("y", "n"),
    ("positive", "negative"),
    ("pos", "neg"),
    ("+", "-"),
    ("ja", "nein"),
    ("wahr", "falsch"),
    ("oui", "non"),
    ("vrai", "faux"),
    ("sí", "no"),
    ("si", "no"),
    ("verdadero", "falso"),
    ("sim", "não"),
)
_YES = frozenset(yes for yes, _ in _OPPOSITES)
_NO = frozenset(no for _, no in _OPPOSITES)
_NEGATION = re.compile(r"(?:not|non|no)[ _-]?(.+)")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\ufeff]")
# Each full-width letter, digit and sign, as its usual form.
NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
# Signs that can be part of a name stay, as in A*, C#, B- and (0,10].
_DRESSED = re.compile(
    r"""(.*[^.,;:!?。、…])[.,;:!?。、…]+|["'`“\u2018«「](.+)["'`”’»」]|\*\*?([^*]+)\*\*?"""
    r"|\(([^(),]+)\)|\[([^\[\],]+)\]"
)
_MOST_WRAPPINGS, _LONGEST_LABEL = 4, 200
_NUMBER = re.compile(r"[+-]?\d{1,30}(?:[.,]\d{0,30})?(?:e[+-]?\d{1,2})?")


def tidy(text: object) -> str:
    """Return text with composed accents, single spaces and no invisible marks."""
    if isinstance(text, bytes):
        text = text.decode(errors="backslashreplace")
    visible = _INVISIBLE.sub("", str(text))
    return " ".join(unicodedata.normalize("NFC", visible).split())


def plainly_spelled(text: str) -> str:
    """Strip full-width forms, and the punctuation of a sentence or a quotation around the text."""
    text = text if text.isascii() else text.translate(NARROW)
    for _ in range(_MOST_WRAPPINGS):
        if len(text) > _LONGEST_LABEL or not (dressed := _DRESSED.fullmatch(text)):
            break
        inner = next(filter(None, dressed.groups())).strip()
        text = inner if any(map(str.isalnum, inner)) else text
    return text


def class_key(label: object) -> str:
    """Return what two spellings of one class have in common.

    >>> class_key(" Yes "), class_key("1.0"), class_key(True)
    ('yes', '1', 'true')
    >>> class_key("**Yes.**"), class_key("\\uff11"), class_key("C++"), class_key("?")
    ('yes', '1', 'c++', '?')
    """
    text = plainly_spelled(tidy(label)).casefold()
    number = text.replace("−", "-")
    if _NUMBER.fullmatch(number):
        return f"{Decimal(number.replace(',', '.')).normalize():zf}"
    return text


def twins(spellings: Iterable[str]) -> set[str]:
    """Return the spellings that share their key with another, and might still be a class apart.

    The ways to write yes, no or a whole number are conventions, and never two classes.

    >>> sorted(twins(["a", "A", "b", "1.1", "1.10", "2", "2.0"])), twins(["yes", "YES", "no"])
    (['1.1', '1.10', 'A', 'a'], set())
    """
    keys = {spelling: class_key(spelling) for spelling in spellings if spelling}
    uses = Counter(keys.values())
    if is_yes_and_no(uses):
        return set()
    return {s for s, key in keys.items() if uses[key] > 1 and not re.fullmatch(r"-?\d+", key)}


def class_keys(names: Sequence[str], apart: Collection[str] | None = None) -> list[str]:
    """Return each name's key. Those `apart` are their own: by default, every twin.

    >>> class_keys(["a", "A", "B"]), class_keys(["a", "A", "B"], ())
    (['a', 'A', 'b'], ['a', 'a', 'b'])
    """
    apart = twins(names) if apart is None else apart
    return [name if name in apart else class_key(name) for name in names]


def sole_twins(names: Collection[str]) -> set[str]:
    """Return two twins that are all the labels there are, since one class is no problem to set."""
    written = set(names) - {""}
    pair = twins(written) if len(written) == 2 else set()
    return {name for name in pair if polarity(class_key(name)) is None}


def is_number(key: str) -> bool:
    return bool(_NUMBER.fullmatch(key))


def polarity(key: str) -> bool | None:
    """Return True for 1, yes, true and the like, False for their opposites, else None."""
    return True if key in _YES else False if key in _NO else None


def opposites(key: str) -> list[str]:
    """Return the conventional words for the other class, commonest first."""
    return [no if key == yes else yes for yes, no in _OPPOSITES if key in (yes, no)]


def is_yes_and_no(keys: Collection[str]) -> bool:
    # Y, N and T are three letters.
    are_letters = len(keys) > 2 and all(len(key) == 1 and key.isalpha() for key in keys)
    return {polarity(key) for key in keys} == {True, False} and not are_letters


def in_order(keys: Iterable[str]) -> list[str]:
    """Sort numbers by value, then words alphabetically."""
    return sorted(keys, key=lambda key: (0, float(key), key) if is_number(key) else (1, 0, key))


def as_people_sort(name: str) -> list[tuple[int, float, str]]:
    """Return a key under which a number counts by its value, wherever it stands in a name.

    >>> sorted(["Grade 10", "other", "grade 2", "10", "-1", "2.5"], key=as_people_sort)
    ['-1', '2.5', '10', 'grade 2', 'Grade 10', 'other']
    """
    if is_number(key := class_key(name)):
        return [(0, float(key), "")]
    parts = re.split(r"([0-9]+)", name.casefold())
    return [(0, float(p), "") if at % 2 else (1, 0, p) for at, p in enumerate(parts) if p]


def in_sklearn_order(names: Mapping[str, str]) -> list[str]:
    """Return the keys of named classes, in the order of a scikit-learn model's `classes_`.

    >>> in_sklearn_order({"normal": "normal", "probe": "Probe", "dos": "DoS"})
    ['dos', 'probe', 'normal']
    """
    return in_order(names) if all(map(is_number, names)) else sorted(names, key=names.__getitem__)


@dataclass(frozen=True)
class Classes:
    """A column of labels. `codes` index `keys` and `names`; -1 marks a missing label."""

    codes: Ints
    keys: tuple[str, ...]
    names: tuple[str, ...]
    sizes: tuple[int, ...]

    @classmethod
    def from_spellings(
        cls, codes: Ints, spellings: Iterable[object], keys: Iterable[str] | None = None
    ) -> "Classes":
        """Merge spellings that share a key, under the commonest one. An empty key is missing."""
        names = [tidy(spelling) for spelling in spellings]
        keys = class_keys(names, sole_twins(names)) if keys is None else list(keys)
        shifted = np.add(codes, 1, dtype=np.intp)
        uses = np.bincount(shifted, minlength=len(names) + 1)[1:]
        name_of: dict[str, str] = {}
        size_of: dict[str, int] = {}
        for index in np.argsort(-uses, kind="stable"):
            if (key := keys[index]) and uses[index]:
                name_of.setdefault(key, key if is_number(key) else names[index])
                size_of[key] = size_of.get(key, 0) + int(uses[index])
        code_of = {key: code for code, key in enumerate(in_order(name_of))}
        recode = np.array([-1, *(code_of.get(key, -1) for key in keys)], np.intp)
        return cls(
            recode.take(shifted),
            tuple(code_of),
            tuple(name_of[key] for key in code_of),
            tuple(size_of[key] for key in code_of),
        )

    def among(self, rows: Bools) -> "Classes":
        """Return the labels of some rows, without the classes that only the other rows have."""
        if rows.all():
            return self
        return Classes.from_spellings(self.codes[rows], self.names, self.keys)

    def counting(self, counts: Floats | None) -> "Classes":
        """Return the same labels, sized as if each row were repeated `counts` times."""
        if counts is None:
            return self
        sizes = np.bincount(self.codes, counts, minlength=len(self.keys))
        return replace(self, sizes=tuple(int(size) for size in sizes))

    def rows_of(self, key: str) -> Bools:
        if key not in self.keys:
            return np.zeros(len(self.codes), bool)
        return np.asarray(self.codes == self.keys.index(key))

    def name_of(self, key: str) -> str:
        return self.names[self.keys.index(key)] if key in self.keys else key

    def name_of_rest(self, key: str) -> str:
        """Return what to call the cases that are not of this class."""
        rest = [name for other, name in zip(self.keys, self.names, strict=True) if other != key]
        return rest[0] if len(rest) == 1 else f"not {self.name_of(key)}"


def conventional_positive(keys: Collection[str]) -> str | None:
    """Return the class that convention makes positive, even if only its opposite occurs.

    >>> [conventional_positive(keys) for keys in (["no", "yes"], ["0"], ["1", "2"], ["f", "m"])]
    ['yes', '1', '2', None]
    """
    if set(keys) == {"1", "2"}:
        return "2"
    if len(keys) == 1:
        [only] = keys
        return only if polarity(only) else next(iter(opposites(only)), None)
    if len(keys) != 2:
        return None
    first, second = keys
    for key, other in ((first, second), (second, first)):
        negated = _NEGATION.fullmatch(other)
        # A lone letter is a yes only beside a no: "t" and "c" may be treatment and control.
        spelled_out = len(key) > 1 or not key.isalpha()
        if polarity(key) and (polarity(other) is False or (spelled_out and not polarity(other))):
            return key
        if negated and negated[1] == key:
            return key
    return None


def same_class(key: str, keys: Collection[str]) -> str | None:
    """Return the one of `keys` that `key` stands for: itself, or its like ("true" for "1")."""
    if key in keys:
        return key
    if polarity(key) is None or any(polarity(other) is None for other in keys):
        return None
    alike = [other for other in keys if polarity(other) == polarity(key)]
    both_numbers = len(alike) == 1 and is_number(key) and is_number(alike[0])
    return alike[0] if len(alike) == 1 and not both_numbers else None


def find_class(name: object, keys: Collection[str]) -> str | None:
    """Return the one of `keys` that a label names, as it is spelled or else by its key."""
    return tidy(name) if tidy(name) in keys else same_class(class_key(name), keys)


def choose_positive(
    classes: Classes,
    requested: object = None,
    named_by_score: str | None = None,
    implied: Collection[str] = (),
) -> tuple[str, str]:
    """Return the positive class's key, and the reason for the choice if it was not requested.

    `implied` are classes that may be requested although no row has them.
    """
    keys = classes.keys
    conventional = conventional_positive(keys)
    if requested is not None:
        if found := find_class(requested, {*keys, *implied, *filter(None, [conventional])}):
            return found, ""
        first = classes.name_of(choose_positive(classes)[0]) if len(keys) == 2 else None
        pair = sorted(classes.names, key=lambda name: name != first) if first else []
        raise InputError(
            f"There is no class {quote(requested)}. Choose one of {quote_all(classes.names)}.",
            option="positive",
            answers=[Answer(f"It is {quote(n)}", positive=n) for n in pair],
        )
    if len(keys) > 2:
        raise InputError(
            f"There are {len(keys):,} classes: {quote_all(classes.names, 12)}. "
            "Choose one to judge against the rest, or correct the labels.",
            option="positive",
        )
    if conventional is not None:
        return conventional, "by convention"
    if named_by_score is not None:
        return named_by_score, "because the score column is named after it"
    if len(keys) == 1:
        return keys[0], "because it is the only class"
    if classes.sizes[0] == classes.sizes[1]:
        return keys[1], "because the classes are equally common and it sorts last"
    return keys[int(np.argmin(classes.sizes))], "because it is the rarer class"
