"""`show(estimator, X, y)` against the estimator's own `predict`."""

import warnings

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.ensemble import RandomForestClassifier, StackingClassifier
from sklearn.feature_selection import RFE
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import (
    FixedThresholdClassifier,
    GridSearchCV,
    TunedThresholdClassifierCV,
)
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from cutline.metrics import InputError
from cutline.notebook.calls import classifier, show

RNG = np.random.default_rng(0)
X = RNG.normal(size=(300, 2))
Y = np.where(X[:, 0] + RNG.normal(size=300) > 0.7, "yes", "no")
KINDS = np.digitize(X.sum(axis=1) + RNG.normal(size=300), [-1, 1])
LABELS = np.column_stack([Y == "yes", Y == "no"]).astype(int)


class Opaque:
    """A user's own wrapper, which shows nothing of what it holds."""

    def __init__(self, fitted):
        self.classes_ = fitted.classes_
        for name in ("predict_proba", "decision_function"):
            if hasattr(fitted, name):
                setattr(self, name, getattr(fitted, name))
        self._predict = fitted.predict

    def predict(self, features):
        return self._predict(features)


def piped(estimator):
    return make_pipeline(StandardScaler(), estimator)


def searched(estimator):
    return GridSearchCV(estimator, {}, cv=2)


def fit(estimator, y, features=X):
    # Of convergence, and of the SVC's probabilities going out of use.
    with warnings.catch_warnings(action="ignore"):
        return clone(estimator).fit(features, y)


WRAPPERS = {
    "bare": fit,
    "pipeline": lambda estimator, y: fit(piped(estimator), y),
    "search": lambda estimator, y: fit(searched(estimator), y),
    "frozen": lambda estimator, y: FrozenEstimator(fit(estimator, y)),
    "all": lambda estimator, y: make_pipeline(FrozenEstimator(fit(searched(piped(estimator)), y))),
    "opaque": lambda estimator, y: Opaque(fit(estimator, y)),
}
wrapped = pytest.mark.parametrize("wrap", WRAPPERS.values(), ids=WRAPPERS)


def flagged_rows(view):
    return sorted([*view.rows("tp").index, *view.rows("fp").index])


def assert_opens_as_it_predicts(fitted, features=X):
    for positive in ("yes", "no"):
        for low in (None, True):
            view = show(
                fitted, features, Y[: len(features)], positive=positive, low_is_positive=low
            )
            expected = np.flatnonzero(fitted.predict(features) == positive)
            assert flagged_rows(view) == expected.tolist(), (positive, low)


@wrapped
@pytest.mark.parametrize(
    "estimator",
    [
        LinearSVC(),
        KNeighborsClassifier(4),
        FixedThresholdClassifier(LogisticRegression(), threshold=0.2),
        FixedThresholdClassifier(KNeighborsClassifier(), threshold=0.4, pos_label="no"),
        FixedThresholdClassifier(LinearSVC(), threshold=1, pos_label="no"),
        FixedThresholdClassifier(
            LogisticRegression(), threshold=-0.7, response_method="decision_function"
        ),
        TunedThresholdClassifierCV(LogisticRegression(), cv=2),
    ],
    ids=["margin", "ties", "fixed", "other class", "whole number", "other method", "tuned"],
)
def test_it_opens_where_predict_cuts(estimator, wrap):
    assert_opens_as_it_predicts(wrap(estimator, Y))


@pytest.mark.parametrize("wrap", [WRAPPERS["bare"], WRAPPERS["all"]], ids=["bare", "all"])
def test_a_stated_threshold_is_kept_to_the_digit(wrap):
    for threshold, other in ((0.23456, 0.76544), (0.99999, 0.00001)):
        fitted = wrap(FixedThresholdClassifier(LogisticRegression(), threshold=threshold), Y)
        assert show(fitted, X, Y, positive="yes").threshold == threshold
        assert show(fitted, X, Y, positive="no").threshold == other
    assert show(wrap(LinearSVC(), Y), X, Y).threshold == 0
    assert show(wrap(LogisticRegression(), Y), X, Y).threshold == 0.5


def test_a_tuned_threshold_is_kept_to_the_digit():
    fitted = fit(piped(TunedThresholdClassifierCV(LinearSVC(), cv=2)), Y)
    assert show(fitted, X, Y, positive="yes").threshold == fitted[-1].best_threshold_


@pytest.mark.parametrize("threshold", [-50.0, 50.0])
def test_an_estimator_that_gives_one_answer_opens_so(threshold):
    estimator = FixedThresholdClassifier(
        LogisticRegression(), threshold=threshold, response_method="decision_function"
    )
    assert_opens_as_it_predicts(fit(estimator, Y))


def test_a_32_bit_score_at_the_threshold_falls_as_in_predict():
    singles = X.astype(np.float32)
    inner = fit(LogisticRegression(), Y, singles)
    # Older releases fit in 64 bits.
    inner.coef_, inner.intercept_ = (a.astype(np.float32) for a in (inner.coef_, inner.intercept_))
    for score in inner.predict_proba(singles)[:5, 1]:
        assert score.dtype == np.float32
        fitted = FixedThresholdClassifier(FrozenEstimator(inner), threshold=float(score))
        assert_opens_as_it_predicts(fitted.fit(singles, Y), singles)


def test_an_svc_s_probabilities_are_cut_where_its_predict_is():
    fitted = fit(SVC(probability=True, class_weight="balanced", random_state=0), Y)
    assert (fitted.predict(X) != fitted.classes_[fitted.predict_proba(X).argmax(axis=1)]).any()
    assert_opens_as_it_predicts(fitted)


def test_it_is_said_when_no_threshold_gives_the_answers():
    inner = fit(LogisticRegression(), Y)
    fitted = Opaque(inner)
    fitted.predict = lambda rows: np.where(rows[:, 0] == X[:, 0].min(), "yes", inner.predict(rows))
    view = show(fitted, X, Y)
    assert view.threshold == 0.5
    assert "differs on 1 case" in repr(view)


@wrapped
@pytest.mark.parametrize(
    "estimator",
    [
        SVC(decision_function_shape="ovo"),
        RFE(SVC(kernel="linear", decision_function_shape="ovo")),
        GridSearchCV(SVC(), {"decision_function_shape": ["ovo"]}, cv=2),
    ],
    ids=["plain", "selecting", "chosen"],
)
def test_scores_of_pairs_are_refused(estimator, wrap):
    with pytest.raises(InputError, match="'ovr'"):
        show(wrap(estimator, KINDS), X, KINDS)


@pytest.mark.parametrize(
    "estimator",
    [
        SVC(),
        OneVsOneClassifier(SVC(decision_function_shape="ovo")),
        OneVsRestClassifier(SVC(decision_function_shape="ovo")),
        StackingClassifier([("pairs", SVC(decision_function_shape="ovo"))], LinearSVC(), cv=2),
    ],
)
def test_scores_of_classes_are_taken_whatever_they_were_made_from(estimator):
    fitted = fit(estimator, KINDS)
    right = fitted.decision_function(X).argmax(axis=1) == KINDS
    view = show(fitted, X, KINDS)
    assert sum(len(view.rows(kind, kind)) for kind in range(3)) == right.sum()


@wrapped
@pytest.mark.parametrize(
    "estimator",
    [
        OneVsRestClassifier(LogisticRegression()),
        MLPClassifier(3, max_iter=5),
        RidgeClassifier(),
        RandomForestClassifier(3),
        MultiOutputClassifier(LogisticRegression()),
        ClassifierChain(LogisticRegression()),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_a_multi_label_estimator_needs_a_column_for_each_label(estimator, wrap, tmp_path):
    fitted = wrap(estimator, LABELS)
    view = show(fitted, X, LABELS, low_is_positive=False)
    assert view.counts.tp == (fitted.predict(X) * LABELS).sum()
    with pytest.raises(InputError, match=r"several targets.*for each label"):
        show(fitted, X, LABELS[:, 0])
    if not isinstance(fitted, Opaque):
        show(LABELS[:, 0], X[:, 0], threshold=0.3).save(path := tmp_path / "a.json")
        with pytest.raises(InputError, match="several targets"):
            classifier(fitted, path)
