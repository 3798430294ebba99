"""What a lesson states of loaded data is Explore's figure, or is called a sample's."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

from cutline.analysis.dataset import Dataset, Provenance
from cutline.analysis.load import load
from cutline.analysis.spec import Spec
from cutline.demos.lessons import demo_model
from cutline.lessons import CHAPTERS
from cutline.lessons.blocks import Aside, Cards, Material, View
from cutline.metrics import evaluate
from cutline.metrics.experiments import resampled_areas
from cutline.metrics.experiments.samples import sample_cases
from cutline.metrics.experiments.tuning import tuned_and_tried
from cutline.metrics.formatting import format_decimal, format_percent

RNG = np.random.default_rng(0)


def made(rows, share, score):
    truth = RNG.random(rows) < share
    truth[:2] = True, False
    return pd.DataFrame({"actual": truth * 1, "score": score(truth + RNG.normal(size=rows))})


FILES = {
    "tied": made(3000, 0.13, lambda merit: merit.round() / 10),
    "tied at the top": made(500, 0.3, lambda merit: np.minimum(merit, 0.4)),
    "rare": made(20_000, 0.0002, lambda merit: merit),
    "common": made(800, 0.95, lambda merit: merit),
    "constant": made(1000, 0.1, lambda merit: 0.0 * merit),
    "0 and 1": made(600, 0.2, lambda merit: (merit > 1) * 1.0),
    "two positives": made(40, 0, lambda merit: merit),
    "reversed": pd.DataFrame({"actual": [1] * 50 + [0] * 150, "score": np.arange(200) / 7}),
    "few": made(9, 0.4, lambda merit: 1530 + merit),
    "weighted": made(12, 0.4, lambda merit: merit).assign(weight=np.arange(1.0, 13)),
}


@pytest.fixture(params=FILES)
def own(request):
    frame = FILES[request.param]
    weight = "weight" if "weight" in frame else None
    spec = Spec(scores=("score",), predictions=(), weight=weight, low_is_positive=False)
    dataset = Dataset(Provenance("own"), frame.to_csv(index=False).encode())
    return load(spec, dataset).chosen.rows


def blocks_of(key, own):
    return CHAPTERS[key].lesson(Material(demo_model, own)).blocks


def payload_of(blocks, module):
    return next(b.payload for b in blocks if isinstance(b, View) and b.module.endswith(module))


@pytest.mark.parametrize(("key", "module"), [("matrix", "outcomes"), ("precision", "precision")])
def test_the_counts_are_explore_s_and_the_dots_all_the_cases_or_a_sample(own, key, module):
    payload, model = payload_of(blocks_of(key, own), module), own.model
    stops, dots = payload["stops"], payload["dots"]
    for threshold, tp, fp in zip(stops["thresholds"], stops["tp"], stops["fp"], strict=True):
        assert (tp, fp) == (model.at(threshold).tp, model.at(threshold).fp)
    drawn = sorted(dots["positives"] + dots["negatives"])
    assert "sample" in dots["remark"] or drawn == sorted(model.ranking.scores)


def test_neither_list_is_empty_and_each_has_explore_s_figures(own):
    [cards] = (block for block in blocks_of("precision", own) if isinstance(block, Cards))
    for text in cards.texts.values():
        threshold, *shown = re.match(r"At (\S+), .*\*\*(.+)\*\* .*\*\*(.+)\*\*", text).groups()
        found = own.model.metrics(float(threshold))
        assert own.model.at(float(threshold)).flagged > 0
        assert shown == [format_percent(found[key].value) for key in ("precision", "recall")]


def test_the_walk_ends_at_explore_s_areas_or_is_called_a_sample(own):
    blocks, model = blocks_of("roc", own), own.model
    areas = [model.roc_auc.value, model.average_precision.value]
    payload = payload_of(blocks, "walk")
    given = payload["scales"][0]
    if isinstance(blocks[0], Aside):
        assert f"a sample of {len(payload['truth'])} of your cases" in blocks[0].text
        assert f"hold {sum(payload['truth'])} positive" in blocks[0].text
        assert re.findall(r"\d\.\d{3}", blocks[0].text) == list(map(format_decimal, areas))
    else:
        assert [given["rocArea"][-1], given["prArea"][-1]] == pytest.approx(areas)
    for scale in payload["scales"]:
        assert len(set(scale["scores"])) == len(scale["walk"]) - 1


def test_a_sample_repeats_no_case(own):
    ranking = own.model.ranking
    every = pd.Series(list(zip(ranking.truth, ranking.scores, strict=True))).value_counts()
    drawn = pd.Series(list(zip(*sample_cases(own.model, 16, 4), strict=True))).value_counts()
    assert drawn.sum() == min(16, len(ranking.truth))
    assert all(times <= every[case] for case, times in drawn.items())


def test_the_areas_in_the_fifth_lesson_are_explore_s_and_its_finding_fits(own):
    blocks, model = blocks_of("roc_or_pr", own), own.model
    text = " ".join(getattr(b, "text", b) for b in blocks if isinstance(b, str | Aside))
    areas = [format_decimal(each.value) for each in (model.roc_auc, model.pr_auc_trapezoid)]
    assert re.findall(r"\*\*(\d\.\d{3})\*\*", text) == areas
    assert "seven cases are the lesson's own" in text
    is_exact = len(set(model.ranking.scores)) == model.ranking.total <= 1000
    assert is_exact or "that sample's own" in text or "example stands in" in text
    roc, pr = resampled_areas(model).std()
    assert ("magnifies the noise" in text) == (
        pr > 1.2 * roc > 1e-9 and "Trust neither" not in text
    )
    assert "inf" not in str(payload_of(blocks, "panels"))


def test_the_resampling_names_its_cases_and_counts_the_sets_it_leaves_out(own):
    def told(rows):
        return next(b for b in blocks_of("roc_or_pr", rows) if "standard deviation" in str(b))

    assert "1,000 test sets, each drawn with replacement from the Boston tracts" in told(None)
    assert "1,000 test sets, each drawn with replacement from your cases" in told(own)
    left_out = re.search(r"leaves out the (\d+)", told(own))
    assert (int(left_out[1]) if left_out else 0) == 1000 - len(resampled_areas(own.model))


def test_a_threshold_tuned_on_few_cases_promises_too_much():
    model = demo_model("churn", 0).model
    truth, scores = model.ranking.truth, model.ranking.scores
    few, many = (tuned_and_tried(model, cases) for cases in (50, 2000))
    gaps = [(tries["tuned"] - tries["fresh"]).mean() for tries in (few, many)]
    assert gaps[0] > 0.1 > 0.03 > gaps[1] > 0
    is_own = np.isin(np.arange(len(truth)), np.random.default_rng(0).choice(len(truth), 50, False))
    threshold, tuned, fresh = few.iloc[0]
    assert threshold == evaluate(truth[is_own], scores[is_own]).best_threshold("f1")
    found = [sk.f1_score(truth[rows], scores[rows] >= threshold) for rows in (is_own, ~is_own)]
    assert [tuned, fresh] == pytest.approx(found)


def test_the_two_models_rank_alike_and_are_calibrated_differently():
    for frame in payload_of(blocks_of("trust", None), "panels")["frames"]:
        areas, briers = ([float(v) for _, v in panel["facts"]] for panel in frame["panels"])
        assert areas[0] == areas[1]
        assert briers[0] <= briers[1]
