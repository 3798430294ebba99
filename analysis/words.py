"""The user's own words for a case, a positive, the action and the money."""

import math
import re
from dataclasses import dataclass

from cutline.metrics.core.labels import class_key, is_number, polarity
from cutline.metrics.errors import quote
from cutline.metrics.formatting import format_cases, format_money

PERIODS = ("week", "month", "quarter", "year")
# What comes before an ending, and the ending in the singular and the plural. The first fit wins.
_ENDINGS = (
    (".*p", "erson", "eople"),
    (".*child", "", "ren"),
    (r"(?:.*\b|.*wo)m", "an", "en"),
    (".*(?:diagno|analy|cri|the)s", "is", "es"),
    (".*(?:movie|cookie|cache|[aeo]use|abuse)", "", "s"),
    (".*[^aeiou]", "y", "ies"),
    (".*(?:ss|us|x|ch|sh)", "", "es"),
    (".*[^s]", "", "s"),
)


@dataclass(frozen=True)
class Noun:
    one: str
    many: str

    @classmethod
    def of(cls, text: str) -> "Noun":
        """Return an English noun in either number, or both its forms around a slash.

        >>> Noun.of("policy").many, Noun.of("batch").many, Noun.of("person/people").many
        ('policies', 'batches', 'people')
        >>> Noun.of("customers"), Noun.of("policies").one
        (Noun(one='customer', many='customers'), 'policy')
        """
        word, _, many = (part.strip() for part in text.partition("/"))
        if many:
            return cls(word, many)
        for before, one, several in _ENDINGS:
            if found := re.fullmatch(f"({before})(?:{several}|{one})", word, re.IGNORECASE):
                return cls(found[1] + one, found[1] + several)
        return cls(word, f"{word}s")

    def counted(self, amount: float) -> str:
        written = format_cases(amount)
        return f"{written} {self.one if written == '1' else self.many}"


@dataclass(frozen=True)
class Words:
    """The user's nouns, and a verb as in "call 200 customers". `positive` defaults to the class."""

    case: str = "case"
    positive: str = ""
    action: str = "flag"
    currency: str = ""
    period: str = ""

    @property
    def verb(self) -> str:
        """The action, as it starts a sentence."""
        return self.action[:1].upper() + self.action[1:]

    @property
    def per(self) -> str:
        """What follows an amount that comes in each period, such as " a month"."""
        return f" a {self.period}" if self.period else ""

    @property
    def cases(self) -> Noun:
        return Noun.of(self.case)

    def positives(self, class_name: str) -> Noun:
        if self.positive:
            return Noun.of(self.positive)
        name = quote(class_name, 40)
        return Noun(f"{name} {self.cases.one}", f"{name} {self.cases.many}")

    def money(self, amount: float) -> str:
        return format_money(amount, self.currency)

    def rough_money(self, amount: float, se: float | None) -> str:
        """Round money to the first digit of its standard error, since the rest is noise.

        >>> Words(currency="$").rough_money(176415, 6089), Words().rough_money(12.345, 0.4)
        ('$176,000', '12.30')
        """
        return self.money(round(amount, -math.floor(math.log10(se))) if se else amount)


PLAIN_WORDS = Words()


def class_phrase(name: str, label: str | None, *, after_actually: bool = False) -> str:
    """Return a class's name, with its column where the name alone would say nothing.

    >>> class_phrase("fraud", "actual"), class_phrase("1", "churned")
    ('fraud', 'churned = 1')
    """
    key = class_key(name)
    is_bare = is_number(key) or (polarity(key) is not None and key not in {"positive", "negative"})
    # "Actually actual = 1" says no more than "actually 1".
    is_redundant = after_actually and re.search("actual|tru[et]", label or "", re.IGNORECASE)
    return f"{label} = {name}" if label and is_bare and not is_redundant else name
