"""Indicator matrices and multi-label estimators."""

import numpy as np
import pytest
from made_labels import NAMES, made_labels
from sklearn import metrics as sk
from sklearn.datasets import make_multilabel_classification
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier
from sklearn.multioutput import ClassifierChain, MultiOutputClassifier
from sklearn.svm import LinearSVC

import cutline

X, Y = make_multilabel_classification(300, n_classes=4, random_state=0)


@pytest.mark.parametrize(
    "estimator",
    [
        OneVsRestClassifier(LogisticRegression(max_iter=500)),
        OneVsRestClassifier(LinearSVC()),
        MultiOutputClassifier(LogisticRegression(max_iter=500)),
        ClassifierChain(LogisticRegression(max_iter=500)),
        RandomForestClassifier(11, random_state=0),
    ],
)
def test_an_estimator_opens_at_its_own_predictions(estimator):
    estimator.fit(X[:200], Y[:200])
    found = cutline.show(estimator, X[200:], Y[200:], labels=NAMES)
    expected = sk.f1_score(Y[200:], estimator.predict(X[200:]), average="macro")
    assert found.to_frame().loc["macro_f1", "value"] == pytest.approx(expected)
    assert found.models == [type(estimator).__name__]
    assert found.model.labels == tuple(NAMES)


def test_matrices_with_or_without_names_and_the_slider():
    truth, scores = made_labels()
    for view in (
        cutline.show(truth, scores.iloc[:, ::-1]),
        cutline.show(truth.to_numpy(), scores.to_numpy()),
    ):
        view.threshold = 0.3
        assert view.counts.tp == ((scores >= 0.3) & (truth == 1)).to_numpy().sum()
        assert "labels" in view._repr_html_()


def test_a_limit_tunes_each_label_and_the_saved_analysis_fits_later_matrices(tmp_path):
    truth, scores = (each.to_numpy() for each in made_labels())
    view = cutline.show(truth, scores, min_recall=0.8)
    view.save(tmp_path / "a.json")
    again = cutline.show(truth, scores, analysis=tmp_path / "a.json")
    assert again.counts == view.counts
    assert np.all(
        [e["metrics"]["recall"]["value"] >= 0.8 for e in again.to_dict()["models"][0]["per_label"]]
    )


def test_one_label_is_an_ordinary_view():
    truth, scores = made_labels()
    view = cutline.show(truth, scores, positive="spam")
    assert len(view.rows("fp")) == ((scores.spam >= 0.5) & (truth.spam == 0)).sum()
