"""The figures that the demos are there to show."""

import numpy as np
import pandas as pd

from cutline.demos import DEMOS
from cutline.metrics import Confusion, evaluate

AREAS = ("roc_auc", "pr_auc_trapezoid", "average_precision")


def columns(key):
    demo = DEMOS[key]
    table = pd.read_csv(demo.path)
    truth = (table[demo.spec.roles.label] == demo.spec.roles.positive).to_numpy()
    return truth, [table[name].to_numpy() for name in demo.spec.roles.scores]


def models(key):
    truth, scores = columns(key)
    return [evaluate(truth, column) for column in scores]


def areas(model):
    return np.array([getattr(model, key).value for key in AREAS])


def test_always_saying_no_is_nearly_as_accurate_as_a_sensible_model():
    sensible, never = models("imbalanced")
    assert sensible.at(0.5) == Confusion(tp=94, fp=50, fn=6, tn=850)
    assert never.at(0.5) == Confusion(tp=0, fp=0, fn=100, tn=900)
    assert sensible.metrics()["accuracy"].value == 0.944
    assert never.metrics()["accuracy"].value == 0.9
    assert never.metrics()["precision"].value is None


def test_the_sensible_scores_have_no_gap_at_one_half():
    sensible, _ = models("imbalanced")
    assert sensible.at(0.48).flagged > sensible.at(0.5).flagged > sensible.at(0.52).flagged


def test_swapping_the_top_two_costs_the_pr_areas_most():
    ranked, swapped = models("ranking")
    assert areas(ranked).round(3).tolist() == [0.833, 0.764, 0.806]
    assert areas(swapped).round(3).tolist() == [0.75, 0.514, 0.639]
    assert (1 - areas(swapped) / areas(ranked)).round(2).tolist() == [0.1, 0.33, 0.21]
    top_three = ranked.metrics(ranked.threshold_for_top(3))
    assert (top_three["fpr"].value, top_three["recall"].value) == (1 / 4, 2 / 3)


def test_scoring_on_the_training_rows_flatters_the_housing_model():
    trained, held_out = models("housing")
    assert (trained.at().total, trained.at().positives) == (506, 84)
    assert areas(trained)[:2].round(3).tolist() == [0.985, 0.928]
    assert (areas(held_out) < areas(trained)).all()


def test_shuffling_the_top_of_the_housing_ranks_hurts_the_pr_area_most():
    truth, (scores, _) = columns("housing")
    ranked, falling = truth[np.argsort(-scores)], -np.arange(len(truth))
    rng = np.random.default_rng(0)

    def after_shuffling(start):
        shuffled = ranked.copy()
        rng.shuffle(shuffled[start : start + 100])
        return areas(evaluate(shuffled, falling))

    starts = np.arange(0, 100, 5)
    after = np.array([np.mean([after_shuffling(s) for _ in range(10)], axis=0) for s in starts])
    roc_loss, pr_loss, _ = (1 - after / areas(evaluate(ranked, falling))).T
    assert 0.025 < roc_loss.max() < 0.035
    assert 0.14 < pr_loss.max() < 0.2
    assert starts[pr_loss.argmax()] <= 10 < starts[roc_loss.argmax()]
