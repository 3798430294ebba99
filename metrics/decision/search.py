"""The exact search over every cut, and what to say when no cut keeps the limits."""

import math
from dataclasses import replace
from itertools import combinations

import numpy as np

from ..catalogue import PRECISION, RECALL
from ..confusion import Confusion
from ..core.arrays import Bools, Floats, spread
from ..core.definitions import NO_NEGATIVES, NO_POSITIVES, NO_SCORES
from ..errors import InputError
from ..model import Model
from ..text.number_formats import format_confidence, format_count, format_percent
from .goal import Goal, best_of
from .guarantee import clears, fewest_cases


class Cuts:
    """The counts and the cost of every cut, from flagging everything to flagging nothing."""

    def __init__(self, model: Model, goal: Goal) -> None:
        _check(model, goal)
        thresholds = model.ranking.every_cut
        self.counts = model.ranking.at_each(thresholds)
        priced = model.cost_model is not None and goal.objective == "cost"
        self.money = model.cost_model.by_cell(thresholds) if model.cost_model and priced else None
        self.merit = goal.merit(self.counts, None if self.money is None else self.money.total)

    def best(self, goal: Goal) -> int:
        """The index of the best cut under `goal`'s limits."""
        allowed = goal.allows(self.counts) & _is_beyond_luck(goal, self.counts)
        if not allowed.any() and goal.guarantee is not None:
            self.best(replace(goal, guarantee=None))
            raise InputError(self._why_unguaranteed(goal, goal.guarantee), option="guarantee")
        if not allowed.any():
            raise InputError(self._nearest(goal), option=next(iter(goal.kept(self.counts))))
        return int(best_of(self.merit, allowed))

    def _why_unguaranteed(self, goal: Goal, confidence: float) -> str:
        """For limits that some cut keeps on these cases."""
        kept, counts = goal.kept(self.counts), self.counts
        sure = f"with {format_confidence(confidence)} confidence"
        if 1 in (goal.min_recall, goal.min_precision):
            return "No number of cases can guarantee 100%. Lower the floor, or drop the guarantee."
        remedy = "Add cases, lower the floor or the confidence, or drop the guarantee."
        if goal.min_recall and not kept["min_recall"].any():
            needed = math.ceil(fewest_cases(goal.min_recall, confidence) / goal.worth.recall)
            return (
                f"To guarantee a recall of {format_percent(goal.min_recall)} {sure} takes at least "
                f"{needed:,} positive cases, and there are {format_count(counts.tp[0])}. {remedy}"
            )
        plain, enough = replace(goal, guarantee=None).allows(counts), ""
        near = np.flatnonzero(plain)[spread(int(plain.sum()), 2000)]
        for times in (1.25, 1.5, 2, 3, 5, 10, 20, 50, 100):
            more = Confusion(*(times * cell[near] for cell in vars(counts).values()))
            if replace(goal, max_flagged=None).allows(more).any() and _is_beyond_luck(goal, more):
                needed = math.ceil(times * counts.total[0])
                enough = f" About {needed:,} cases would do, if they looked like these."
                break
        return f"These cases keep the limits, but too narrowly to say so {sure}.{enough} {remedy}"

    def _nearest(self, goal: Goal) -> str:
        kept, counts = goal.kept(self.counts), self.counts
        asked = {
            "max_flagged": f"at most {format_count(goal.max_flagged or 0)} flagged",
            "min_recall": f"a recall of at least {format_percent(goal.min_recall or 0)}",
            "min_precision": f"a precision of at least {format_percent(goal.min_precision or 0)}",
        }
        measures: dict[str, Floats] = {
            "max_flagged": -counts.flagged,
            "min_recall": RECALL.of(counts),
            "min_precision": PRECISION.of(counts),
        }
        remedies = []
        for limit in kept:
            others, reachable = _most_of_the_others(kept, limit, ~np.isnan(measures[limit]))
            best = float(measures[limit][reachable].max())
            # Rounded down, so that the figure shown can itself be asked for.
            share = format_percent(math.floor(max(best, 0) * 1000 + 1e-9) / 1000)
            nearest = (
                f"the fewest flagged is {format_count(-best)}"
                if limit == "max_flagged"
                else f"the highest {limit.removeprefix('min_')} is {share}"
            )
            given = " and ".join(asked[name] for name in others)
            remedies.append(
                f"With {given}, {nearest}." if given else f"At any threshold, {nearest}."
            )
        wanted = " and ".join(asked[limit] for limit in kept)
        return " ".join([f"No threshold gives {wanted}.", *remedies, "Loosen a limit."])


def _is_beyond_luck(goal: Goal, counts: Confusion[Floats]) -> bool:
    """Precision need not fall along the cuts, so of very many, some would pass by chance.

    One of them must therefore pass a test that allows for the search.
    """
    if goal.guarantee is None or not goal.min_precision:
        return True
    tries = 3 * math.log(max(float(counts.total[0]) * goal.worth.precision, 3))
    tallies = goal.worth.precision * counts.tp, goal.worth.precision * counts.fp
    return bool(clears(*tallies, goal.min_precision, 1 - (1 - goal.guarantee) / tries).any())


def _most_of_the_others(
    kept: dict[str, Bools], limit: str, defined: Bools
) -> tuple[tuple[str, ...], Bools]:
    """As many of the other limits as can be kept together, and the cuts that keep them."""
    others = [name for name in kept if name != limit]
    for size in range(len(others), 0, -1):
        for some in combinations(others, size):
            if (cuts := np.logical_and.reduce([defined, *(kept[name] for name in some)])).any():
                return some, cuts
    return (), defined


def _check(model: Model, goal: Goal) -> None:
    def refusal(reason: str) -> InputError:
        return InputError(f"No threshold can be chosen, because {reason}.", option="optimize")

    ranking = model.ranking
    if not model.has_scores:
        raise refusal(NO_SCORES)
    if goal.objective == "cost" and model.cost_model is None:
        raise InputError(
            "The lowest cost needs costs. Give those of a false alarm and of a miss.",
            option="cost_fn",
        )
    if ranking.positives.total == 0 and (goal.objective != "cost" or goal.min_recall):
        raise refusal(NO_POSITIVES)
    if ranking.negatives.total == 0 and goal.objective in ("youden", "mcc"):
        raise refusal(NO_NEGATIVES)
