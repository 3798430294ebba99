"""Work that is spread over threads gives what one thread gives."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from cutline.metrics import compare, evaluate
from cutline.metrics.core import threads


@pytest.mark.parametrize("cores", [2, 3])
@pytest.mark.parametrize("digits", [0, 1, 9])
@pytest.mark.parametrize("weighted", [False, True])
def test_areas_and_comparisons(monkeypatch, cores, digits, weighted):
    rng = np.random.default_rng(digits)
    truth = rng.random(500) < 0.2
    columns = rng.normal(truth, size=(3, 500)).round(digits)
    weights = rng.lognormal(size=500) if weighted else None

    def results():
        models = [evaluate(truth, scores, weights=weights) for scores in columns]
        return models[0], [(d.difference, d.low, d.p_adjusted) for d in compare(*models)]

    alone, expected = results()
    monkeypatch.setattr(threads, "_WORTH_THREADS", 0)
    monkeypatch.setattr(threads.os, "cpu_count", lambda: cores)
    model, found = results()
    np.testing.assert_allclose(found, expected)
    assert model.roc_auc.se == pytest.approx(alone.roc_auc.se)
    for area, reference in (
        (model.roc_auc, roc_auc_score),
        (model.average_precision, average_precision_score),
    ):
        assert area.value == pytest.approx(reference(truth, columns[0], sample_weight=weights))
