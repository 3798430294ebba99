"""A threshold on other cases: a split, a later file, periods and folds."""

import html
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2_contingency, norm
from sklearn.metrics import confusion_matrix, f1_score

COSTS = ("--cost-fp", "1", "--cost-fn", "4")


def rows(seed, size=3000, skill=1.6, shift=0.0, share=0.25):
    rng = np.random.default_rng(seed)
    truth = rng.random(size) < share
    return pd.DataFrame({"y": truth * 1, "risk": rng.normal(skill * truth + shift).round(2)})


def cells(frame, threshold):
    counts = confusion_matrix(frame["y"], frame["risk"] >= threshold).ravel().tolist()
    return dict(zip(("tn", "fp", "fn", "tp"), counts, strict=True))


def best_f1(frame):
    return max(
        np.unique(frame["risk"])[::-1], key=lambda t: f1_score(frame["y"], frame["risk"] >= t)
    )


@pytest.fixture
def later(cutline):
    cutline("evaluate", "a.csv", "--optimize", "cost", *COSTS, "--save", "a.json", a=rows(0))

    def model(frame, *flags):
        found = cutline("evaluate", "b.csv", "--analysis", "a.json", "--json", *flags, b=frame)
        return found.json["models"][0]

    return model


@pytest.mark.parametrize(
    ("change", "held", "causes"),
    [
        ({}, True, []),
        ({"skill": 2.2}, True, []),
        ({"skill": 0.9}, False, ["ranking"]),
        ({"shift": -0.5}, False, ["scores_down"]),
        ({"share": 0.1}, False, ["rarer"]),
        ({"size": 30}, None, []),
    ],
)
def test_the_verdict_and_its_cause(later, change, held, causes):
    found = later(rows(1, **change))["confirmation"]
    assert (found["held"], found["causes"]) == (held, causes)
    assert (found["reason"] is None) == (held is not None)


def test_the_test_is_of_two_samples(later):
    model = later(frame := rows(1, shift=-0.3))
    old, new = (cells(each, model["threshold"]) for each in (rows(0), frame))
    table = [[each["tp"], each["fn"]] for each in (old, new)]
    deviance = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    p = norm.sf(deviance**0.5 - 1.2 * sum(table[0]) ** (-1 / 6))
    recall = model["confirmation"]["metrics"]["recall"]
    assert recall["p_adjusted"] == pytest.approx(3 * p)
    assert [recall["expected"], recall["observed"]] == [
        hits / (hits + misses) for hits, misses in table
    ]
    assert recall["low"] < recall["difference"] < recall["high"] < 0


def test_nothing_is_confirmed_on_its_own_cases_or_at_another_threshold(later):
    assert later(rows(0))["confirmation"] is None
    moved = later(rows(1), "--threshold", "0.123")["confirmation"]
    assert (moved["held"], "not for the current rule" in moved["reason"]) == (None, True)


def test_other_costs_reprice_the_saved_counts(later):
    model = later(rows(1), "--cost-fn", "10")
    old = cells(rows(0), model["threshold"])
    expected = model["confirmation"]["metrics"]["cost"]["expected"]
    assert expected == pytest.approx((old["fp"] + 10 * old["fn"]) / 3000)


def test_tuned_on_one_part_and_judged_on_another_then_saved_for_a_third(cutline):
    parts = {"train": rows(2, 300, skill=4), "val": rows(3, 300), "test": rows(4, 300)}
    frame = pd.concat(part.assign(set=name) for name, part in parts.items())
    search = ("evaluate", "all.csv", "--optimize", "f1")
    assert "--tune-on set=val --only set=test" in cutline(*search, all=frame).out
    flags = ("--tune-on", "set=val", "--only", "set=test", "--json", "--save", "a.json")
    model = cutline(*search, *flags).json["models"][0]
    assert cells(parts["val"], model["threshold"]) == cells(parts["val"], best_f1(parts["val"]))
    assert model["confusion"] == cells(parts["test"], model["threshold"])

    again = cutline("evaluate", "all.csv", "--analysis", "a.json", "--json").json["models"][0]
    assert again == model
    new = cutline("evaluate", "new.csv", "--analysis", "a.json", "--json", new=rows(5)).json
    assert new["models"][0]["confusion"] == cells(rows(5), model["threshold"])


def test_each_fold_at_the_threshold_of_the_others(cutline):
    frame = rows(6, 280).assign(fold=np.arange(280) % 14)
    found = cutline("evaluate", "f.csv", "--optimize", "f1", "--fold", "fold", "--json", f=frame)
    folds = found.json["models"][0]["folds"]
    assert [fold["value"] for fold in folds] == [*map(str, range(14))]
    own, others = frame[frame["fold"] == 3], frame[frame["fold"] != 3]
    assert cells(others, folds[3]["threshold"]) == cells(others, best_f1(others))
    assert folds[3]["confusion"] == cells(own, folds[3]["threshold"])


def test_only_the_months_that_changed_are_marked_and_the_report_agrees(later, cutline):
    months = [
        rows(10 + m, 900, skill=0.7 if m > 9 else 1.6).assign(day=f"15.{m}.2025")
        for m in range(1, 13)
    ]
    model = later(pd.concat(months), "--time", "day")
    assert [p["start"] for p in model["periods"] if p["changed"]] == [
        f"2025-{m}-01" for m in (10, 11, 12)
    ]
    assert model["periods"][4]["confusion"] == cells(months[4], model["threshold"])
    assert model["drift"] == {"every": "month", "against": "saved", "causes": ["ranking"]}

    cutline("report", "b.csv", "--analysis", "a.json", "--time", "day")
    report, recall = html.unescape(Path("report.html").read_text()), model["metrics"]["recall"]
    assert "3 of 12 months changed: Oct 2025, Nov 2025 and Dec 2025." in report
    assert f"to {recall['value']:.1%}" in report.split("did not hold")[1][:100]
    assert "each row is an independent case" in report

    alone = cutline("evaluate", "b.csv", "--time", "day", "--json").json["models"][0]
    assert [p["reference"] for p in alone["periods"]] == [True] * 3 + [False] * 9


def test_the_demo_shows_the_models_changing_places(cutline):
    flags = ("--optimize", "cost", *COSTS, "--tune-on", "split=validation")
    assert "changed places" in cutline("evaluate", "--demo", "payments", *flags).out


def test_reopening_changes_no_period_and_confirms_on_no_tuning_row(cutline):
    months = [rows(m, 400, 1.6 - (m > 3)).assign(day=f"2025-0{m}-15", m=m) for m in range(1, 7)]
    flags = ("--optimize", "f1", "--time", "day", "--json", "--save", "a.json")
    first = cutline("evaluate", "a.csv", *flags, a=pd.concat(months)).json["models"]
    again = ("evaluate", "a.csv", "--analysis", "a.json", "--json")
    assert cutline(*again).json["models"] == first
    found = cutline(*again, "--only", "m=2").json["models"][0]["confirmation"]
    assert (found["held"], "already in the saved" in found["reason"]) == (None, True)


def test_a_shift_is_named_on_the_files_own_scale(cutline):
    frame = pd.concat([rows(0).assign(part="a"), rows(1, shift=-0.5).assign(part="b")])
    flags = ("--low-is-positive", "--optimize", "f1", "--tune-on", "part=a", "--json")
    found = cutline("evaluate", "a.csv", *flags, a=frame.assign(risk=-frame["risk"])).json
    assert found["models"][0]["confirmation"]["causes"] == ["scores_up"]
