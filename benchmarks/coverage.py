"""How often each 95% interval holds the truth, and how often a test raises a false alarm.

Prints the two tables of docs/methods.md. The true values are those of a population of four
million cases, from which the samples are drawn.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from metrics import CATALOGUE, Calibration, Costs, Estimate, Model, compare, evaluate, segments
from metrics.core.arrays import Floats

SAMPLES = 1000
POPULATION = 4_000_000
PREVALENCE = 0.1
THRESHOLD = 0.2
COSTS = Costs(fp=1, fn=4)
AIM = 0.93


@dataclass(frozen=True)
class Setting:
    """`positives` is the mean of a sample; `gap` lies between the classes' normal scores."""

    name: str
    positives: int
    gap: float = 1.2
    weighted: bool = False


SETTINGS = (
    Setting("20 positives", 20),
    Setting("50", 50),
    Setting("50, AUC 0.95", 50, gap=2.33),
    Setting("500", 500),
    Setting("100, weights", 100, weighted=True),
)


def probability(evidence: Floats, gap: float, share: float | Floats = PREVALENCE) -> Floats:
    """The true chance of being positive, if evidence is N(gap, 1) then, and else N(0, 1)."""
    return np.asarray(expit(np.log(share / (1 - share)) + gap * evidence - gap**2 / 2))


def draw(
    rng: np.random.Generator, rows: int, setting: Setting, second_gap: float
) -> tuple[Model, Model]:
    """Two calibrated models whose noise is partly shared."""
    truth = rng.random(rows) < PREVALENCE
    shared, *own = rng.normal(size=(3, rows)) / np.sqrt(2)
    weights = rng.lognormal(0, 0.7, rows) if setting.weighted else None
    first, second = (
        evaluate(truth, probability(gap * truth + shared + noise, gap), weights=weights)
        for gap, noise in zip((setting.gap, second_gap), own, strict=True)
    )
    return first.with_costs(COSTS), second.with_costs(COSTS)


def estimates(first: Model, second: Model) -> dict[str, Estimate]:
    """Every estimate that has an interval. Money is for one case, so that sizes compare."""
    calibration = Calibration(first)
    found = {CATALOGUE[k].name: e for k, e in first.metrics(THRESHOLD).items() if k != "ece"}
    found |= {
        "Calibration slope": calibration.slope,
        "Calibration intercept": calibration.intercept,
    }
    for each in compare(first, second, thresholds=[THRESHOLD] * 2):
        name = f"{CATALOGUE[each.metric].name}, difference"
        found[name] = Estimate(each.difference, each.low, each.high)
    for name, estimate in found.items():
        if name.startswith(CATALOGUE["cost"].name):
            ends = (estimate.value, estimate.low, estimate.high)
            value, low, high = (None if x is None else x / first.ranking.total for x in ends)
            found[name] = Estimate(value, low, high)
    return found


def coverage(setting: Setting) -> dict[str, str]:
    """For each interval, the share of samples in which it holds the truth, and its mean width."""
    rng, weaker = np.random.default_rng(0), 0.8 * setting.gap
    truths = estimates(*draw(rng, POPULATION, Setting("", 0, setting.gap), weaker))
    intervals = defaultdict(list)
    for _ in range(SAMPLES):
        sample = draw(rng, round(setting.positives / PREVALENCE), setting, weaker)
        for name, estimate in estimates(*sample).items():
            intervals[name].append((estimate.low, estimate.high))
    cells = {}
    for name, ends in intervals.items():
        # A missing interval becomes NaN, and so counts as a miss.
        (low, high), truth = np.array(ends, float).T, truths[name].value
        held = np.mean((low <= truth) & (truth <= high))
        mark = "**" * bool(held < AIM)
        cells[name] = f"{mark}{held:.1%}{mark} ({np.nanmean(high - low):.2f})"
    return cells


def false_alarms(setting: Setting) -> dict[str, str]:
    rng, rows = np.random.default_rng(1), round(setting.positives / PREVALENCE)
    alarms = defaultdict(list)
    for _ in range(SAMPLES):
        models = draw(rng, rows, setting, setting.gap)
        for each in compare(*models, thresholds=[THRESHOLD] * 2):
            alarms[f"Equal models: {CATALOGUE[each.metric].name}"].append(each.is_clear)
        for name, shares in BASE_RATES.items():
            alarms[f"Segment scan, {name}"].append(scan_finds_weakness(rng, rows, setting, shares))
    return {name: f"{np.mean(raised):.1%}" for name, raised in alarms.items()}


BASE_RATES = {
    "equal base rates": np.full(4, PREVALENCE),
    "base rates of 4% to 19%": np.array([0.04, 0.07, 0.1, 0.19]),
}


def scan_finds_weakness(
    rng: np.random.Generator, rows: int, setting: Setting, shares: Floats
) -> bool:
    """Four regions, in each of which the model ranks equally well."""
    region = rng.integers(len(shares), size=rows)
    truth = rng.random(rows) < shares[region]
    scores = probability(setting.gap * truth + rng.normal(size=rows), setting.gap, shares[region])
    weights = rng.lognormal(0, 0.7, rows) if setting.weighted else None
    found = segments(evaluate(truth, scores, weights=weights), {"region": region})
    return any(segment.weak for segment in found)


def print_table(title: str, measure: Callable[[Setting], dict[str, str]]) -> None:
    columns = [measure(setting) for setting in SETTINGS]
    rows = [[title, *(setting.name for setting in SETTINGS)], ["---"] * (len(SETTINGS) + 1)]
    rows += [[name, *(column[name] for column in columns)] for name in columns[0]]
    print("", *(f"| {' | '.join(row)} |" for row in rows), sep="\n", flush=True)


def main() -> None:
    print_table("interval", coverage)
    print_table("false alarms", false_alarms)


if __name__ == "__main__":
    main()
