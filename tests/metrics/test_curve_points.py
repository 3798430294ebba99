import numpy as np
import pytest
from made_cases import AMOUNTS, SCORES, TRUTH, amount_of_each, binormal
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import metrics as sk

from cutline.metrics import evaluate


@pytest.mark.parametrize("amounts", AMOUNTS)
@pytest.mark.parametrize("kind", SCORES)
def test_both_curves_match_scikit_learn(kind, amounts):
    scores, each = SCORES[kind], amount_of_each(AMOUNTS[amounts])
    model = evaluate(TRUTH, scores, **AMOUNTS[amounts])

    roc = model.roc_curve()
    fpr, recall, cuts = sk.roc_curve(TRUTH, scores, sample_weight=each, drop_intermediate=False)
    assert_allclose([roc.x, roc.y], [fpr, recall])
    assert_array_equal(roc.thresholds, cuts)

    pr = model.pr_curve()
    precision, recall, cuts = sk.precision_recall_curve(TRUTH, scores, sample_weight=each)
    # scikit-learn runs the other way, and appends a point that no threshold has.
    assert_allclose([pr.x[::-1], pr.y[::-1]], [recall[:-1], precision[:-1]])
    assert_array_equal(pr.thresholds[::-1], cuts)


def test_the_areas_are_those_under_the_curves():
    model = evaluate(TRUTH, SCORES["ties"], **AMOUNTS["both"])
    roc, pr = model.roc_curve(), model.pr_curve()
    assert sk.auc(roc.x, roc.y) == pytest.approx(model.roc_auc.value)
    assert np.diff(pr.x, prepend=0) @ pr.y == pytest.approx(model.average_precision.value)


def test_a_curve_as_a_table():
    table = evaluate([0, 1], [0.2, 0.7]).pr_curve().to_frame()
    assert table.to_dict("list") == {
        "threshold": [0.7, 0.2],
        "recall": [1, 1],
        "precision": [1, 0.5],
    }


@pytest.mark.parametrize("which", ["roc_curve", "pr_curve"])
def test_thinning_keeps_the_ends_and_every_spike(which):
    curve = getattr(evaluate(*binormal(20_000)), which)()
    thin = curve.thinned(50)
    assert len(thin.x) <= 4 * 51
    kept = np.isin(curve.thresholds, thin.thresholds)
    assert kept[[0, -1]].all()
    assert_array_equal([thin.x, thin.y], [curve.x[kept], curve.y[kept]])
    column = np.digitize(curve.x, np.linspace(0, 1, 51))
    for index in np.unique(column):
        whole, drawn = curve.y[column == index], curve.y[kept & (column == index)]
        assert (drawn.min(), drawn.max()) == (whole.min(), whole.max())
