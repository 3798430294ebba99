"""How often the areas' intervals hold the truth in small samples. docs/methods.md quotes this."""

import numpy as np
import pytest
from scipy import stats

from cutline.metrics import evaluate

POSITIVES, NEGATIVES, SAMPLES = 20, 180, 1000


def true_average_precision(gap):
    recall = (np.arange(20_000) + 0.5) / 20_000
    caught, alarms = POSITIVES * recall, NEGATIVES * stats.norm.sf(gap + stats.norm.isf(recall))
    return np.mean(caught / (caught + alarms))


def holds(estimate, truth):
    return estimate.low is not None and estimate.low <= truth <= estimate.high


@pytest.mark.parametrize(
    ("auc", "percents"), [(0.75, [94.9, 92.7, 97.0]), (0.95, [97.8, 84.0, 98.7])]
)
def test_coverage_with_twenty_positives(auc, percents):
    rng = np.random.default_rng(0)
    gap = np.sqrt(2) * stats.norm.ppf(auc)
    truth, area = np.repeat([1, 0], [POSITIVES, NEGATIVES]), true_average_precision(gap)
    covered = []
    for _ in range(SAMPLES):
        model = evaluate(truth, rng.normal(gap * truth))
        plain = abs(model.roc_auc.value - auc) <= 1.96 * model.roc_auc.se
        covered.append([holds(model.roc_auc, auc), plain, holds(model.average_precision, area)])
    assert (100 * np.mean(covered, axis=0)).tolist() == pytest.approx(percents, abs=0.5)
