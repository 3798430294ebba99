"""ROC AUC with its interval, and average precision, against other libraries.

Cutline's time covers all of `evaluate`, from checking the input. The peers compute the two
values and no interval.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import rapidstats.metrics
import scors
from sklearn.metrics import average_precision_score, roc_auc_score

from benchmarks.common import best_of, binormal, report
from cutline.metrics import evaluate
from cutline.metrics.core.arrays import Bools, Floats
from cutline.metrics.ranking.areas import roc_auc
from cutline.metrics.uncertainty.bootstrap import RESAMPLES, resample_steps

SIZES = {1_000_000: 7, 10_000_000: 3}
RESAMPLED_ROWS = 100_000

Areas = tuple[float | None, float | None]
Library = Callable[[Bools, Floats, Floats | None], Areas]


def by_cutline(truth: Bools, scores: Floats, weights: Floats | None) -> Areas:
    model = evaluate(truth, scores, weights=weights)
    return model.roc_auc.value, model.average_precision.value


def by_scors(truth: Bools, scores: Floats, weights: Floats | None) -> Areas:
    return scors.roc_auc(truth, scores, weights), scors.average_precision(truth, scores, weights)


def by_rapidstats(truth: Bools, scores: Floats, weights: Floats | None) -> Areas:
    peer = rapidstats.metrics
    return peer.roc_auc(truth, scores, weights), peer.average_precision(truth, scores, weights)


def by_scikit_learn(truth: Bools, scores: Floats, weights: Floats | None) -> Areas:
    return (
        roc_auc_score(truth, scores, sample_weight=weights),
        average_precision_score(truth, scores, sample_weight=weights),
    )


PEERS: dict[str, Library] = {
    "scors": by_scors,
    "rapidstats": by_rapidstats,
    "scikit-learn": by_scikit_learn,
}


def race(
    runs: int, truth: Bools, scores: Floats, weights: Floats | None
) -> tuple[float, dict[str, float]]:
    """Cutline's best time and each peer's, once their answers agree."""
    ours, expected = best_of(runs, partial(by_cutline, truth, scores, weights))
    theirs = {}
    for name, peer in PEERS.items():
        theirs[name], found = best_of(runs // 2, partial(peer, truth, scores, weights))
        np.testing.assert_allclose(np.array(found, float), np.array(expected, float), rtol=1e-9)
    return ours, theirs


def report_speed(work: str, ours: float, peer: str, theirs: float, target: float) -> None:
    figure = f"{ours:.3f} s, {theirs / ours:.1f} x as fast as {peer}"
    report(work, figure, f"at least {target} times", met=theirs >= target * ours)


def measure_areas(rows: int, runs: int) -> None:
    truth, scores = binormal(rows)
    work = f"Both areas, {rows:,} rows"
    ours, theirs = race(runs, truth, scores, None)
    fastest = min(theirs, key=theirs.__getitem__)
    report_speed(work, ours, fastest, theirs[fastest], 6)
    report_speed(work, ours, "scikit-learn", theirs["scikit-learn"], 15)
    sorting, _ = best_of(runs, lambda: np.sort(scores))
    report(work, f"{ours / sorting:.1f} x one np.sort", "at most 1.8", met=ours <= 1.8 * sorting)

    ours, theirs = race(runs, truth, scores, np.random.default_rng(1).lognormal(size=rows))
    fastest = min(theirs, key=theirs.__getitem__)
    report_speed(f"{work}, with weights", ours, fastest, theirs[fastest], 2)


def measure_resampling() -> None:
    """Cutline draws pools of like rows, so its resamples agree with the loop's in distribution."""
    truth, scores = binormal(RESAMPLED_ROWS)
    rng = np.random.default_rng(1)

    def loop() -> Floats:
        draws = (rng.integers(RESAMPLED_ROWS, size=RESAMPLED_ROWS) for _ in range(RESAMPLES))
        return np.array([roc_auc_score(truth[rows], scores[rows]) for rows in draws])

    ours, found = best_of(5, lambda: roc_auc(resample_steps(evaluate(truth, scores).ranking)))
    theirs, expected = best_of(1, loop)
    np.testing.assert_allclose(found.mean(), expected.mean(), atol=expected.std() / 4)
    np.testing.assert_allclose(found.std(), expected.std(), rtol=0.1)
    work = f"{RESAMPLES:,} resamples of ROC AUC, {RESAMPLED_ROWS:,} rows"
    report_speed(work, ours, "a scikit-learn loop", theirs, 10)


def main() -> None:
    for rows, runs in SIZES.items():
        measure_areas(rows, runs)
    measure_resampling()


if __name__ == "__main__":
    main()
