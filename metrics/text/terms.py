"""The user's own words for a case, a positive, the action and the money."""

import math
import re
from dataclasses import dataclass

from ..errors import quote
from .number_formats import format_cases, format_money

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
        """An English noun in either number, or both its forms around a slash.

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
    """`action` is a verb, as in "call 200 customers". An empty `positive` uses the class's name."""

    case: str = "case"
    positive: str = ""
    action: str = "flag"
    currency: str = ""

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
        """To the first digit of its standard error, since those that follow are noise.

        >>> Words(currency="$").rough_money(176415, 6089), Words().rough_money(12.345, 0.4)
        ('$176,000', '12.30')
        """
        return self.money(round(amount, -math.floor(math.log10(se))) if se else amount)


PLAIN_WORDS = Words()
