"""The exact search for the best cut, and what to say when no cut keeps the limits."""

import math
from collections.abc import Collection
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np

from cutline.metrics.catalogue import COST, MCC, RECALL, SPECIFICITY, YOUDEN
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.arrays import Bools, Floats, Ints, evenly_spaced
from cutline.metrics.core.selection import SELECTIVE
from cutline.metrics.errors import InputError
from cutline.metrics.formatting import format_confidence, format_count, format_percent
from cutline.metrics.metric import NO_NEGATIVES, NO_POSITIVES, NO_SCORES
from cutline.metrics.model import Model
from cutline.metrics.ranking import distinct

from .goal import FLOORS, Goal, best_of
from .guarantee import exceeds_floor, fewest_cases
from .two_cuts import cheapest_pair, second_cut_ranges


class Search:
    """The counts and the cost of the cuts worth trying, from flagging everything to nothing.

    `cuts` has the lowest score that each one flags.
    """

    def __init__(self, model: Model, goal: Goal) -> None:
        _check(model, goal)
        ranking = model.ranking
        cost_model = model.cost_model if goal.objective == COST else None
        if goal.cost_review is not None or (cost_model and cost_model.rewards_false_alarms):
            self.cuts, places = np.append(ranking.distinct_scores, np.inf), ranking.every_place
        else:
            # Between the ends, any cut but at a positive's score adds false alarms and no catch.
            scores = [ranking.lowest], ranking.positive_scores, [ranking.highest, np.inf]
            self.cuts = distinct(np.concatenate(scores))
            places = ranking.places_of(ranking.flipped(self.cuts))
        self.counts = ranking.at_places(places)
        self.money = cost_model.at_places(places) if cost_model else None
        self.utility = goal.utility(self.counts, None if self.money is None else self.money.total)
        self._first_gaining = int(self.cuts.searchsorted(0)) if ranking.is_gain else 0

    def best(self, goal: Goal) -> tuple[int, int]:
        """Return the indices of the best cuts for reviews and for flags. One cut is both."""
        first, _, _ = self._allowed(goal)
        if goal.guarantee is not None and not (len(first) and self._is_beyond_luck(goal)):
            self.best(replace(goal, guarantee=None))
            raise InputError(self._why_unguaranteed(goal, goal.guarantee), option="guarantee")
        if not len(first):
            option = next(limit for limit in goal.limits if limit != "max_reviewed")
            raise InputError(self._nearest(goal), option=option)
        if goal.cost_review is not None and self.money is not None:
            return cheapest_pair(self.counts, self.money, goal)
        allowed = np.zeros(len(self.utility), bool)
        allowed[first] = True
        index = self.best_among(goal, allowed)
        return index, index

    def best_among(self, goal: Goal, allowed: Bools) -> int:
        if self._first_gaining and goal.objective == COST and not goal.may_force_flags:
            # If a case that is expected to lose paid off here, that was luck.
            allowed = allowed & (np.arange(len(allowed)) >= self._first_gaining)
        return int(best_of(self.utility, allowed))

    def _allowed(self, goal: Goal) -> tuple[Ints, Ints, Ints]:
        """Return the first cuts that can keep the limits, and each one's range of second cuts."""
        if goal.cost_review is None:
            first = np.flatnonzero(goal.allows(self.counts))
            return first, first, first
        start, end = second_cut_ranges(self.counts, goal)
        first = np.flatnonzero(start < end)
        return first, start[first], end[first] - 1

    def _at_best(self, goal: Goal) -> Confusion[Floats]:
        """Return the counts of each first cut that is allowed, with as many reviews as are."""
        (first, _, last), counts = self._allowed(goal), self.counts
        return Confusion(counts.tp[first], counts.fp[last], counts.fn[first], counts.tn[last])

    def _is_beyond_luck(self, goal: Goal) -> bool:
        unlimited = _only(goal, ["max_reviewed"])
        return not goal.min_precision or _is_beyond_luck(goal, self._at_best(unlimited))

    def _why_unguaranteed(self, goal: Goal, confidence: float) -> str:
        """Explain why limits that some cut keeps on these cases cannot be guaranteed."""
        kept, counts = goal.kept(self.counts), self.counts
        sure = f"with {format_confidence(confidence)} confidence"
        if 1 in goal.floors.values():
            return "No number of cases can guarantee 100%. Lower the minimum."
        remedy = "Add data, or lower the minimum."
        for rate, kind, cases in (
            (RECALL, "positive", counts.tp),
            (SPECIFICITY, "negative", counts.fp),
        ):
            if (floor := goal.floors.get(rate)) and not kept[f"min_{rate.key}"].any():
                needed = fewest_cases(floor, confidence) / getattr(goal.effective, rate.key)
                return (
                    f"To guarantee a {rate.key} of {format_percent(floor)} {sure} takes at least "
                    f"{math.ceil(needed):,} {kind} cases, and there are {format_count(cases[0])}. "
                    f"{remedy}"
                )
        plain, enough = self._at_best(replace(goal, guarantee=None)), ""
        near = evenly_spaced(len(plain.tp), 2000)
        for times in (1.25, 1.5, 2, 3, 5, 10, 20, 50, 100):
            more = Confusion(*(times * cell[near] for cell in vars(plain).values()))
            if replace(goal, max_flagged=None).allows(more).any() and _is_beyond_luck(goal, more):
                needed = math.ceil(times * counts.total[0])
                enough = f" About {needed:,} cases like these would be enough."
                break
        return f"The limits are met on this data, but cannot be guaranteed {sure}.{enough} {remedy}"

    def _nearest(self, goal: Goal) -> str:
        asked = {
            "max_flagged": f"at most {format_count(goal.max_flagged or 0)} flagged",
            "max_reviewed": f"at most {format_count(goal.max_reviewed or 0)} reviewed",
        } | {
            f"min_{rate.key}": f"a {rate.key} of at least {format_percent(floor)}"
            for rate, floor in goal.floors.items()
        }
        remedies = []
        for limit in goal.limits:
            others, best = self._best_beside(goal, limit)
            # Rounded down, so that the figure shown can itself be asked for.
            share = format_percent(math.floor(max(best, 0) * 1000 + 1e-9) / 1000)
            nearest = (
                f"the fewest {limit.removeprefix('max_')} is {format_count(0 - best)}"
                if limit.startswith("max_")
                else f"the highest {limit.removeprefix('min_')} is {share}"
            )
            given = " and ".join(asked[name] for name in others)
            # A capacity that nothing else presses on is kept by doing nothing.
            if given or limit.startswith("min_"):
                remedies.append(f"{f'With {given}' if given else 'At any threshold'}, {nearest}.")
        wanted = " and ".join(asked[limit] for limit in goal.limits)
        none = "No threshold gives" if goal.cost_review is None else "No two cuts give"
        return " ".join([f"{none} {wanted}.", *remedies, "Loosen a limit."])

    def _best_beside(self, goal: Goal, limit: str) -> tuple[tuple[str, ...], float]:
        """Return as many other limits as can be kept, and this one's best then; more is better."""
        others = [name for name in goal.limits if name != limit]
        for some in (c for n in range(len(others), -1, -1) for c in combinations(others, n)):
            rest = _only(goal, some)
            counts, (first, start, _) = self._at_best(rest), self._allowed(rest)
            measure = {
                "max_flagged": -counts.flagged,
                "max_reviewed": self.counts.flagged[start] - self.counts.flagged[first],
                **{name: rate.of(counts) for name, rate in FLOORS.items()},
            }[limit]
            if not np.isnan(measure).all():
                return some, float(np.nanmax(measure))
        return (), 0.0


def _only(goal: Goal, limits: Collection[str]) -> Goal:
    dropped: dict[str, Any] = {name: None for name in goal.limits if name not in limits}
    return replace(goal, **dropped)


def _is_beyond_luck(goal: Goal, counts: Confusion[Floats]) -> bool:
    """Return whether some cut passes a test of the precision floor that allows for the search.

    Precision need not fall along the cuts, so of very many, some would pass by chance.
    """
    if goal.guarantee is None or not goal.min_precision:
        return True
    tries = 3 * math.log(max(float(counts.total[0]) * goal.effective.precision, 3))
    tallies = goal.effective.precision * counts.tp, goal.effective.precision * counts.fp
    return bool(exceeds_floor(*tallies, goal.min_precision, 1 - (1 - goal.guarantee) / tries).any())


def _check(model: Model, goal: Goal) -> None:
    def refusal(reason: str) -> InputError:
        return InputError(f"No threshold can be chosen, because {reason}.", option="optimize")

    ranking = model.ranking
    if not model.has_scores:
        raise refusal(NO_SCORES)
    if model.defined_at is not None:
        raise refusal(SELECTIVE)
    if goal.objective == COST and model.cost_model is None:
        raise InputError(
            "The lowest cost needs costs. Give those of a false alarm and of a miss.",
            option="cost_fn",
        )
    if ranking.positives.total == 0 and (goal.objective != COST or goal.min_recall):
        raise refusal(NO_POSITIVES)
    if ranking.negatives.total == 0 and (goal.objective in (YOUDEN, MCC) or goal.min_specificity):
        raise refusal(NO_NEGATIVES)
