"""Labels that look like one more class, and are not one."""

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from cutline.metrics.core.labels import Classes, is_number, is_yes_and_no
from cutline.metrics.errors import quote

from ..numbers import MISSING_WORDS
from ..vocabulary import TOTAL

# "None" and "NA" can be real classes, so only rarity marks them as missing.
_OFTEN_CLASSES = {"none", "nil", "unknown"}
_MAYBE_CLASSES = _OFTEN_CLASSES | {"na", "n/a", "missing", "-"}
_RARE_SHARE = 0.1
_ALIKE = 0.65
# Among many classes, real ones are often alike.
_ALIKE_AMONG_MANY = 0.75
_MOST_MISSPELLINGS = 50
_FEWEST_TO_ADD = 10
# Numbers that data sets give to the cases without a label, beside any negative one.
_MARKERS = {"99", "255", "999", "9999"}


def find_strays(
    classes: Classes, vouched: Collection[str], *, all_are_scored: bool = False
) -> dict[str, str]:
    """Each stray label's key, and why it is not a class.

    `vouched` are the classes that are listed, or that a model predicts or has a column for.
    `all_are_scored` says that the model has a column for every class that it knows.
    """
    marked = {
        key: f"the label {quote(key)} marks a case that has no label"
        for key in markers_among(classes.keys)
        # With only a score to go by, -1, 0 and 1 may well be three classes.
        if key not in vouched and (vouched or key != "-1" or len(classes.keys) > 3)
    }
    pairs = zip(classes.keys, classes.sizes, strict=True)
    size_of = {key: size for key, size in pairs if key not in marked}
    others = _beside_two(classes, size_of, vouched)
    return marked | (others or _beside_many(classes, size_of, vouched, all_are_scored))


def markers_among(keys: Collection[str]) -> list[str]:
    """Numbers far outside the run of the others, as -100 is beside 0, 1 and 2."""
    numbers = {key: float(key) for key in keys if is_number(key)}
    run = [value for key, value in numbers.items() if value >= 0 and key not in _MARKERS]
    if len(run) < 2 or min(run) > 1 or any(value % 1 for value in numbers.values()):
        return []
    below = [key for key, value in numbers.items() if value < 0]
    # Ratings from -2 to 2 are a run of their own.
    below = [] if {"-1", "-2"} <= set(below) else below
    return below + [key for key in _MARKERS & numbers.keys() if numbers[key] > 3 * max(run)]


def _beside_many(
    classes: Classes, size_of: dict[str, int], vouched: Collection[str], all_are_scored: bool
) -> dict[str, str]:
    if len(size_of) < 4:
        return {}
    # Of the three largest classes the smallest, which neither strays nor one giant can sway.
    typical = sorted(size_of.values())[-3]
    rare = {key for key, size in size_of.items() if size <= max(1, _RARE_SHARE * typical)}
    main = [key for key in size_of if key in vouched or key not in rare]
    doubtful = [key for key in size_of if key not in vouched]
    strays = {}
    for key in doubtful:
        name = f"the label {quote(classes.name_of(key))}"
        is_few = size_of[key] <= _RARE_SHARE * sum(size_of.values())
        if key in MISSING_WORDS and (key in rare or (is_few and key not in _OFTEN_CLASSES)):
            strays[key] = f"{name} marks a missing value"
        elif key not in rare or len(rare - set(main)) > _MOST_MISSPELLINGS:
            continue
        elif size_of[key] == 1 and TOTAL.fullmatch(key):
            strays[key] = f"{name} looks like a total of the other rows"
        elif meant := _misspelled(key, main):
            like = quote(classes.name_of(meant))
            strays[key] = f"{name} looks like a misspelling of {like}; list the classes to keep it"
        elif all_are_scored:
            strays[key] = f"{name} is rare, and has no column of scores"
    return strays


def _misspelled(key: str, main: Sequence[str]) -> str | None:
    """The class that `key` is more like than any other class is."""
    meant = max(main, key=lambda other: _likeness(key, other), default=key)
    usual = max((_likeness(meant, other) for other in main if other != meant), default=0)
    likeness = _likeness(key, meant) if abs(len(key) - len(meant)) <= 2 else 0
    return meant if meant != key and likeness >= _ALIKE_AMONG_MANY and likeness > usual else None


def _beside_two(
    classes: Classes, size_of: dict[str, int], vouched: Collection[str]
) -> dict[str, str]:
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
