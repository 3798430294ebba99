"""The averages over several labels, against scikit-learn and brute force."""

import numpy as np
import pandas as pd
import pytest
from made_labels import NAMES, made_labels
from scipy.sparse import csr_array
from sklearn import metrics as sk

from cutline.metrics import InputError, compare_labels, evaluate_labels
from cutline.metrics.catalogue import F1
from cutline.metrics.confirming.label_folds import out_of_sample
from cutline.metrics.decision.goal import Goal
from cutline.metrics.multilabel.sweep import Sweep, moved


def values(model, thresholds=None):
    return {key: each.value for key, each in model.metrics(thresholds).items()}


@pytest.mark.parametrize("seed", range(24))
def test_every_average_is_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    names = [f"l{at}" for at in range(rng.integers(2, 7))]
    truth, scores = made_labels(seed, int(rng.integers(120, 1500)), names=names)
    counts = rng.integers(1, 4, len(truth)) if seed % 2 else None
    weights = rng.lognormal(size=len(truth)) if seed % 3 == 0 else None
    each = (
        np.ones(len(truth))
        * (1 if counts is None else counts)
        * (1 if weights is None else weights)
    )
    cuts = {name: scores[name].iloc[0].clip(0.1, 0.6) for name in names}
    found = values(evaluate_labels(truth, scores, counts=counts, weights=weights), cuts)
    flags, how = scores >= pd.Series(cuts), {"sample_weight": each}
    expected = {
        "subset_accuracy": sk.accuracy_score(truth, flags, **how),
        "hamming_loss": sk.hamming_loss(truth, flags, **how),
        "macro_roc_auc": sk.roc_auc_score(truth, scores, **how),
        "macro_average_precision": sk.average_precision_score(truth, scores, **how),
    }
    for average in ("macro", "micro", "weighted"):
        own = sk.precision_recall_fscore_support(truth, flags, average=average, **how)
        expected |= {
            f"{average}_{k}": own[at] for at, k in enumerate(("precision", "recall", "f1"))
        }
    assert found == pytest.approx(expected)


def test_a_label_with_no_positives_is_undefined_and_left_out_of_the_means():
    truth, scores = made_labels()
    truth["spam"], others = 0, ["toxic", "severe toxic", "C++"]
    model = evaluate_labels(truth, scores)
    assert model.table().loc["spam", ["recall", "f1", "roc_auc"]].isna().all()
    found = values(model)
    assert found["macro_f1"] == pytest.approx(
        values(evaluate_labels(truth[others], scores[others]))["macro_f1"]
    )
    assert found["micro_f1"] == pytest.approx(sk.f1_score(truth, scores >= 0.5, average="micro"))
    assert model.ranked == others


def test_a_label_that_is_never_given_leaves_macro_precision_undefined():
    found = evaluate_labels(*made_labels()).metrics({"spam": 1.01})["macro_precision"]
    assert (found.value, found.reason) == (None, "some labels are never given: “spam”")


def test_a_blank_costs_only_its_own_label():
    truth, scores = made_labels()
    partly = truth.astype(float).mask(
        np.eye(4, dtype=bool)[[0] * len(truth)] & (truth.index < 150)[:, None]
    )
    model = evaluate_labels(partly, scores)
    assert model.table().iloc[1:].equals(evaluate_labels(truth, scores).table().iloc[1:])
    assert model.label("toxic").roc_auc.value == pytest.approx(
        sk.roc_auc_score(truth.toxic[150:], scores.toxic[150:])
    )
    right = ((scores >= 0.5) == partly) | partly.isna()
    assert values(model)["subset_accuracy"] == pytest.approx(right.all(axis=1).mean())


def test_the_intervals_keep_a_cases_labels_together():
    truth, scores = (each[["toxic"] * 8].to_numpy() for each in made_labels(rows=1500))
    model = evaluate_labels(truth, scores)
    for key, metric in (("macro_f1", "f1"), ("micro_f1", "f1"), ("macro_roc_auc", "roc_auc")):
        mean, one = model.metrics()[key], model.label(0).metric(metric)
        assert mean.high - mean.low == pytest.approx(one.high - one.low, rel=0.15)


def test_rows_that_repeat_in_a_group_narrow_no_interval():
    truth, scores = made_labels()
    again = np.repeat(np.arange(len(truth)), 4)
    once = evaluate_labels(truth, scores).metrics()["micro_f1"]
    grouped = evaluate_labels(truth.iloc[again], scores.iloc[again], groups=again).metrics()[
        "micro_f1"
    ]
    assert grouped.high - grouped.low == pytest.approx(once.high - once.low, rel=0.15)


def test_a_perfect_sample_is_no_certainty():
    truth, _ = made_labels(rows=100)
    found = evaluate_labels(truth, y_pred=truth).metrics()
    assert all(found[key].low < 0.99 for key in ("macro_f1", "micro_f1", "subset_accuracy"))
    assert found["hamming_loss"].high > 0.005


def test_every_form_of_a_matrix_gives_the_same():
    truth, scores = made_labels()
    expected = values(evaluate_labels(truth, scores))
    listed = [np.column_stack([1 - scores[name], scores[name]]) for name in NAMES]
    assert values(evaluate_labels(csr_array(truth.to_numpy()), listed)) == expected
    assert values(evaluate_labels(truth.astype(bool), scores.iloc[:, ::-1])) == expected


@pytest.mark.parametrize(
    ("truth", "scores", "said"),
    [
        ([[0, 2]], [[0.1, 0.2]], "only 0 and 1"),
        ([["a"], ["a", "b"]], [[0.1, 0.2]], "MultiLabelBinarizer"),
        ([[0, 1]], [[0.1, 0.2, 0.3]], "shape"),
        (np.zeros((2, 1001)), np.zeros((2, 1001)), "limit of 1,000 labels"),
    ],
)
def test_a_matrix_that_does_not_fit_is_refused(truth, scores, said):
    with pytest.raises(InputError, match=said):
        evaluate_labels(truth, scores)


@pytest.mark.parametrize("logits", [False, True])
def test_the_slider_gives_what_its_thresholds_do(logits):
    truth, scores = made_labels()
    model = evaluate_labels(truth, scores * 8 - 4 if logits else scores)
    cuts, stops = (0.2, 0.31, 0.5, 0.93), np.array([0.01, 0.2, 0.31, 0.6, 0.99])
    sweep = Sweep.of(model, cuts, stops)
    assert tuple(sweep.thresholds[2]) == cuts
    assert (np.diff(sweep.thresholds, axis=0) > 0).all()
    assert (np.diff(sweep.thresholds) > 0).all()
    for at, stop in enumerate(stops):
        expected = values(model, dict(zip(NAMES, moved(model, cuts, stop), strict=True)))
        for key in ("macro_f1", "micro_f1", "subset_accuracy"):
            assert sweep.averages[key][at] == pytest.approx(expected[key])


def test_substitutions_are_counted_case_by_case():
    truth, scores = made_labels()
    model, flags = evaluate_labels(truth, scores), scores >= 0.5
    found = model.tagging(model.thresholds_in_force()).substitutions(20)
    missed, added = (truth == 1) & ~flags, (truth == 0) & flags
    expected = {(a, b): (missed[a] & added[b]).sum() for a in NAMES for b in NAMES}
    assert {(e.missed, e.given): e.cases for e in found} == {k: n for k, n in expected.items() if n}


def test_thresholds_tuned_on_noise_do_worse_out_of_sample():
    truth, scores = made_labels(rows=150, skill=0, names=[f"l{at}" for at in range(30)])
    model = evaluate_labels(truth, scores)
    best = {name: each.best_threshold("f1") for name, each in model.each.items()}
    unseen = out_of_sample(model, Goal(F1), model.each, {}).metrics["macro_f1"].value
    assert unseen < values(model, best)["macro_f1"] - 0.02


def test_a_better_model_is_told_from_a_worse_one_and_not_from_itself():
    truth, scores = made_labels(rows=1000)
    worse = scores.assign(spam=scores.spam.sample(frac=1, random_state=0).to_numpy())
    a, b = evaluate_labels(truth, scores, name="a"), evaluate_labels(truth, worse, name="b")
    found = compare_labels([a, b])
    assert found[0].difference == pytest.approx(
        sk.roc_auc_score(truth, scores) - sk.roc_auc_score(truth, worse)
    )
    assert found[0].is_clear
    assert [each.of_class for each in found if each.of_class and each.is_clear] == ["spam"]
    assert not any(each.is_clear for each in compare_labels([a, a]))


def test_columns_pair_by_name_and_rows_by_no_shuffled_index():
    truth, scores = made_labels()
    expected = values(evaluate_labels(truth, scores))
    assert values(evaluate_labels(truth, scores.iloc[:, ::-1].add_prefix("p_"))) == expected
    assert values(evaluate_labels(truth, scores * 8 - 4)) == expected
    assert evaluate_labels(truth, scores, labels=NAMES[::-1]).labels == tuple(NAMES)
    with pytest.raises(InputError, match="different orders"):
        evaluate_labels(truth, scores.sample(frac=1, random_state=0))
