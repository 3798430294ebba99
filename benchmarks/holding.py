"""By simulation: intervals with groups, guaranteed floors, and false alarms from Confirm."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import expit, ndtr

from benchmarks.common import report
from cutline.metrics import Calibration, Costs, InputError, Model, compare, decide, evaluate
from cutline.metrics.confirming.confirmation import confirm
from cutline.metrics.confirming.performance import Performance
from cutline.metrics.confirming.periods import follow
from cutline.metrics.core.arrays import Bools, Floats, Ints
from cutline.metrics.core.dates import Calendar
from cutline.metrics.decision.assessment import Assessment

SAMPLES = 2000
SHARE, SKILL, SHARED, THRESHOLD = 0.3, 1.53, 0.7, 0.3
COSTS = Costs(fp=1, fn=4)
KEYS = ("roc_auc", "average_precision", "recall", "precision", "accuracy", "f1", "mcc", "brier")
Rng = np.random.Generator


def calibrated(signal: Floats) -> Floats:
    return np.asarray(expit(SKILL * signal - SKILL**2 / 2 + np.log(SHARE / (1 - SHARE))))


def draw(rng: Rng, groups: int, each: int = 1) -> tuple[Bools, Floats, Floats, Ints]:
    """The truth, two equally good models and the groups. A group has one truth."""
    group = np.repeat(np.arange(groups), 1 + rng.poisson(each - 1, groups))
    truth = (rng.random(groups) < SHARE)[group]
    noise = np.sqrt(SHARED) * rng.normal(size=(2, groups))[:, group]
    noise += np.sqrt(1 - SHARED) * rng.normal(size=noise.shape)
    return truth, calibrated(SKILL * truth + noise[0]), calibrated(SKILL * truth + noise[1]), group


def model(rng: Rng, groups: int, each: int = 1) -> Model:
    truth, scores, _, group = draw(rng, groups, each)
    return evaluate(truth, scores, groups=group if each > 1 else None).with_costs(COSTS)


def share_of(event: Callable[[Rng], bool | None], samples: int = SAMPLES) -> float:
    found = [event(np.random.default_rng(seed)) for seed in range(samples)]
    return float(np.mean([each for each in found if each is not None]))


def measure_coverage(groups: int) -> None:
    true = model(np.random.default_rng(SAMPLES), 4_000_000).metrics(THRESHOLD)
    tallies: dict[str, list[bool]] = defaultdict(list)
    for seed in range(SAMPLES):
        truth, first, second, group = draw(np.random.default_rng(seed), groups, 6)
        one, other = (evaluate(truth, scores, groups=group) for scores in (first, second))
        pairs = {key: (one.metric(key, THRESHOLD), true[key].value or 0) for key in KEYS}
        for key, (found, value) in (pairs | {"slope": (Calibration(one).slope, 1)}).items():
            tallies[key].append(found.low is not None and found.low <= value <= (found.high or 0))
        for gap in compare(one, other, thresholds=[THRESHOLD] * 2):
            tallies[f"equal models differ: {gap.metric}"].append(gap.is_clear)
    for key, each in tallies.items():
        share, is_alarm = float(np.mean(each)), "differ" in key
        met = share <= 0.06 if is_alarm else 0.93 <= share <= 0.97
        aim = "at most 6%" if is_alarm else "93% to 97%"
        report(f"{groups} groups: {key}", f"{share:.1%}", aim, met=met)


def measure_floors(groups: int, each: int) -> None:
    def true_rates(threshold: float) -> tuple[float, float]:
        signal = (np.log(threshold / (1 - threshold) * (1 - SHARE) / SHARE) + SKILL**2 / 2) / SKILL
        recall, alarms = ndtr(SKILL - signal), ndtr(-signal)
        return recall, SHARE * recall / (SHARE * recall + (1 - SHARE) * alarms)

    floors = (("precision", "min_recall", 0.8), ("recall", "min_precision", 0.6))
    for at, (aim, name, floor) in enumerate(floors):

        def holds(rng: Rng, guarantee: float | None) -> bool | None:
            limits = {name: floor, "guarantee": guarantee}  # noqa: B023
            try:
                found = decide(model(rng, groups, each), aim, costs=None, **limits)  # noqa: B023
            except InputError:
                return None
            return bool(true_rates(max(found.threshold, 1e-9))[at] >= floor)  # noqa: B023

        plain, sure = (share_of(partial(holds, guarantee=level)) for level in (None, 0.95))
        figure = f"holds {plain:.1%} as it is, {sure:.1%} guaranteed"
        report(f"{name} {floor}, {groups} groups of {each}", figure, "95%", met=sure >= 0.94)


def measure_flat_precision() -> None:
    """The hardest shape: every list, of any length, falls just short of the floor."""

    def is_promised(rng: Rng) -> bool:
        useless = evaluate(rng.random(1000) < 0.58, rng.random(1000), positive=True)
        try:
            return bool(decide(useless, "recall", min_precision=0.6, guarantee=0.95))
        except InputError:
            return False

    share = share_of(is_promised)
    report(
        "min_precision 0.6, where every cut has 0.58",
        f"promised in {share:.1%}",
        "5%",
        met=share <= 0.05,
    )


def measure_alarms(groups: int, each: int) -> None:
    def tuned(rng: Rng) -> tuple[float, Performance]:
        before = model(rng, groups, each)
        threshold = decide(before).threshold
        return threshold, Performance.of(Assessment.at(before, threshold))

    def fails(rng: Rng) -> bool:
        threshold, before = tuned(rng)
        after = Performance.of(Assessment.at(model(rng, 3 * groups, each), threshold))
        return confirm(before, after).held is False

    def changes(rng: Rng) -> bool:
        (threshold, before), year = tuned(rng), model(rng, 3 * groups, each)
        days = np.datetime64("2025-01-01") + rng.integers(365, size=len(year.ranking.scores))
        return bool(
            follow(
                Assessment.at(year, threshold), Calendar.of(days, "month"), ("saved", before)
            ).changed
        )

    for name, event in (("The verdict", fails), ("A year of months", changes)):
        share = share_of(event)
        figure = f"{share:.1%} false alarms"
        report(f"{name}, {groups} groups of {each}", figure, "at most 6%", met=share <= 0.06)


def main() -> None:
    for groups in (50, 200):
        measure_coverage(groups)
    for groups, each in ((300, 1), (2000, 1), (200, 6)):
        measure_floors(groups, each)
        measure_alarms(groups, each)
    measure_flat_precision()


if __name__ == "__main__":
    main()
