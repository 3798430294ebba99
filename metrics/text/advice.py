"""A decision in plain words: the user's own, and none that needs statistics."""

from collections.abc import Callable
from dataclasses import dataclass

from ..decision.assessment import Assessment
from ..decision.decision import Decision, Extension
from ..decision.goal import OBJECTIVES, Goal
from ..model import Model
from ..uncertainty.intervals import Estimate
from .headlines import class_phrase
from .number_formats import (
    format_confidence,
    format_count,
    format_percent,
    format_threshold,
    format_value,
)
from .terms import PLAIN_WORDS, Noun, Words

_AIMS = {
    "cost": "costs least",
    "f1": "best balances catching many against being right (the highest F1)",
    "youden": "best separates the two groups (the highest Youden's J)",
    "mcc": "follows the truth most closely (the highest Matthews correlation)",
    "precision": "is right most often when it acts (the highest precision)",
    "recall": "catches most (the highest recall)",
}


@dataclass(frozen=True)
class Advice:
    """The sentences about one model at one threshold."""

    model: Model
    threshold: float
    label: str | None = None
    words: Words = PLAIN_WORDS

    @property
    def _positives(self) -> Noun:
        return self.words.positives(class_phrase(self.model.positive, self.label))

    def _count(self, amount: float) -> str:
        # A what-if's counts are expectations, and their fractions say nothing.
        is_rough = self.model.ranking.sample.fixed_mix and amount >= 10
        return format_count(round(amount) if is_rough else amount)

    def action(self) -> str:
        counts, cases = self.model.at(self.threshold), self.words.cases
        verb = self.words.action[:1].upper() + self.words.action[1:]
        if counts.flagged == 0:
            return f"{verb} none of the {self._count(counts.total)} {cases.many}."
        further = "less" if self.model.ranking.low_is_positive else "more"
        rule = (
            f"with a score of {format_threshold(self.threshold)} or {further}"
            if self.model.has_scores
            else "that the model picks"
        )
        return (
            f"{verb} the {cases.many} {rule}: "
            f"{self._count(counts.flagged)} of the {self._count(counts.total)}."
        )

    def outcome(self) -> str:
        counts, cases = self.model.at(self.threshold), self.words.cases
        positives = self._positives.one if counts.positives == 1 else self._positives.many
        return (
            f"That catches {self._count(counts.tp)} of the {self._count(counts.positives)} "
            f"{positives} and misses {self._count(counts.fn)}, and you {self.words.action} "
            f"{self._count(counts.fp)} {cases.one if counts.fp == 1 else cases.many} in vain."
        )

    def savings(self, goal: Goal | None = None) -> list[str]:
        """One sentence for each other course, which says so if it would break the goal's limits."""
        usual = f"a threshold of {format_threshold(self.model.default_threshold)}"
        names = {"nobody": "acting on nobody", "everybody": "acting on everybody", "default": usual}
        sentences, assessment = [], Assessment(self.model, self.threshold)
        for rival, saving in assessment.savings.items():
            counts = self.model.ranking.at_each(assessment.rivals[rival])
            is_ruled_out = goal is not None and not goal.allows(counts)
            aside = ", which your limits rule out" if is_ruled_out else ""
            sentences.append(f"It {self._against(names[rival], saving)}{aside}.")
        return sentences

    def _against(self, rival: str, saving: Estimate) -> str:
        if not saving.value:
            return f"costs the same as {rival}"
        amount, likely = self.words.money(abs(saving.value)), ""
        if saving.low is not None and saving.high is not None:
            ends = sorted(end if saving.value > 0 else -end for end in (saving.low, saving.high))
            likely = f" (likely {' to '.join(map(self.words.money, ends))})"
        if saving.value > 0:
            return f"saves {amount}{likely} against {rival}"
        return f"costs {amount} more{likely} than {rival}"

    def about_scores(self, *, searched: bool) -> str:
        """For a reader who has not met a score before."""
        if not self.model.has_scores:
            return ""
        further = "lower" if self.model.ranking.low_is_positive else "higher"
        origin = "" if searched else " This one was set beforehand, not searched for."
        return (
            f"The model gives each {self.words.cases.one} a score: the {further} it is, the "
            f"likelier they are to be one of the {self._positives.many}. The score from which "
            f"you act is the threshold.{origin}"
        )

    def what_if(self) -> str:
        if not self.model.ranking.sample.fixed_mix:
            return ""
        return (
            f"This is a what-if: {self._count(self.model.ranking.total)} {self.words.cases.many}, "
            f"{format_percent(self.model.prevalence)} of them {self._positives.many}, with each "
            "group scoring as it does in the data."
        )

    def aim(self, decision: Decision) -> str:
        goal, limits = decision.goal, []
        if goal.max_flagged is not None:
            limits.append(f"{self.words.action} at most {format_count(goal.max_flagged)}")
        if goal.min_recall:
            limits.append(f"catch at least {format_percent(goal.min_recall)}")
        if goal.min_precision:
            limits.append(f"are right at least {format_percent(goal.min_precision)} of the time")
        if goal.guarantee is not None:
            limits[-1] += f" on new cases, with {format_confidence(goal.guarantee)} confidence"
        among = (
            f"the thresholds at which you {' and '.join(limits)}" if limits else "all thresholds"
        )
        return f"Of {among}, this one {_AIMS[goal.objective]}."

    def floors(self, decision: Decision) -> str:
        """A floor that is only just met here is as likely to be missed on new cases."""
        if (safer := decision.guaranteed) is None:
            return ""
        if isinstance(safer, str):
            return f"Your floor is met here, but may not be on new cases. {safer}"
        if safer.threshold == decision.threshold:
            return "Your floor has room to spare: it holds on new cases, with 95% confidence."
        now, then = decision.counts, safer.counts
        prices = [
            _more_or_fewer(self._count, then.tp - now.tp, "caught"),
            _more_or_fewer(self._count, then.fp - now.fp, "false alarms"),
        ]
        if (cost_model := decision.model.cost_model) is not None:
            extra = cost_model.saving(decision.threshold, safer.threshold).value or 0
            way = "more" if extra >= 0 else "less"
            prices.append(f"{self.words.money(abs(extra))} {way} in cost")
        return (
            "A floor that is only just met here is missed on new cases about half the time. "
            f"With 95% confidence it holds at {format_threshold(safer.threshold)}, which means "
            f"{', '.join(prices[:-1])} and {prices[-1]}."
        )

    def capacity(self, decision: Decision) -> str:
        def worth(extension: Extension) -> str:
            saved = extension.more_saved
            money = f" and save {self.words.money(saved)} more" if saved and saved > 0 else ""
            caught = self._count(extension.more_caught)
            return f"{self._count(extension.flagged)} would catch {caught} more{money}"

        if not decision.extensions:
            return ""
        *some, most = decision.extensions
        first = [f"Going to {worth(extension)}." for extension in some]
        return " ".join(["The limit holds you back.", *first, f"With no limit, {worth(most)}."])

    def honesty(self, decision: Decision) -> list[str]:
        """These need resampling, and so take longer than the others."""
        stability, metric = decision.stability, OBJECTIVES[decision.goal.objective]
        if stability is None:
            return [f"There are too few {self.words.cases.many} to tell how far this would hold."]
        here, new = (
            format_value(metric, value, self.words.currency)
            for value in (decision.value, stability.value)
        )
        name = metric.name if metric.key in ("f1", "youden", "mcc") else metric.name.lower()
        sentences = [
            f"A threshold tuned on these {self.words.cases.many} flatters itself. Its {name} is "
            f"{here} here; on ones held out of the tuning it is {new}. That holds only while new "
            f"{self.words.cases.many} are like these."
        ]
        for floor, reached, what in (
            (decision.goal.min_recall, stability.recall, "recall"),
            (decision.goal.min_precision, stability.precision, "precision"),
        ):
            if floor and reached is not None:
                sentences.append(
                    f"On those, {what} averages {format_percent(reached)}, against your floor of "
                    f"{format_percent(floor)}."
                )
        low, high = map(format_threshold, stability.as_good)
        first, last = map(format_threshold, stability.chosen)
        as_good = (
            f"Thresholds from {low} to {high} do about as well."
            if low != high
            else "No other threshold does as well."
        )
        spread = f" Other samples would mostly choose from {first} to {last}." * (first != last)
        return [*sentences, as_good + spread, *filter(None, [self._tolerance(decision)])]

    def _tolerance(self, decision: Decision) -> str:
        if (tolerance := decision.tolerance) is None:
            return ""
        ratio, low = (format_count(float(f"{r:.3g}")) for r in (tolerance.ratio, tolerance.low))
        if tolerance.high is None:
            span = f"at any ratio above {low}" if tolerance.low else "at any ratio"
        else:
            span = f"at ratios from {low} to {format_count(float(f'{tolerance.high:.3g}'))}"
        regret = (
            f" If the true ratio is half or twice yours, keeping this threshold loses at most "
            f"{self.words.money(tolerance.regret)}."
        )
        return (
            f"By your costs, a miss weighs as much as {ratio} false alarms. The choice stays the "
            f"same {span}.{regret if tolerance.regret > 0 else ''}"
        )


def _more_or_fewer(written: Callable[[float], str], change: float, what: str) -> str:
    return f"{written(abs(change))} {'more' if change >= 0 else 'fewer'} {what}"
