"""How often the verdict on calibration is wrong, and how many cases a yes takes.

Prints the table under "Calibration" in docs/methods.md. An argument sets the number of samples.
"""

import sys
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from cutline.metrics import Calibration, evaluate
from cutline.metrics.calibration.reliability import gap_that_matters
from cutline.metrics.core.arrays import Floats

SAMPLES = 150
# What each fault adds to the intercept and the slope of the scores' log-odds, at full strength.
FAULTS = {"too high": (3, 0), "too low": (-3, 0), "too sure": (0, 3), "too cautious": (0, -1)}


@dataclass(frozen=True)
class Setting:
    name: str
    centre: float
    sizes: tuple[int, int, int]
    spread: float = 1.5
    weighted: bool = False
    group_size: int = 0


SETTINGS = (
    Setting("50% positive", 0, (500, 2000, 5000)),
    Setting("10% positive", -2.9, (500, 2000, 5000)),
    Setting("1% positive", -5.7, (5000, 20_000, 50_000)),
    Setting("10%, one score", -2.2, (500, 2000, 5000), spread=0),
    Setting("10%, weights", -2.9, (1000, 4000, 10_000), weighted=True),
    Setting("10%, groups of 20", -2.9, (1000, 4000, 10_000), group_size=20),
)


class Untested(Calibration):
    """With a fault only a yes counts, and the slow test can only take one away."""

    @property
    def p(self) -> float:
        return 1.0


def scored(logits: Floats, setting: Setting, fault: tuple[float, float], size: float) -> Floats:
    return np.asarray(expit(logits + size * (fault[0] + fault[1] * (logits - setting.centre))))


def just_matters(setting: Setting, fault: tuple[float, float]) -> float:
    """The strength of the fault at which the true gap is the least that matters."""
    logits = np.random.default_rng(0).normal(setting.centre, setting.spread, 200_000)
    chances = expit(logits)
    target = gap_that_matters(chances.mean())
    return float(
        brentq(lambda s: np.abs(scored(logits, setting, fault, s) - chances).mean() - target, 0, 1)
    )


def answers(
    setting: Setting, rows: int, samples: int, fault: tuple[float, float], size: float
) -> tuple[float, float]:
    """The shares of yes and of no."""
    rng, said = np.random.default_rng(1), []
    groups = np.arange(rows) // setting.group_size if setting.group_size else None
    for _ in range(samples):
        logits, luck = rng.normal(setting.centre, setting.spread, rows), rng.random(rows)
        if groups is not None:
            # A third of a group's rows share their luck, which leaves each row's chance as it was.
            luck = np.where(rng.random(rows) < 1 / 3, rng.random(rows)[groups], luck)
        weights = rng.lognormal(0, 0.7, rows) if setting.weighted else None
        scores = scored(logits, setting, fault, size)
        model = evaluate(luck < expit(logits), scores, weights=weights, groups=groups)
        could_pass = not size or Untested(model).calibrated
        said.append(Calibration(model).calibrated if could_pass else None)
    return said.count(True) / samples, said.count(False) / samples


def main(samples: int) -> None:
    print("| scores | cases | right: yes | right: no |", *(f"{name}: yes |" for name in FAULTS))
    print("|---" * (4 + len(FAULTS)) + "|")
    for setting in SETTINGS:
        faults = [f for f in FAULTS.values() if setting.spread or not f[1]]
        sizes = [just_matters(setting, fault) for fault in faults]
        for rows in setting.sizes:
            shares = [*answers(setting, rows, samples, (0, 0), 0)]
            for fault, size in zip(faults, sizes, strict=True):
                shares.append(answers(setting, rows, samples, fault, size)[0])
            cells = [f"{share:.1%}" for share in shares] + [""] * (len(FAULTS) - len(faults))
            print(f"| {setting.name} | {rows:,} |", *(f"{cell} |" for cell in cells), flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else SAMPLES)
