"""Why a threshold is the recommended one, and how far that can be relied on."""

from dataclasses import dataclass

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.words import Words
from cutline.metrics.decision.decision import Decision, Extension
from cutline.metrics.decision.wording import at_cuts
from cutline.metrics.formatting import (
    format_cases,
    format_confidence,
    format_count,
    format_percent,
    format_threshold,
    format_value,
)

from .advice import Advice, limits_in_words


@dataclass(frozen=True)
class Reasons:
    """The sentences on a decision."""

    decision: Decision
    advice: Advice

    @classmethod
    def of(cls, result: BinaryResult) -> "Reasons | None":
        """Return None unless the threshold in force is the recommended one."""
        return None if result.decision is None else cls(result.decision, Advice(result))

    @property
    def words(self) -> Words:
        return self.advice.words

    @property
    def is_elsewhere(self) -> bool:
        return self.advice.result.tuned is not None

    def _rough(self, amount: float) -> str:
        return self.words.money(float(f"{amount:.2g}"))

    def aim(self) -> str:
        goal = self.decision.goal
        limits = " and ".join(limits_in_words(goal, self.advice).values())
        if goal.guarantee is not None:
            limits += f" on new data, with {format_confidence(goal.guarantee)} confidence"
        where = ", on the tuning data" if self.is_elsewhere else ""
        cuts = "pairs of thresholds" if self.decision.bands else "thresholds"
        if self.decision.model.ranking.is_gain and not (
            goal.may_force_flags or self.decision.bands
        ):
            cuts += " from a gain of 0 up" if goal.objective.as_money else ""
        among = f"the {cuts} with {limits}" if limits else f"all {cuts}"
        return f"Of {among}, this one {goal.objective.aim}{where}."

    def floors(self) -> str:
        """Say whether a floor would hold on new cases. One that is only just met often does not."""
        if (safer := self.decision.guaranteed) is None:
            return ""
        if isinstance(safer, str):
            return f"Your minimum is met here, but may not be on new data. {safer}"
        if safer.rule == self.decision.rule:
            return "Your minimum has room to spare: it holds on new data, with 95% confidence."
        now, then = self.decision.counts, safer.counts
        prices = [
            _more_or_fewer(then.tp - now.tp, "true positives"),
            _more_or_fewer(then.fp - now.fp, "false positives"),
        ]
        if (extra := self.decision.assessment.saving(safer.assessment).value) is not None:
            way = "more" if extra >= 0 else "less"
            prices.append(f"about {self._rough(abs(extra))} {way} in cost")
        return (
            "A minimum that is only just met here is missed on new data about half the time. "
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
            [f"The limit of {limit} is binding.", *first, f"With no limit, {worth(most)}."]
        )

    def how_stable(self) -> list[str]:
        """Say how stable the choice is. This needs resampling, and so is slower than the rest."""
        stability, metric = self.decision.stability, self.decision.goal.objective
        cases = self.words.cases.many
        if self.decision.bands:
            flattered = (
                f"Both thresholds were tuned on these {cases}, so expect slightly worse results "
                "on new data."
            )
            return [
                f"Both thresholds were tuned on other {cases}." if self.is_elsewhere else flattered
            ]
        if stability is None:
            return [f"There are too few {cases} to tell how well this would hold on new data."]
        here, new = (format_value(metric, v) for v in (self.decision.value, stability.value))
        found = (
            f"Its {metric.in_sentence} is {here} where it was tuned, and {new} on held-out data."
        )
        if metric.as_money:
            extra = (stability.value or 0) - (self.decision.value or 0)
            more = f"about {self._rough(extra)} more" if extra > 0 else "no more"
            found = f"On held-out data of the same size, this one costs {more}."
        sentences = [f"A threshold tends to do best on the data that it was tuned on. {found}"]
        for rate, floor in self.decision.goal.floors.items():
            if (reached := getattr(stability, rate.key)) is not None:
                sentences.append(
                    f"On held-out data, {rate.key} averages {format_percent(reached)}, against "
                    f"your minimum of {format_percent(floor)}."
                )
        low, high = map(format_threshold, stability.as_good)
        first, last = map(format_threshold, stability.chosen)
        as_good = (
            f"Thresholds from {low} to {high} do about as well."
            if low != high
            else "No other threshold does as well."
        )
        spread = (
            f" On other samples, the best threshold would mostly be from {first} to {last}."
            if first != last
            else ""
        )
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
            f"With your costs, a miss costs as much as {ratio} false alarms. The choice stays the "
            f"same {span}.{regret if tolerance.regret > 0 else ''}"
        )


def _more_or_fewer(change: float, what: str) -> str:
    return f"{format_cases(abs(change))} {'more' if change >= 0 else 'fewer'} {what}"
