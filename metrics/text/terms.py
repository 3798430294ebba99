"""The user's own words for a case, a positive, the action and the money."""

import re
from dataclasses import dataclass

from ..errors import quote
from .number_formats import format_count, format_money


@dataclass(frozen=True)
class Noun:
    one: str
    many: str

    @classmethod
    def of(cls, text: str) -> "Noun":
        """An English noun, or both its forms around a slash.

        >>> Noun.of("policy").many, Noun.of("batch").many, Noun.of("person/people").many
        ('policies', 'batches', 'people')
        """
        one, _, many = (part.strip() for part in text.partition("/"))
        if re.search(r"[^aeiou]y$", one):
            return cls(one, many or f"{one[:-1]}ies")
        return cls(one, many or one + ("es" if re.search(r"(ss|us|x|ch|sh)$", one) else "s"))

    def counted(self, amount: float) -> str:
        return f"{format_count(amount)} {self.one if amount == 1 else self.many}"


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


PLAIN_WORDS = Words()
