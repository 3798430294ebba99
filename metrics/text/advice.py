"""A decision in plain words: the user's own, and none that needs statistics."""

from dataclasses import dataclass, replace

from ..confusion import Confusion
from ..core.whole_cases import whole
from ..costs import Costs, Stakes
from ..decision.assessment import Assessment
from ..decision.goal import Goal
from ..errors import quote
from ..model import Model
from ..uncertainty.intervals import Estimate
from .headlines import class_phrase
from .number_formats import format_cases, format_confidence, format_percent, format_threshold
from .terms import PLAIN_WORDS, Noun, Words

LIKELY = "“Likely” is a range that holds the true figure 19 times in 20, for cases like these."
_ALARMS = Noun("false alarm", "false alarms")


@dataclass(frozen=True)
class Advice:
    """The sentences about one model at its threshold, or at its two cuts."""

    assessment: Assessment
    goal: Goal
    costs: Costs | Stakes | None = None
    label: str | None = None
    words: Words = PLAIN_WORDS

    @property
    def model(self) -> Model:
        return self.assessment.model

    @property
    def _positives(self) -> Noun:
        return self.words.positives(class_phrase(self.model.positive, self.label))

    @property
    def _counts(self) -> Confusion[float]:
        return whole(self.assessment.counts)

    def action(self) -> str:
        counts, cases = whole(self.assessment.before_reviews), self.words.cases
        verb = self.words.action[:1].upper() + self.words.action[1:]
        flagged, total = format_cases(counts.flagged), format_cases(counts.total)
        further = "less" if self.model.ranking.low_is_positive else "more"
        cut = format_threshold(self.assessment.threshold)
        rule = f"with a score of {cut} or {further}"
        if (lower := self.assessment.rule.review_from) is not None and (
            reviews := self.assessment.reviews
        ):
            start, reviewed = format_threshold(lower), cases.counted(reviews)
            if counts.flagged == 0:
                return f"Have a person check the {reviewed} with a score of {start} or {further}."
            return (
                f"{verb} the {cases.counted(counts.flagged)} {rule}, and have a person check the "
                f"next {format_cases(reviews)}, as far as {start}."
            )
        if counts.flagged == 0:
            return f"{verb} none of the {total} {cases.many}."
        total += " that have a label" if self.model.defined_at else ""
        rule = rule if self.model.has_scores else "that the model picks"
        return f"{verb} the {cases.many} {rule}: {flagged} of the {total}."

    def outcome(self) -> str:
        counts, cases = self._counts, self.words.cases
        opening = "Once the checks are done, that" if self.assessment.reviews else "That"
        wrongly = (
            f"{cases.counted(counts.fp)} that you {self.words.action} "
            f"{'is a false alarm' if counts.fp == 1 else 'are false alarms'}"
        )
        if self.model.defined_at is not None:
            return f"Of those that have a label, {wrongly}. How many are missed cannot be known."
        return (
            f"{opening} catches {format_cases(counts.tp)} of the "
            f"{self._positives.counted(counts.positives)} and misses {format_cases(counts.fn)}; "
            f"{wrongly if counts.fp else 'there is no false alarm'}."
        )

    def against_today(self) -> str:
        if (rule := self.assessment.today) is None or self.model.defined_at is not None:
            return ""
        now, today = self._counts, whole(rule.counts)
        gained, raised = now.tp - today.tp, now.fp - today.fp
        caught = more_or_fewer(gained, self._positives)
        return f"Against today's rule, it catches {caught}, with {more_or_fewer(raised, _ALARMS)}."

    def assumptions(self) -> list[str]:
        """The costs and the limits, which stand before any sentence that rests on them."""
        return list(filter(None, [self._costs(), self._review_cost(), self._limits()]))

    def _amount(self, price: object) -> str:
        if not isinstance(price, int | float):
            return f"costs the amount in {quote(price, 30)}"
        way = "gains" if price < 0 else "costs"
        return f"{way} {self.words.money(abs(price))}" if price else "costs nothing"

    def _costs(self) -> str:
        costs, words, positive = self.costs, self.words, self._positives.one
        if isinstance(costs, Stakes):
            rate = costs.success_rate
            often = "every time" if rate == 1 else f"{format_confidence(rate)} of the time"
            return (
                f"To {words.action} one {words.cases.one} {self._amount(costs.action_cost)}. Each "
                f"{positive} {self._amount(costs.loss)}, and acting prevents that {often}."
            )
        if costs is None:
            return ""
        passing = f", a right pass {self._amount(costs.tn)}" * bool(costs.tn)
        return (
            f"Each missed {positive} {self._amount(costs.fn)}, a false alarm "
            f"{self._amount(costs.fp)}{passing} and a catch {self._amount(costs.tp)}."
        )

    def _review_cost(self) -> str:
        if self.assessment.rule.review_from is None and self.goal.cost_review is None:
            return ""
        return f"A person's check {self._amount(self.assessment.review_cost)}, and is always right."

    def _limits(self) -> str:
        goal, limits = self.goal, []
        if goal.max_flagged is not None:
            limits.append(f"can {self.words.action} at most {format_cases(goal.max_flagged)}")
        if goal.max_reviewed is not None:
            limits.append(f"can check at most {format_cases(goal.max_reviewed)}")
        if goal.min_recall:
            limits.append(f"must catch at least {format_confidence(goal.min_recall)}")
        if goal.min_precision:
            floor = format_confidence(goal.min_precision)
            limits.append(f"must be right at least {floor} of the time")
        return f"You {' and '.join(limits)}." * bool(limits)

    def keeps_limits(self, assessed: Assessment) -> bool:
        """On these cases."""
        most = self.goal.max_reviewed
        if most is not None and assessed.reviews > most * (1 + 1e-9):
            return False
        return bool(replace(self.goal, guarantee=None).allows(assessed.counts.as_arrays()))

    def breach(self) -> str:
        return "" if self.keeps_limits(self.assessment) else "This option breaks the limits."

    def savings(self) -> list[str]:
        """Against today's rule first, then against each other rule that the limits allow."""
        names = {
            "baseline": "today's rule",
            "nobody": "acting on nobody",
            "everybody": "acting on everybody",
            "default": f"a threshold of {format_threshold(self.model.default_threshold)}",
        }
        assessment, cost = self.assessment, self.assessment.cost
        is_default = assessment.rule.cuts == (self.model.default_threshold, None)
        sentences = [
            f"It {self._against(names[rival], saving)}."
            for rival, saving in assessment.savings.items()
            if rival == "baseline" or self.keeps_limits(assessment.alternatives[rival])
            if not (rival == "default" and is_default)
        ]
        if cost.value is not None and not sentences:
            return [f"In all, it costs {self._about(cost.value, cost)}{self._likely(cost, 1)}."]
        return sentences

    def _against(self, rival: str, saving: Estimate) -> str:
        if not saving.value:
            return f"costs the same as {rival}"
        amount = self._about(abs(saving.value), saving)
        likely = self._likely(saving, 1 if saving.value > 0 else -1)
        if saving.low is not None and saving.high is not None and saving.low < 0 < saving.high:
            ends = (
                self.words.rough_money(abs(end), saving.se) for end in (saving.low, saving.high)
            )
            seen = f"costs {amount} {'less' if saving.value > 0 else 'more'} than {rival} here"
            return f"{seen}, but that may be luck (likely from {' more to '.join(ends)} less)"
        if saving.value > 0:
            return f"saves {amount} against {rival}{likely}"
        return f"costs {amount} more than {rival}{likely}"

    def _about(self, amount: float, estimate: Estimate) -> str:
        return "about " * bool(estimate.se) + self.words.rough_money(amount, estimate.se)

    def _likely(self, estimate: Estimate, sign: int) -> str:
        if estimate.low is None or estimate.high is None:
            return ""
        ends = sorted((sign * estimate.low, sign * estimate.high))
        return f" (likely {' to '.join(self.words.rough_money(end, estimate.se) for end in ends)})"

    def about_scores(self) -> str:
        """For a reader who has not met a score before."""
        if not self.model.has_scores:
            return ""
        further = "lower" if self.model.ranking.low_is_positive else "higher"
        return (
            f"The model gives each {self.words.cases.one} a score: the {further} it is, the "
            f"likelier they are to be one of the {self._positives.many}."
        )

    def what_if(self) -> str:
        if not self.model.ranking.sample.fixed_mix:
            return ""
        return (
            f"This is a what-if: {self.words.cases.counted(self.model.ranking.total)}, "
            f"{format_percent(self.model.prevalence)} of them {self._positives.many}, with each "
            "group scoring as it does in the data."
        )


def more_or_fewer(change: float, noun: Noun) -> str:
    if not change:
        return f"as many {noun.many}"
    way = "more" if change > 0 else "fewer"
    return f"{format_cases(abs(change))} {way} {noun.one if abs(change) == 1 else noun.many}"
