"""Labels that look like a third class in a file about two, and are not one."""

from collections.abc import Collection
from difflib import SequenceMatcher

from ...core.labels import Classes, is_number, is_yes_and_no
from ...errors import quote
from ..numbers import MISSING_WORDS
from ..vocabulary import TOTAL

# "None" and "NA" can be real classes, so only rarity marks them as missing.
_MAYBE_CLASSES = {"none", "na", "n/a", "nil", "missing", "unknown", "-"}
_RARE_SHARE = 0.1
_ALIKE = 0.65
_FEWEST_TO_ADD = 10


def find_strays(classes: Classes, vouched: Collection[str]) -> dict[str, str]:
    """Each stray label's key, and why it is not a class.

    `vouched` are the classes that a model predicts or has a column for.
    """
    size_of = dict(zip(classes.keys, classes.sizes, strict=True))
    real = [key for key in size_of if key not in MISSING_WORDS]
    main = sorted(real, key=size_of.__getitem__, reverse=True)[:2]
    if len(main) < 2:
        return {}
    rare = max(1, _RARE_SHARE * sum(classes.sizes))
    strays = {}
    for key in size_of.keys() - {*main, *vouched}:
        name = quote(classes.name_of(key))
        meant = max(main, key=lambda other: _likeness(key, other))
        if key in MISSING_WORDS and (key not in _MAYBE_CLASSES or size_of[key] <= rare):
            strays[key] = f"the label {name} marks a missing value"
        elif size_of[key] == 1 and _is_total(key, {other: size_of[other] for other in main}):
            strays[key] = f"the label {name} looks like a total of the other rows"
        elif size_of[key] > max(1, _RARE_SHARE * size_of[meant]):
            continue
        elif _likeness(key, meant) >= _ALIKE:
            strays[key] = (
                f"the label {name} looks like a misspelling of {quote(classes.name_of(meant))}"
            )
        elif is_yes_and_no(main) and not is_number(key) and all(map(is_number, main)):
            strays[key] = f"the label {name} is not a number, as the others are"
    # With a real third class, nothing says that these are not classes as well.
    return strays if len(size_of) - len(strays) == 2 else {}


def _is_total(key: str, size_of: dict[str, int]) -> bool:
    """Whether a lone label says "total", or is the sum or the mean of the other labels."""
    rows = sum(size_of.values())
    if rows < _FEWEST_TO_ADD or not all(map(is_number, [key, *size_of])):
        return rows >= _FEWEST_TO_ADD and bool(TOTAL.match(key))
    value, total = float(key), sum(float(other) * size for other, size in size_of.items())
    # Beside 0 and 1, a lone 2 is as likely a class as a sum.
    return value == total > 2 or (value % 1 > 0 and abs(value - total / rows) <= 0.005)


def _likeness(first: str, second: str) -> float:
    digits = [[char for char in key if char.isdigit()] for key in (first, second)]
    if digits[0] != digits[1] or max(len(first), len(second)) > 200:
        return 0
    if sorted(first) == sorted(second):
        return 1
    return SequenceMatcher(None, first, second).ratio()
