"""A decision in the user's own words: what to do, what it assumes and what it is worth."""

from dataclasses import dataclass, replace

import numpy as np

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.words import Noun, Words, class_phrase
from cutline.metrics.confusion import Confusion
from cutline.metrics.costs import ActionCosts
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.goal import Goal
from cutline.metrics.errors import quote
from cutline.metrics.formatting import format_cases, format_confidence, format_threshold
from cutline.metrics.intervals import Estimate
from cutline.metrics.model import Model
from cutline.metrics.rounding import round_counts

ALARMS = Noun("false alarm", "false alarms")
# Today's rule may miss a limit by this share and still count as keeping it.
_LEEWAY = 0.02


@dataclass(frozen=True)
class Advice:
    """The sentences about one model under its rule.

    For a manager, they are `plain`: with no term of statistics, and no name of a column.
    """

    result: BinaryResult
    plain: bool = False

    @property
    def assessment(self) -> Assessment:
        return self.result.assessment

    @property
    def model(self) -> Model:
        return self.assessment.model

    @property
    def words(self) -> Words:
        return self.result.parameters.words

    @property
    def positives(self) -> Noun:
        name = class_phrase(self.model.positive, self.result.rows.label)
        if self.plain and name != self.model.positive and not self.words.positive:
            return Noun(f"positive {self.words.cases.one}", f"positive {self.words.cases.many}")
        return self.words.positives(name)

    @property
    def reference(self) -> tuple[str, Assessment]:
        """What every saving is held against: today's rule, or else doing nothing."""
        if today := self.assessment.today:
            return "today's rule", today
        return "acting on nobody", self.assessment.alternatives["nobody"]

    @property
    def _counts(self) -> Confusion[float]:
        return round_counts(self.assessment.counts)

    def reaching(self, cut: float, model: Model | None = None) -> str:
        """Describe the cases at a cut or beyond it, of this model or another."""
        ranking = (model or self.model).ranking
        further = "less" if ranking.low_is_positive else "more"
        if ranking.is_gain:
            amount = self.words.money(cut) if self.plain else format_threshold(cut)
            return f"with an expected gain of {amount} or more"
        return f"with a score of {format_threshold(cut)} or {further}"

    def action(self) -> str:
        counts, cases = round_counts(self.assessment.before_reviews), self.words.cases
        verb, rule = self.words.verb, self.reaching(self.assessment.threshold)
        flagged, total = format_cases(counts.flagged), format_cases(counts.total)
        lower, reviews = self.assessment.rule.review_from, self.assessment.reviews
        if lower is not None and reviews:
            if counts.flagged == 0:
                return f"Review the {cases.counted(reviews)} {self.reaching(lower)}."
            return (
                f"{verb} the {cases.counted(counts.flagged)} {rule}, and review the next "
                f"{format_cases(reviews)}, as far as {format_threshold(lower)}."
            )
        if counts.flagged == 0:
            return f"{verb} none of the {total} {cases.many}."
        total += " that have a label" if self.model.defined_at else self.words.per
        rule = rule if self.model.has_scores else "that the model picks"
        return f"{verb} the {cases.many} {rule}: {flagged} of the {total}."

    def outcome(self) -> str:
        counts, cases = self._counts, self.words.cases
        opening = "That"
        if self.assessment.reviews:
            in_all = f"you {self.words.action} {format_cases(counts.flagged)} in all"
            opening = f"After the reviews, {in_all}. That"
        wrongly = (
            f"{cases.counted(counts.fp)} that you {self.words.action} "
            f"{'is a false alarm' if counts.fp == 1 else 'are false alarms'}"
        )
        if self.model.defined_at is not None:
            return f"Of those that have a label, {wrongly}. How many are missed cannot be known."
        return (
            f"{opening} catches {format_cases(counts.tp)} of the "
            f"{self.positives.counted(counts.positives)} and misses {format_cases(counts.fn)}; "
            f"{wrongly if counts.fp else 'there is no false alarm'}."
        )

    def against_today(self) -> str:
        if (rule := self.assessment.today) is None or self.model.defined_at is not None:
            return ""
        now, today = self._counts, round_counts(rule.counts)
        caught = more_or_fewer(now.tp - today.tp, self.positives)
        raised = more_or_fewer(now.fp - today.fp, ALARMS)
        return f"Against today's rule, it catches {caught}, with {raised}."

    def assumptions(self) -> list[str]:
        """Return the costs and the limits, which stand before any sentence that rests on them."""
        limits = " and ".join(limits_in_words(self.result.goal, self).values())
        said = self._costs(), self._review_cost(), limits and f"The limits: {limits}."
        return list(filter(None, said))

    def _amount(self, price: object, among: bool | None = None) -> str:
        """Say what something costs. A column's average is over one class, or all the cases."""
        if isinstance(price, int | float):
            way = "gains" if price < 0 else "costs"
            return f"{way} {self.words.money(abs(price))}" if price else "costs nothing"
        if not self.plain:
            return f"costs the amount in {quote(price, 30)}"
        data = self.result.rows.predictions
        rows = np.ones_like(data.truth) if among is None else data.truth == among
        amounts = data.numbers(str(price), "loss", rows) @ (rows * data.sample.amounts)
        mean = amounts / (data.sample.amounts[rows].sum() or 1)
        return f"costs {self.words.money(float(f'{mean:.3g}'))} on average"

    def _costs(self) -> str:
        costs, words, positive = self.result.parameters.costs, self.words, self.positives.one
        if isinstance(costs, ActionCosts):
            rate = costs.success_rate
            often = "every time" if rate == 1 else f"{format_confidence(rate)} of the time"
            return (
                f"To {words.action} one {words.cases.one} {self._amount(costs.action_cost)}. Each "
                f"{positive} {self._amount(costs.loss, True)}, and acting prevents that {often}."
            )
        if costs is None:
            return ""
        negative = "one rightly left alone" if self.plain else "a true negative"
        passing = f", {negative} {self._amount(costs.tn, False)}" if costs.tn else ""
        return (
            f"Each missed {positive} {self._amount(costs.fn, True)}, a false alarm "
            f"{self._amount(costs.fp, False)}{passing} and a catch {self._amount(costs.tp, True)}."
        )

    def _review_cost(self) -> str:
        if self.assessment.rule.review_from is None and self.result.goal.cost_review is None:
            return ""
        return f"A review {self._amount(self.assessment.review_cost)}, and is always right."

    def broken_limits(self, assessed: Assessment) -> list[str]:
        """Describe the limits that a rule breaks on these cases. Today's may just miss them."""
        goal = replace(self.result.goal, guarantee=None)
        goal = goal.loosened(_LEEWAY) if assessed is self.assessment.today else goal
        kept = {name: bool(each) for name, each in goal.kept(assessed.counts.as_arrays()).items()}
        kept["max_reviewed"] = assessed.reviews <= (goal.max_reviewed or 0) * (1 + 1e-9)
        limits = limits_in_words(self.result.goal, self)
        return [said for name, said in limits.items() if not kept[name]]

    def keeps_limits(self, assessed: Assessment) -> bool:
        return not self.broken_limits(assessed)

    def breach(self, *, of_today: bool = False) -> str:
        rule = self.assessment.today if of_today else self.assessment
        if not rule or not (broken := " and ".join(self.broken_limits(rule))):
            return ""
        name = "Today's rule" if of_today else "This option"
        return f"{name} breaks the limits{f' ({broken})' if self.result.goal.limits[1:] else ''}."

    def savings(self) -> list[str]:
        """Say what it saves against the reference, then against each other rule that is allowed."""
        own, default = self.assessment, self.model.default_threshold
        names = {
            "baseline": "today's rule",
            "nobody": "acting on nobody",
            "everybody": "acting on everybody",
            "default": f"a threshold of {format_threshold(default)}",
        }
        said = [each.rule.cuts for each in (own, own.today) if each]
        return [
            f"It {self.against(names[other], saving)}.{'' if at else self.whole_period(saving)}"
            for at, (other, saving) in enumerate(own.held_out_savings.items())
            if not at or self.keeps_limits(own.alternatives[other])
            if not (other == "default" and (default, None) in said)
        ]

    def what_would_add(self, change: str, plan: Assessment) -> str:
        """Say what a change of plan would save, if it clearly would."""
        more = plan.saving(self.assessment)
        if not (more.value and (more.low or 0) > 0):
            return ""
        amount = self.words.rough_money(more.value, more.se)
        return f"{change} would save about {amount} more{self.words.per}."

    def whole_period(self, saving: Estimate) -> str:
        """Scale a saving up to the period, where the tuning rows are part of that."""
        share, period = self.result.share, self.result.spec.per
        if not period or share == 1 or not saving.value:
            return ""
        amount = self.words.rough_money(abs(saving.value) / share, (saving.se or 0) / share)
        part = format_confidence(round(share, 2))
        return f" That is for {part} of a {period}, and makes about {amount} a {period}."

    def against(self, other: str, saving: Estimate) -> str:
        """Say what a saving comes to, with its interval."""
        value, per = saving.value or 0, self.words.per
        if (amount := self.words.rough_money(abs(value), saving.se)) == self.words.money(0):
            return f"costs {'about ' if value else ''}the same as {other}"
        amount = f"{'about ' if saving.se else ''}{amount}{per}"
        if saving.low is not None and saving.high is not None and saving.low < 0 < saving.high:
            loss, gain = (
                self.words.rough_money(abs(e), saving.se) for e in (saving.low, saving.high)
            )
            seen = f"costs {amount} {'less' if value > 0 else 'more'} than {other} here"
            return f"{seen}, but that may be luck ({self._range_word} {loss} more to {gain} less)"
        interval = self.interval(saving, 1 if value > 0 else -1)
        said = (
            f"saves {amount} against {other}" if value > 0 else f"costs {amount} more than {other}"
        )
        return f"{said} ({interval})" if interval else said

    @property
    def _range_word(self) -> str:
        return "likely" if self.plain else "95% interval"

    def interval(self, estimate: Estimate, sign: int = 1) -> str:
        ends = sorted(sign * end for end in (estimate.low, estimate.high) if end is not None)
        shown = " to ".join(self.words.rough_money(end, estimate.se) for end in ends)
        return shown and f"{self._range_word} {shown}"

    def prices(self) -> list[str]:
        """Say what each limit costs, of those that cost anything."""
        decision = self.result.decision
        limits = limits_in_words(self.result.goal, self)
        names = {
            k: f"The limit ({v})" if len(limits) > 1 else "That limit" for k, v in limits.items()
        }
        return [
            f"{names[name]} costs about {self.words.money(float(f'{price:.2g}'))}{self.words.per}."
            for name, price in (decision.prices if decision else {}).items()
            if price >= 0.01
        ]


def limits_in_words(goal: Goal, advice: Advice) -> dict[str, str]:
    """Describe each limit that is set, by its name."""
    cases, plain = advice.words.cases, advice.plain
    said = {
        "max_flagged": f"at most {cases.counted(goal.max_flagged or 0)} to {advice.words.action}",
        "max_reviewed": f"at most {format_cases(goal.max_reviewed or 0)} reviews",
    }
    in_plain_words = {
        "recall": f"of the {advice.positives.many} reached",
        "precision": "of the picks right",
        "specificity": f"of the other {cases.many} left alone",
    }
    for rate, floor in goal.floors.items():
        what = in_plain_words[rate.key] if plain else rate.key
        said[f"min_{rate.key}"] = f"at least {format_confidence(floor)} {what}"
    return {name: said[name] for name in goal.limits}


def more_or_fewer(change: float, noun: Noun) -> str:
    if not change:
        return f"as many {noun.many}"
    way = "more" if change > 0 else "fewer"
    return f"{format_cases(abs(change))} {way} {noun.one if abs(change) == 1 else noun.many}"
