"""From a file with no labels, through a filled sheet, to estimates for that file."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn import metrics as sk

from cutline.metrics import Model, sampling
from cutline.metrics.ranking import Ranking

RNG = np.random.default_rng(0)
SCORES = expit(RNG.normal(-3.5, 2, 20_000)).round(3)
TRUTH = RNG.random(len(SCORES)) < SCORES
ROWS = pd.DataFrame({"case": np.arange(len(SCORES)), "text": "=1+1", "risk score": SCORES})
DRAW = "sample", "a.csv", "-n", "300", "-o", "sheet.csv"


def filled(most=None, words=(0, 1)):
    sheet = pd.read_csv("sheet.csv", dtype={"label": object})
    blank = sheet.index[sheet.label.isna()][:most]
    sheet.loc[blank, "label"] = np.take(words, TRUTH[sheet.case[blank]] * 1)
    return sheet


def judged(cutline, sheet, *options):
    return cutline("evaluate", "sheet.csv", "--json", *options, sheet=sheet).json


def test_the_sheet_stands_for_the_file_and_keeps_text_as_text(cutline):
    outcome = cutline(*DRAW, a=ROWS)
    sheet = pd.read_csv("sheet.csv")
    assert "expect intervals" in " ".join(outcome.out.split())
    assert (len(sheet), sheet.case.nunique(), sheet.label.count()) == (300, 300, 0)
    assert sheet.cutline_weight.sum() == pytest.approx(len(ROWS))
    assert {*sheet.text} == {"'=1+1"}
    assert not sheet["risk score"].is_monotonic_decreasing
    assert "No row has a label yet" in cutline("evaluate", "sheet.csv").err


@pytest.mark.parametrize("most", [None, 150])
def test_a_sheet_gives_estimates_for_the_whole_file(cutline, most):
    cutline(*DRAW, a=ROWS)
    sheet = filled(most)
    found = judged(cutline, sheet)
    [model], known = found["models"], sheet.dropna(subset="label")
    assert sum(model["confusion"].values()) == pytest.approx(len(ROWS))
    assert f"all 20,000 rows, from {most or 300} labels" in str(found["notes"])
    weights = sheet.groupby("cutline_stratum").cutline_weight.sum() / known.value_counts(
        "cutline_stratum"
    )
    for key, of in (("recall", sk.recall_score), ("precision", sk.precision_score)):
        own = model["metrics"][key]
        expected = of(
            TRUTH[known.case],
            known["risk score"] >= 0.5,
            sample_weight=weights[known.cutline_stratum],
        )
        assert own["value"] == pytest.approx(expected)


def test_a_spreadsheet_may_round_the_weights_and_drop_the_blank_rows(cutline):
    cutline(*DRAW, a=ROWS)
    sheet = filled(200)
    saved_again = (
        sheet.dropna(subset="label")
        .round({"cutline_weight": 0})
        .to_csv(index=False, sep=";", decimal=",")
    )
    assert judged(cutline, saved_again)["models"] == judged(cutline, sheet)["models"]


def test_labels_that_exist_are_used(cutline):
    rows = ROWS.assign(outcome=np.where(SCORES >= 0.5, np.where(TRUTH, "fraud", "fine"), None))
    cutline(*DRAW, a=rows)
    [model] = judged(cutline, filled(words=("fine", "fraud")), "--positive", "fraud")["models"]
    assert model["metrics"]["precision"]["value"] == pytest.approx(
        sk.precision_score(TRUTH, SCORES >= 0.5)
    )
    assert (
        model["metrics"]["recall"]["low"]
        < sk.recall_score(TRUTH, SCORES >= 0.5)
        < model["metrics"]["recall"]["high"]
    )


def test_another_round_keeps_the_labels_and_narrows_the_intervals(cutline):
    cutline(*DRAW, a=ROWS)
    first = judged(cutline, filled())["models"][0]["metrics"]["recall"]
    assert "would be lost" in cutline(*DRAW).err
    assert "not drawn from this file" in cutline(*DRAW, "--add-to", "sheet.csv", a=ROWS[::-1]).err
    assert cutline(*DRAW, "-n", "900", "--add-to", "sheet.csv", a=ROWS).status == 0
    sheet = pd.read_csv("sheet.csv")
    assert (sheet.case.nunique(), sheet.label.count()) == (1200, 300)
    second = judged(cutline, filled())["models"][0]["metrics"]["recall"]
    assert second["high"] - second["low"] < 0.7 * (first["high"] - first["low"])


def test_a_band_with_no_label_is_not_guessed(cutline):
    cutline(*DRAW, a=ROWS)
    sheet = filled()
    sheet.loc[sheet.cutline_stratum.str.startswith("band 8"), "label"] = None
    assert "“band 8 of 8 by risk score" in cutline("evaluate", "sheet.csv", sheet=sheet).err
    assert (
        "lacks a whole band"
        in cutline("evaluate", "sheet.csv", sheet=sheet.dropna(subset="label")).err
    )


@pytest.mark.parametrize("seed", range(12))
def test_bands_part_the_rows_by_rank_whatever_the_ties(seed):
    rng = np.random.default_rng(seed)
    scores, labels = rng.random(rng.integers(5, 5000)).round(seed % 4), int(rng.integers(20, 600))
    bands = sampling.bands_of(scores, labels)
    assert np.array_equal(np.sort(np.concatenate(bands)), np.arange(len(scores)))
    assert all(scores[a].min() >= scores[b].max() for a, b in pairwise(bands))
    drawn = sampling.draw(bands, labels, rng, np.empty(0, int))
    assert len(np.unique(np.concatenate(drawn))) == min(labels, len(scores))
    assert all(len(own) >= min(10, len(band)) for own, band in zip(drawn, bands, strict=True))


def test_a_threshold_saved_on_other_cases_is_confirmed_on_a_sheet(cutline):
    cutline(
        "evaluate",
        "b.csv",
        "--threshold",
        "0.3",
        "--save",
        "b.json",
        b=ROWS.assign(truth=TRUTH * 1),
    )
    cutline(*DRAW, a=ROWS)
    [model] = judged(cutline, filled(), "--analysis", "b.json")["models"]
    assert model["confirmation"]["held"] is not False
    assert (
        model["confirmation"]["metrics"]["recall"]["observed"]
        == model["metrics"]["recall"]["value"]
    )


def test_the_files_own_weights_are_asked_about_and_multiplied_in(cutline):
    cutline(*DRAW, a=ROWS.assign(sample_weight=np.where(SCORES < 0.5, 20, 1)))
    sheet = filled()
    assert "sampling weights" in cutline("evaluate", "sheet.csv", sheet=sheet).err
    [model] = judged(cutline, sheet, "--weight", "sample_weight")["models"]
    assert sum(model["confusion"].values()) == pytest.approx(
        sheet.cutline_weight @ sheet.sample_weight
    )


def test_training_rows_are_not_drawn_and_no_row_counts_twice(cutline):
    cutline(*DRAW, a=ROWS.assign(split=["train", "test"] * 10_000))
    sheet = filled()
    assert "all 10,000 rows, from 300 labels" in str(judged(cutline, sheet)["notes"])
    assert "repeats" in cutline("evaluate", "sheet.csv", sheet=pd.concat([sheet, sheet[-5:]])).err


def test_a_sheet_keeps_its_direction_and_what_was_added_to_it(cutline):
    rows = ROWS.assign(**{"risk score": 1 - SCORES})
    cutline(*DRAW, "--low-is-positive", a=rows)
    sheet = filled(8, words=("cat", "dog")).assign(remark="hard")
    assert cutline(*DRAW, "--add-to", "sheet.csv", sheet=sheet).status == 0
    found = judged(cutline, sheet := filled(words=("cat", "dog")))
    assert (found["positive"], sheet.remark.count()) == ("dog", 300)
    assert found["models"][0]["metrics"]["roc_auc"]["value"] > 0.8


def test_the_intervals_hold_the_files_own_rates():
    rng, bands, held = np.random.default_rng(1), sampling.bands_of(SCORES, 300), []
    known = {"recall": sk.recall_score, "precision": sk.precision_score}
    known = {key: of(TRUTH, SCORES >= 0.3) for key, of in known.items()}
    for _ in range(100):
        drawn = sampling.draw(bands, 300, rng, np.empty(0, int))
        rows, strata = np.concatenate(drawn), np.repeat(range(8), [*map(len, drawn)])
        sample = sampling.stratified(TRUTH[rows], strata, np.array([*map(len, bands)]))
        found = [Model(Ranking(sample, SCORES[rows])).metric(key, 0.3) for key in known]
        held.append(
            [e.low <= true <= e.high for e, true in zip(found, known.values(), strict=True)]
        )
    assert np.all((np.mean(held, axis=0) >= 0.89) & (np.mean(held, axis=0) < 1))


def test_a_file_without_labels_is_offered_a_sample(cutline):
    rows = "region,score\n" + "".join(f"{'NS'[n % 2]},0.{n:03}\n" for n in range(500))
    assert (
        "cutline sample inbox.csv -o sheet.csv" in cutline("evaluate", "inbox.csv", inbox=rows).err
    )
    assert "sample" not in cutline("evaluate", "inbox.csv", "--label", "mistyped").err


def test_a_file_with_no_labels_is_offered_a_sample(cutline):
    rows = "id,score\n" + "".join(f"c{at},0.{at:02}1\n" for at in range(60))
    assert "cutline sample a.csv -o sheet.csv" in cutline("evaluate", "a.csv", a=rows).err
    assert "cutline sample" not in cutline("evaluate", "a.csv", "--label", "y").err
