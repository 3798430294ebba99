"""A verdict is yes, no or "cannot tell", with labels as production has them."""

import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.metrics import precision_score, recall_score

from cutline import show

AGAIN = ("--analysis", "a.json")


def cases(seed, rows=4000, skill=2.0):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < 0.25
    day = np.datetime64("2025-01-01") + np.sort(rng.integers(181, size=rows))
    return pd.DataFrame(
        {"y": truth * 1.0, "score": expit(rng.normal(skill * truth - 1.5)), "day": day}
    )


@pytest.fixture
def later(cutline):
    cutline("evaluate", "a.csv", "--threshold", "0.4", "--save", "a.json", a=cases(0))

    def judged(rows, *flags):
        return cutline("evaluate", "b.csv", *AGAIN, *flags, "--json", b=rows).json["models"][0]

    return judged


def defined(model):
    return {key for key, each in model["metrics"].items() if each["value"] is not None}


def test_with_only_the_flagged_checked_there_is_precision_alone(cutline, later):
    whole = cases(1)
    rows = whole.assign(y=whole["y"].where(whole["score"] >= 0.4))
    found = later(rows, "--cost-fn", "9", "--time", "day", "--baseline", "0.6")
    assert (defined(found), found["confirmation"]["held"]) == ({"precision"}, None)
    assert found["metrics"]["precision"]["value"] == precision_score(
        whole["y"], whole["score"] >= 0.4
    )
    assert "depends on their score" in found["metrics"]["recall"]["reason"]
    assert defined(later(rows, "--threshold", "0.2")) == set()
    gate = cutline("check", "b.csv", *AGAIN, "--require", "recall>=0.5")
    assert (gate.status, gate.out[:11]) == (1, "Cannot tell")
    assert cutline("check", "b.csv", *AGAIN, "--require", "precision>=0.5").status == 0
    assert "No threshold can be chosen" in cutline("evaluate", "b.csv", "--optimize", "f1").err
    assert cutline("report", "b.csv", *AGAIN, "--baseline", "0.6", "--segment", "day").status == 0
    for text in (cutline("evaluate", "b.csv", *AGAIN).out, Path("report.html").read_text("utf-8")):
        assert "cannot be known" in " ".join(text.split())
        assert not re.search(r"catches [\d,]+ of", text)


def test_other_ways_in_which_labels_follow_the_score(cutline):
    whole, luck = cases(1), np.random.default_rng(2).random(4000)
    score = whole["score"]

    def judged(is_known, *flags, **more):
        rows = whole.assign(y=whole["y"].where(is_known), **more)
        return defined(cutline("evaluate", "a.csv", *flags, "--json", a=rows).json["models"][0])

    assert judged(score < 0.5) == {"npv"}
    assert judged(score.between(0.2, 0.8)) == judged(luck < score) == set()
    assert judged(1 - score <= 0.5, "--low-is-positive", score=1 - score) == {"precision"}
    audited = (score >= 0.5) | (luck < 0.2)
    assert judged(audited) == {"precision", "npv"}
    assert "recall" in judged(luck < 0.3)
    assert "recall" in judged(audited, "--only", "place=a", place=np.where(luck < 0.2, "a", "b"))
    assert "recall" in judged(audited, "--weight", "w", w=np.where(score >= 0.5, 1, 5))


def test_a_second_file_with_only_the_flagged_cases_is_the_same(cutline):
    rows = cases(1).assign(id=lambda own: "c" + own.index.astype(str))
    files = {"a": rows[["id", "score"]], "b": rows[rows["score"] >= 0.5][["id", "y"]]}
    found = cutline("evaluate", "a.csv", "--labels-from", "b.csv", "--json", **files).json
    assert defined(found["models"][0]) == {"precision"}


def test_unchecked_cases_that_were_written_as_negatives(cutline, later):
    rows = cases(1)
    found = later(rows.assign(y=rows["y"] * (rows["score"] >= 0.4)))["confirmation"]
    assert (found["held"], "written as negatives" in found["reason"]) == (None, True)
    assert cutline("check", "b.csv", *AGAIN, "--require", "recall>=0.9").status == 1


def test_late_labels(later):
    rows = cases(1, 12_000)
    is_late = (rows["day"] >= "2025-06-01") & (np.arange(12_000) % 5 < 4)
    found = later(
        rows.assign(y=rows["y"].mask(is_late & ((rows["y"] == 1) | (rows.index % 2 == 0)))),
        "--time",
        "day",
    )
    assert [period["incomplete"] for period in found["periods"]] == [False] * 5 + [True]
    assert found["periods"][-1]["labelled"] < 0.6
    assert sum(found["confusion"].values()) == np.sum(rows["day"] < "2025-06-01")
    assert (found["drift"]["causes"], found["confirmation"]["held"]) == ([], True)
    found = later(rows.assign(y=rows["y"].mask(is_late, 0)), "--time", "day")
    assert found["drift"]["causes"][0] == "late_labels"
    assert found["confirmation"]["held"] is None


def test_a_cumulative_file(later):
    old, new = cases(0), cases(1, 600, skill=1.2)
    for rows in (pd.concat([old, new]), pd.concat([new, old])):
        found = later(rows)
        assert found["metrics"]["recall"]["value"] == recall_score(new["y"], new["score"] >= 0.4)
        assert found["confirmation"]["held"] is False
    assert sum(period["rows"] for period in later(rows, "--time", "day")["periods"]) == 4600
    assert sum(later(rows, "--all-rows")["confusion"].values()) == 4600
    found = later(rows.sort_values("score"))["confirmation"]
    assert (found["held"], "Keep the new ones" in found["reason"]) == (None, True)


def test_held_needs_enough_cases_and_says_how_many(later):
    few = later(cases(3, 120))["confirmation"]
    assert few["held"] is None
    assert few["metrics"]["recall"]["low"] < -0.1
    assert re.search(r"takes about [\d,]+ cases", few["reason"])
    assert later(cases(3, 120), "--max-fall", "40%")["confirmation"]["held"] is True
    assert later(cases(3))["confirmation"]["held"] is True
    assert later(cases(3), "--max-fall", "0.01")["confirmation"]["held"] is None


@pytest.mark.parametrize(("gap", "held"), [(-0.03, True), (0.01, None), (0.06, False)])
def test_a_floor_is_part_of_the_verdict(later, gap, held):
    rows = cases(3)
    floor = round(recall_score(rows["y"], rows["score"] >= 0.4) + gap, 2)
    found = later(rows, "--aim", "precision", "--min-recall", str(floor))["confirmation"]
    assert (found["held"], "under the minimum" in (found["reason"] or "")) == (
        held,
        held is not True,
    )


def test_a_collapse_in_the_latest_month_is_the_verdict(cutline, later):
    rows = cases(1, 6000)
    is_hit = (rows["day"] >= "2025-06-23") & (rows["y"] == 1)
    rows = rows.assign(score=rows["score"].mask(is_hit, rows["score"] / 2))
    assert later(rows)["confirmation"]["held"] is True
    found = later(rows, "--time", "day", "--every", "week")["confirmation"]
    assert (found["held"], "the latest, recall fell" in found["reason"]) == (False, True)


@pytest.mark.parametrize(
    ("flags", "held"), [((), False), (("--new-reference",), True), (("--optimize", "f1"), True)]
)
def test_the_reference_stays_until_the_rule_is_chosen_again(later, flags, held):
    later(cases(1, skill=1.2), *flags, "--save", "a.json")
    assert later(cases(2, skill=1.2))["confirmation"]["held"] is held
    assert "new_reference" not in json.loads(Path("a.json").read_text())["settings"]


def test_a_rule_set_by_hand_is_tested_as_it_is_in_each_fold(cutline):
    rows, costs = (
        cases(0).assign(fold=np.arange(4000) % 4),
        ("--aim", "cost", "--cost-fn", "9", "--cost-fp", "9"),
    )
    found = cutline(
        "evaluate", "a.csv", "--threshold", "0.2", *costs, "--fold", "fold", "--json", a=rows
    )
    assert {fold["threshold"] for fold in found.json["models"][0]["folds"]} == {0.2}


def test_a_pass_on_few_cases_says_so(cutline):
    for rows, sure in ((60, None), (4000, True)):
        gate = "check", "a.csv", "--threshold", "0.4", "--require", "recall>=0.7"
        assert cutline(*gate, "--json", a=cases(0, rows)).json["requirements"][0]["sure"] is sure
        assert ("too small to be sure" in " ".join(cutline(*gate).out.split())) == (sure is None)


@pytest.mark.parametrize("kind", ["counted", "sampled", "weighted", "rare"])
def test_selective_labels_in_other_guises(cutline, kind):
    rows, luck, flags = cases(1, 20_000), np.random.default_rng(2).random(20_000), ()
    is_known = {
        "counted": rows["score"] >= 0.4,
        "sampled": (rows["score"] >= 0.4) & (luck < 0.08),
        "weighted": (rows["score"] >= 0.4) | (luck < 0.05),
        "rare": rows["score"] < rows["score"].quantile(0.992),
    }[kind]
    rows["y"] = (rows["y"] * (kind != "rare" or luck < 0.04)).where(is_known)
    if kind == "counted":
        rows = (
            rows[["y", "score"]]
            .round(1)
            .groupby(["y", "score"], dropna=False)
            .size()
            .reset_index(name="n")
        )
        flags = ("--count", "n")
    if kind == "weighted":
        rows, flags = rows.assign(w=1 + luck[::-1]), ("--weight", "w")
    found = cutline("evaluate", "a.csv", *flags, "--json", a=rows).json["models"][0]
    assert "recall" not in defined(found)


def test_among_many_classes_such_labels_are_asked_about(cutline):
    rng, names = np.random.default_rng(0), np.array(["ok", "spam", "scam"], object)
    truth = rng.integers(3, size=900)
    said = np.where(rng.random(900) < 0.7, truth, rng.integers(3, size=900))
    for blank, status in ((said == 0, 2), (rng.random(900) < 0.3, 0)):
        rows = pd.DataFrame({"label": np.where(blank, None, names[truth]), "pred": names[said]})
        assert cutline("evaluate", "a.csv", a=rows).status == status


def test_a_file_of_the_flagged_alone_or_with_few_others_checked(cutline, later):
    rows = cases(3)
    is_flagged = rows["score"] >= 0.4
    for each in (rows[is_flagged], rows.assign(y=rows["y"] * (is_flagged | (rows.index % 8 == 0)))):
        assert later(each)["confirmation"]["held"] is None
        assert (
            cutline(
                "check", "b.csv", *AGAIN, "--threshold", "0.41", "--require", "recall>0.9"
            ).status
            == 1
        )
    assert cutline("report", "b.csv", *AGAIN, "--one-page").status == 0
    assert "cannot tell whether" in Path("report.html").read_text("utf-8")
    later(rows.assign(y=rows["y"].where(is_flagged)))
    assert cutline("report", "b.csv", *AGAIN, "-o", "slide.pptx").status == 0


def test_a_few_days_of_a_new_month_hide_no_collapse(later):
    rows = cases(3, 12_000)
    is_hit = (rows["day"] >= "2025-06-01") & (rows["y"] == 1) & (rows.index % 5 == 0)
    july = cases(4, 40).assign(day=pd.Timestamp("2025-07-01"))
    rows = pd.concat([rows.assign(score=rows["score"].mask(is_hit, 0.1)), july])
    assert later(rows, "--time", "day", "--every", "month")["confirmation"]["held"] is False


def test_a_file_that_grows_again_or_is_mixed_keeps_the_first_reference(cutline, later):
    old, july, august = cases(0), cases(3), cases(4, 700, skill=1.2)
    later(pd.concat([old, july]), "--save", "a.json")
    assert sum(later(pd.concat([old, july, august]))["confusion"].values()) == 700
    mixed = pd.concat([old.assign(batch="old"), august.assign(batch="new")]).sort_values("score")
    for flags in ((), ("--only", "batch=new")):
        later(mixed, *flags, "--save", "b.json")
        assert json.loads(Path("b.json").read_text())["data"]["name"] == "a.csv"
    assert cutline("check", "b.csv", *AGAIN, "--require", "recall>0.5").status == 1


def test_no_cost_per_case_falls_below_nothing(cutline):
    rows = pd.DataFrame({"y": [1] * 30 + [0] * 30, "score": [0.1] + [0.9] * 29 + [0.2] * 30})
    cutline("evaluate", "a.csv", "--cost-fn", "100", "--save", "a.json", a=rows)
    for price in (100, 90):
        view = show(rows[:-1], analysis="a.json", cost_fn=price)
        cost = view._results.confirming["score"].confirmation.changes["cost"]
        assert min(cost.reference.low, cost.value.low) > 0
