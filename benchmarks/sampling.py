"""A labelled sample: how often its intervals hold the whole file's rates, and how wide they are."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
from scipy.special import expit

from cutline.metrics import Model, evaluate, sampling
from cutline.metrics.catalogue import PRECISION, RECALL
from cutline.metrics.ranking import Ranking

ROWS, LABELS, SAMPLES = 100_000, 300, 400
# The share of positives, and how far apart the classes' scores lie.
DESIGNS = [(share, apart) for share in (0.005, 0.03, 0.3) for apart in (2.5, 1.0)]
# The thresholds flag these shares of the file. Widths are where it flags as many as are positive.
FLAGGED = 0.002, 0.01, 0.05, 0.2, 0.6
RATES = RECALL, PRECISION


def row(design: tuple[float, float]) -> str:
    (share, apart), rng = design, np.random.default_rng(0)
    truth = rng.random(ROWS) < share
    scores = expit(apart * truth + rng.normal(size=ROWS) - 2)
    whole, bands = evaluate(truth, scores), sampling.bands_of(scores, LABELS)
    cuts = [whole.threshold_for_top(each * ROWS) for each in (share, *FLAGGED)]
    known = np.array([[e.value for e in whole.metrics(cut, RATES).values()] for cut in cuts], float)

    def ends(model: Model) -> list[list[tuple[float, float]]]:
        # A rate that the sample leaves undefined could be anything.
        found = (model.metrics(cut, RATES).values() for cut in cuts)
        return [
            [(each.low or 0, 1 if each.high is None else each.high) for each in own]
            for own in found
        ]

    by_design, at_random = [], []
    for _ in range(SAMPLES):
        drawn = sampling.draw(bands, LABELS, rng, np.empty(0, np.intp))
        rows, strata = np.concatenate(drawn), np.repeat(np.arange(len(drawn)), [*map(len, drawn)])
        sample = sampling.stratified(truth[rows], strata, np.array([*map(len, bands)]))
        by_design.append(ends(Model(Ranking(sample, scores[rows]))))
        rows = rng.choice(ROWS, LABELS, replace=False)
        at_random.append(ends(evaluate(truth[rows], scores[rows], positive=True)))
    low, high = np.moveaxis(np.array(by_design), -1, 0)
    covered = ((low <= known) & (known <= high)).mean(axis=0)
    own, plain = (np.median(np.diff(each)[:, 0, :, 0], axis=0) for each in (by_design, at_random))
    cells = [f"{covered[:, at].min():.0%} to {covered[:, at].max():.0%}" for at in range(2)]
    cells += [f"{100 * own[at]:.0f} against {100 * plain[at]:.0f}" for at in range(2)]
    return f"| {share:.1%} positive, AUC {whole.roc_auc.value:.2f} | {' | '.join(cells)} |"


def main() -> None:
    print(
        "| file | recall is covered | precision is covered | recall's width | precision's width |"
    )
    print("|---|---|---|---|---|")
    with ProcessPoolExecutor() as pool:
        print(*pool.map(row, DESIGNS), sep="\n")


if __name__ == "__main__":
    main()
