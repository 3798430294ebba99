"""The lessons' experiments, and the figures that the lessons show."""

import numpy as np
import pytest
from made_cases import SCORES, TRUTH, binormal
from scipy.stats import norm
from sklearn import metrics as sk

from cutline.analysis.loaded import Loaded
from cutline.demos import DEMOS
from cutline.live import lessons
from cutline.metrics import InputError, catalogue, evaluate, experiments, f_beta
from cutline.metrics.experiments.balance import with_muddled_scores
from cutline.metrics.experiments.ranks import transforms
from cutline.metrics.experiments.samples import sample_cases, typical_scores
from cutline.readers import prepare, read_table


def demo(name, index=0):
    return Loaded(prepare(read_table(DEMOS[name].path), DEMOS[name].spec.roles)).models[index].model


def both_areas(ranked):
    scores = -np.arange(len(ranked))
    precision, recall, _ = sk.precision_recall_curve(ranked, scores)
    return np.array([sk.roc_auc_score(ranked, scores), sk.auc(recall, precision)])


def test_always_saying_no_wins_once_positives_are_rare_enough():
    frames = lessons.accuracy(demo("imbalanced"), demo("imbalanced", 1))["frames"]
    said = {frame["label"]: frame["sentence"] for frame in frames}
    assert "**90.0%** accurate: it trails the sensible model's 94.4%" in said["10%"]
    assert "**99.0%** accurate: it beats" in said["1%"]


def test_muddled_scores_keep_the_answers_and_lose_the_rest():
    model = demo("imbalanced")
    muddled = with_muddled_scores(model, 0.5)
    assert muddled.at() == model.at()
    assert muddled.roc_auc.value < model.roc_auc.value - 0.02
    assert muddled.metric("log_loss").value > model.metric("log_loss").value + 0.02


@pytest.mark.parametrize("beta", [0.25, 1, 4])
def test_f_beta(beta):
    counts = evaluate(TRUTH, SCORES["ties"]).at(0.5).as_arrays()
    expected = sk.fbeta_score(TRUTH, SCORES["ties"] >= 0.5, beta=beta)
    assert f_beta(beta).of(counts) == pytest.approx(expected)


@pytest.mark.parametrize("kind", SCORES)
def test_the_walk_and_the_pairs_end_at_the_areas_on_every_scale(kind):
    truth = TRUTH == 1
    ranks = np.unique(SCORES[kind], return_inverse=True)[1]
    auc, average = sk.roc_auc_score(truth, ranks), sk.average_precision_score(truth, ranks)
    for scores in transforms(SCORES[kind]).values():
        walk = experiments.walk(truth, scores)
        assert (walk.roc_area[-1], walk.pr_area[-1]) == pytest.approx((auc, average))
        assert experiments.ordered_pairs(truth, scores).mean() == pytest.approx(auc)


def test_swapping_the_top_two_of_seven():
    seven, _ = sample_cases(demo("ranking"), 7, least_each=3)
    orders = lessons.reorder(seven)["orders"]
    assert len(orders) == 35
    assert orders["1011000"]["areas"] == ["0.833", "0.764", "0.806"]
    assert orders["0111000"]["areas"] == ["0.750", "0.514", "0.639"]
    assert [text.split()[0] for text in orders["0111000"]["changes"]] == ["−10%", "−33%", "−21%"]
    assert all(f"**{span}**" in orders["1011000"]["sentence"] for span in ("1/4", "2/3", "8/3"))


def test_shuffling_the_housing_ranking():
    ranked, _ = sample_cases(demo("housing"), 1000)
    assert both_areas(ranked) == pytest.approx([0.985, 0.928], abs=5e-4)
    losses = experiments.shuffle_losses(ranked)
    assert 0.027 <= losses["roc_auc"].max() <= 0.032
    assert 15 <= losses["roc_auc"].idxmax() <= 45
    assert 0.15 <= losses["pr_auc_trapezoid"].max() <= 0.19
    assert losses["pr_auc_trapezoid"].idxmax() <= 10


def test_shuffle_losses_equal_shuffling_the_whole_list():
    ranked, rng = TRUTH == 1, np.random.default_rng(3)
    losses = experiments.shuffle_losses(ranked, window=12, step=7, repeats=1, seed=3)
    assert list(losses.index) == [0, 7, 14, 21, 28]
    for start, found in losses.iterrows():
        shuffled = ranked.copy()
        shuffled[start : start + 12] = rng.permuted(ranked[None, start : start + 12], axis=1)
        assert list(found) == pytest.approx(1 - both_areas(shuffled) / both_areas(ranked))
    with pytest.raises(InputError, match="window"):
        experiments.shuffle_losses(ranked, window=41)


def test_the_pr_area_wobbles_more():
    model = demo("housing")
    roc, pr = experiments.resampled_areas(model).std()
    assert roc == pytest.approx(model.roc_auc.se, rel=0.1)
    assert pr > 3 * roc


@pytest.mark.parametrize(
    ("separation", "spread", "share"), [(2, 1, 0.3), (1, 2, 0.02), (3, 0.6, 0.1)]
)
def test_the_ideal_model_against_a_formula_and_a_large_sample(separation, spread, share):
    auc, average = experiments.binormal(separation, spread).areas(share)
    assert auc == pytest.approx(norm.cdf(separation / np.hypot(1, spread)), abs=2e-4)
    rng = np.random.default_rng(0)
    truth = rng.random(200_000) < share
    scores = np.where(truth, separation, 0) + np.where(truth, spread, 1) * rng.normal(
        size=len(truth)
    )
    assert average == pytest.approx(evaluate(truth, scores).average_precision.value, abs=0.015)


def test_dots_are_every_case_or_a_faithful_sample():
    few = evaluate(TRUTH, SCORES["ties"])
    positives, negatives = typical_scores(few, 1000)
    assert list(positives) == sorted(SCORES["ties"][TRUTH == 1], reverse=True)
    assert len(negatives) == (TRUTH == 0).sum()

    many = evaluate(*binormal(30_000))
    positives, negatives = typical_scores(many, 1000)
    assert (positives >= 0.5).sum() == pytest.approx(many.at(0.5).tp / 30, abs=1)
    assert len(positives) + len(negatives) == 1000


def test_every_metric_has_a_glossary_entry():
    assert all(metric.chance and metric.misleads for metric in catalogue.CATALOGUE.values())
