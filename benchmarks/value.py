"""How much of the best possible saving a ranking by value keeps, by how its scores are fitted."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit

from cutline.analysis.by_value import capped
from cutline.metrics import evaluate
from cutline.metrics.calibration.recalibration import platt
from cutline.metrics.core.arrays import Floats

SAMPLES, CASES, ROOM = 60, 8000, 0.075
Risk = Callable[[Floats, Floats], Floats]
# The true log-odds, from those that the model knows and the amount's standard score.
RISKS: dict[str, Risk] = {
    "alike at every amount": lambda known, amount: known,
    "higher where more is at stake": lambda known, amount: known + 0.5 * amount,
    "lower there": lambda known, amount: known - 0.5 * amount,
    "the model is weaker there": lambda known, amount: (
        -1.7 + (known + 1.7) * (1 - 0.4 * amount.clip(-1.5, 2))
    ),
}


def share_kept(risk: Risk, *, weighted: bool) -> float:
    rng, shares = np.random.default_rng(0), []

    def draw(cases: int) -> tuple[Floats, Floats, Floats]:
        known, amount = rng.normal(-1.7, 1.2, cases), rng.normal(size=cases)
        return expit(2.5 * known), expit(risk(known, amount)), np.exp(5.5 + 1.1 * amount)

    for _ in range(SAMPLES):
        scores, chances, losses = draw(CASES)
        truth = rng.random(CASES) < chances
        fit = platt(evaluate(truth, scores, weights=capped(losses) if weighted else None))
        scores, chances, losses = draw(20_000)
        gains, top = 0.3 * chances * losses - 25, int(ROOM * len(scores))
        chosen = np.argsort(-fit.of(scores) * losses)[:top]
        shares.append(gains[chosen].sum() / np.sort(gains)[-top:].sum())
    return float(np.mean(shares))


def main() -> None:
    for name, risk in RISKS.items():
        plain, weighted = (share_kept(risk, weighted=each) for each in (False, True))
        print(f"Risk is {name}: {plain:.2%} unweighted, {weighted:.2%} weighted by the amount")


if __name__ == "__main__":
    main()
