"""Why a threshold is the recommended one, and how far that can be relied on."""

from dataclasses import dataclass

from ..decision.decision import Decision, Extension
from ..decision.goal import OBJECTIVES
from .number_formats import (
    format_cases,
    format_confidence,
    format_count,
    format_percent,
    format_threshold,
    format_value,
)
from .rules import at_cuts
from .terms import Words

_AIMS = {
    "cost": "costs least",
    "f1": "best balances catching many against being right (the highest F1)",
    "youden": "best separates the two groups (the highest Youden's J)",
    "mcc": "follows the truth most closely (the highest Matthews correlation)",
    "precision": "is right most often when it acts (the highest precision)",
    "recall": "catches most (the highest recall)",
}


@dataclass(frozen=True)
class Reasons:
    """`is_elsewhere` if the cases in view are others than the decision was tuned on."""

    decision: Decision
    words: Words
    is_elsewhere: bool = False

    def _rough(self, amount: float) -> str:
        return self.words.money(float(f"{amount:.2g}"))

    def aim(self) -> str:
        goal, limits = self.decision.goal, []
        if goal.max_flagged is not None:
            limits.append(f"{self.words.action} at most {format_count(goal.max_flagged)}")
        if goal.min_recall:
            limits.append(f"catch at least {format_percent(goal.min_recall)}")
        if goal.min_precision:
            limits.append(f"are right at least {format_percent(goal.min_precision)} of the time")
        if goal.guarantee is not None:
            limits[-1] += f" on new cases, with {format_confidence(goal.guarantee)} confidence"
        if goal.max_reviewed is not None:
            limits.append(f"review at most {format_count(goal.max_reviewed)}")
        where = f", on the {self.words.cases.many} that it was tuned on" * self.is_elsewhere
        cuts = "pairs of cuts" if self.decision.bands else "thresholds"
        among = f"the {cuts} at which you {' and '.join(limits)}" if limits else f"all {cuts}"
        return f"Of {among}, this one {_AIMS[goal.objective]}{where}."

    def floors(self) -> str:
        """A floor that is only just met here is as likely to be missed on new cases."""
        if (safer := self.decision.guaranteed) is None:
            return ""
        if isinstance(safer, str):
            return f"Your floor is met here, but may not be on new cases. {safer}"
        if safer.rule == self.decision.rule:
            return "Your floor has room to spare: it holds on new cases, with 95% confidence."
        now, then = self.decision.counts, safer.counts
        prices = [
            _more_or_fewer(then.tp - now.tp, "caught"),
            _more_or_fewer(then.fp - now.fp, "false alarms"),
        ]
        if (extra := self.decision.assessment.saving(safer.assessment).value) is not None:
            way = "more" if extra >= 0 else "less"
            prices.append(f"about {self._rough(abs(extra))} {way} in cost")
        return (
            "A floor that is only just met here is missed on new cases about half the time. "
            f"With 95% confidence it holds {at_cuts(safer.rule)}, which means "
            f"{', '.join(prices[:-1])} and {prices[-1]}."
        )

    def capacity(self) -> str:
        def worth(extension: Extension) -> str:
            saved = extension.more_saved
            money = f" and save about {self._rough(saved)} more" if saved and saved > 0 else ""
            caught = format_cases(extension.more_caught)
            return f"{format_cases(extension.flagged)} would catch {caught} more{money}"

        if not self.decision.extensions:
            return ""
        limit = format_count(self.decision.goal.max_flagged or 0)
        *some, most = self.decision.extensions
        first = [f"Going to {worth(extension)}." for extension in some]
        return " ".join(
            [f"The limit of {limit} holds you back.", *first, f"With no limit, {worth(most)}."]
        )

    def honesty(self) -> list[str]:
        """These need resampling, and so take longer than the others."""
        stability, metric = self.decision.stability, OBJECTIVES[self.decision.goal.objective]
        cases = self.words.cases.many
        if self.decision.bands:
            flattered = (
                f"Both cuts were chosen on these {cases}, so expect a little less on new ones."
            )
            return [f"Both cuts were chosen on other {cases}." if self.is_elsewhere else flattered]
        if stability is None:
            return [f"There are too few {cases} to tell how far this would hold."]
        here, new = (format_value(metric, v) for v in (self.decision.value, stability.value))
        name = metric.name if metric.key in ("f1", "youden", "mcc") else metric.name.lower()
        found = (
            f"Its {name} is {here} where it was tuned, and {new} on ones held out of the choice."
        )
        if metric.as_money:
            extra = (stability.value or 0) - (self.decision.value or 0)
            more = f"about {self._rough(extra)} more" if extra > 0 else "no more"
            found = f"On as many that were held out of the choice, this one costs {more}."
        sentences = [
            f"A threshold tends to do better on the {cases} that it was chosen on than on others. "
            f"{found} That holds only while new {cases} are like these."
        ]
        for floor, reached, what in (
            (self.decision.goal.min_recall, stability.recall, "recall"),
            (self.decision.goal.min_precision, stability.precision, "precision"),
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
        return [*sentences, as_good + spread, *filter(None, [self._tolerance()])]

    def _tolerance(self) -> str:
        if (tolerance := self.decision.tolerance) is None:
            return ""
        ratio, low = (format_count(float(f"{r:.3g}")) for r in (tolerance.ratio, tolerance.low))
        if tolerance.high is None:
            span = f"at any ratio above {low}" if tolerance.low else "at any ratio"
        else:
            span = f"at ratios from {low} to {format_count(float(f'{tolerance.high:.3g}'))}"
        regret = (
            f" If the true ratio is half or twice yours, keeping this threshold loses at most "
            f"about {self._rough(tolerance.regret)}."
        )
        return (
            f"By your costs, a miss weighs as much as {ratio} false alarms. The choice stays the "
            f"same {span}.{regret if tolerance.regret > 0 else ''}"
        )


def _more_or_fewer(change: float, what: str) -> str:
    return f"{format_cases(abs(change))} {'more' if change >= 0 else 'fewer'} {what}"
