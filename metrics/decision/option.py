"""A rule with a name, for the table of options."""

from dataclasses import dataclass

from .assessment import Assessment
from .rule import DecisionRule


@dataclass(frozen=True, eq=False)
class Option:
    """A named rule, with its letter on the chart as its `mark`."""

    name: str
    mark: str
    assessment: Assessment

    @property
    def rule(self) -> DecisionRule:
        return self.assessment.rule

    @property
    def column(self) -> str | None:
        """The column that says yes or no, for a rule that is no model's."""
        return None if self.rule.model else self.rule.score.answer
