"""Ranking by expected gain is part of the one rule, wherever that goes."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from random_rules import assert_code_decides
from scipy.special import expit, logit
from sklearn.linear_model import LogisticRegression

from cutline import show
from cutline.analysis.by_value import capped
from cutline.analysis.saved import open_analysis
from cutline.metrics.decision.break_even import BreakEven

ROLES = ("--label", "actual", "--score", "score")
ACTION = ("--action-cost", "25", "--loss", "worth", "--success-rate", "0.3")
SEARCH = ("--optimize", "cost", "--max-flagged", "200")
VALUE, SAVE, AGAIN = ("--rank-by", "value"), ("--save", "a.json"), ("--analysis", "a.json")


def cases(seed=0, rows=3000):
    rng = np.random.default_rng(seed)
    odds = rng.normal(-1.5, 1.2, rows)
    columns = {"actual": (rng.random(rows) < expit(odds)) * 1, "score": expit(3 * odds).round(6)}
    columns |= {"worth": rng.lognormal(5.5, 1.1, rows).round(), "fee": rng.integers(5, 40, rows)}
    at = np.arange(rows)
    others = {"split": np.where(at % 2, "test", "validation"), "fold": at % 3}
    return pd.DataFrame(columns | others | {"day": np.datetime64("2025-01-01") + at % 90})


def gains_of(fitted, rows):
    def line(each):
        return logit(each[["score"]].clip(5e-7, 1 - 5e-7))

    weights = capped(fitted["worth"].to_numpy())
    fit = LogisticRegression(C=1e9, tol=1e-9).fit(line(fitted), fitted["actual"], weights)
    return fit.predict_proba(line(rows))[:, 1] * 0.3 * rows["worth"] - 25


def model_of(cutline, *flags, **files):
    return cutline("evaluate", *flags, "--json", **files).json["models"][0]


def decided(cutline, name, **files):
    assert cutline("apply", name, *AGAIN, "-o", "out.csv", **files).status == 0
    return pd.read_csv("out.csv")["decision"]


def test_the_list_is_the_highest_expected_gains_and_beats_the_highest_scores(cutline):
    rows = cases()
    model = model_of(cutline, "a.csv", *ROLES, *ACTION, *SEARCH, *VALUE, *SAVE, a=rows)
    flagged = decided(cutline, "a.csv") == "flag"
    assert np.sum(flagged != (gains_of(rows, rows) >= model["threshold"])) <= 2
    saved = (0.3 * rows["worth"] * rows["actual"] - 25)[flagged].sum()
    assert model["savings"]["nobody"]["value"] == pytest.approx(saved)
    by_score = model_of(cutline, "a.csv", *ROLES, *ACTION, *SEARCH)
    assert model["other_ranking"]["savings"] == by_score["savings"]
    assert by_score["other_ranking"]["savings"] == model["held_out_savings"]
    assert (
        model["held_out_savings"]["nobody"]["value"] > 1.3 * by_score["savings"]["nobody"]["value"]
    )
    assert model["calibration"] == by_score["calibration"]
    assert model_of(cutline, "a.csv", *AGAIN) == model


def test_the_saving_that_is_stated_is_out_of_sample(cutline):
    """On two dozen cases, a fit that saw a case knows much about it."""
    gaps = []
    for seed in range(25):
        rows = cases(seed, 24).assign(score=np.linspace(0.1, 0.9, 24), actual=np.arange(24) % 2)
        rows["actual"] = np.random.default_rng(seed).permutation(rows["actual"])
        flags = *ROLES, "--no-low-is-positive", *ACTION, *VALUE
        model = model_of(cutline, "a.csv", *flags, a=rows)
        gaps.append([model[k]["nobody"]["value"] for k in ("savings", "held_out_savings")])
    seen, unseen = np.mean(gaps, axis=0)
    assert unseen < seen


@pytest.mark.parametrize(
    ("change", "flags"),
    [
        ({}, (*ACTION, *SEARCH)),
        ({}, ("--cost-fn", "worth", "--cost-fp", "fee", "--cost-tp", "3", *SEARCH)),
        ({}, (*ACTION, "--optimize", "cost", "--cost-review", "9", "--max-reviewed", "300")),
        ({}, (*ACTION, *SEARCH, "--only", "split=test")),
        ({"score": lambda r: 900 - 500 * r["score"]}, (*ACTION, *SEARCH, "--low-is-positive")),
        ({"score": lambda r: (1 - r["score"]).round(2)}, (*ACTION, *SEARCH, "--scores-for", "0")),
    ],
)
def test_the_counts_apply_and_the_code_agree(cutline, change, flags):
    rows = cases().assign(**change)
    counts = model_of(cutline, "a.csv", *ROLES, *flags, *VALUE, *SAVE, a=rows)["confusion"]
    decisions = decided(cutline, "a.csv")
    assert counts["tp"] == (decisions.isin(["flag", "review"]) & (rows["actual"] == 1)).sum() > 0
    assert counts["fp"] == ((decisions == "flag") & (rows["actual"] == 0)).sum()
    new = cases(1).assign(**change).drop(columns=["actual", "day"])
    new.loc[5, "worth"] = np.nan
    decisions = decided(cutline, "new.csv", new=new)
    assert pd.isna(decisions[5])
    assert_code_decides(cutline, new, decisions)
    with closing(sqlite3.connect(":memory:")) as database:
        new.to_sql("cases", database)
        sql = cutline("rule", *AGAIN, "--sql", "sqlite").out
        found = [each or "" for (each,) in database.execute(f"SELECT {sql} FROM cases")]
    assert found == decisions.fillna("").tolist()


def test_later_cases_are_ranked_by_the_saved_fit_and_confirmed(cutline):
    cutline("evaluate", "a.csv", *ROLES, *ACTION, *SEARCH, *VALUE, *SAVE, a=cases())
    later = cases(1)
    model = model_of(cutline, "b.csv", *AGAIN, "--time", "day", "--fold", "fold", b=later)
    caught = ((decided(cutline, "b.csv") == "flag") & (later["actual"] == 1)).sum()
    for parts in ([model], model["periods"], model["folds"]):
        assert sum(each["confusion"]["tp"] for each in parts) == caught
    assert model["confirmation"]["metrics"]["recall"]["observed"] == caught / later["actual"].sum()
    assert model["held_out_savings"] == model["savings"]
    repriced = model_of(cutline, "b.csv", *AGAIN, "--success-rate", "0.5")
    assert "different costs" in repriced["confirmation"]["reason"]


def test_the_fit_is_made_on_the_tuning_rows_and_today_stays_a_score(cutline):
    rows = cases()
    flags = *ROLES, *ACTION, *SEARCH, *VALUE, "--tune-on", "split=validation", "--baseline", "0.9"
    found = cutline("evaluate", "a.csv", *flags, "--json", a=rows).json
    tuning, test = (rows[rows["split"] == part] for part in ("validation", "test"))
    [model], today = found["models"], found["options"][0]["confusion"]
    flagged = (gains_of(tuning, test) >= model["threshold"]).sum()
    assert abs(model["confusion"]["tp"] + model["confusion"]["fp"] - flagged) <= 2
    assert today["tp"] + today["fp"] == (test["score"] >= 0.9).sum()


def test_another_ranking_of_a_saved_analysis_is_searched_again(cutline):
    cutline("evaluate", "a.csv", *ROLES, *ACTION, *SEARCH, *SAVE, a=cases())
    direct = model_of(cutline, "a.csv", *ROLES, *ACTION, *SEARCH, *VALUE)
    assert model_of(cutline, "a.csv", *AGAIN, *VALUE) == direct
    assert "Rank by value: --rank-by value" in cutline("evaluate", "a.csv", *AGAIN).out


@pytest.mark.parametrize("empty", [0, np.nan])
def test_a_loss_that_only_the_positives_have_ranks_nothing(cutline, empty):
    rows = cases().assign(worth=lambda r: r["worth"].where(r["actual"] == 1, empty))
    refused = cutline("evaluate", "a.csv", *ROLES, *ACTION, *SEARCH, *VALUE, a=rows)
    assert (refused.status, "only known after the outcome" in refused.err) == (2, True)
    assert model_of(cutline, "a.csv", *ROLES, *ACTION, *SEARCH)["other_ranking"] is None


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda r: r.assign(score=100 * r["score"]), "now lie beyond 0 and 1"),
        (lambda r: r.assign(worth=100 * r["worth"]), "another scale"),
        (lambda r: r.drop(columns="worth"), "“worth”"),
    ],
)
def test_a_later_file_that_does_not_fit_is_refused(cutline, change, said):
    cutline("evaluate", "a.csv", *ROLES, *ACTION, *SEARCH, *VALUE, *SAVE, a=cases())
    assert json.loads(Path("a.json").read_text())["settings"]["recalibrations"]
    for command in (("evaluate",), ("apply", "-o", "out.csv")):
        refused = cutline(*command, "b.csv", *AGAIN, b=change(cases(1)))
        assert (refused.status, said in refused.err) == (2, True), refused.err


@pytest.mark.parametrize("actual", [0, 1])
def test_one_huge_amount_does_not_decide_the_fit(cutline, actual):
    def slope(rows):
        cutline("evaluate", "a.csv", *ROLES, *ACTION, *SEARCH, *VALUE, *SAVE, a=rows)
        return open_analysis(Path("a.json").read_bytes()).spec.recalibrations[0][2]

    rows = cases()
    usual = slope(rows)
    rows.loc[0, ["actual", "score", "worth"]] = actual, 0.9 - 0.89 * actual, 5e6
    assert slope(rows) == pytest.approx(usual, rel=0.15)


@pytest.mark.parametrize("seed", range(4))
def test_no_case_that_is_expected_to_lose_is_recommended(cutline, seed):
    rows = cases(seed, 300).assign(score=cases(seed + 9, 300)["score"])
    flags = *ROLES, "--no-low-is-positive", *ACTION, *VALUE, "--optimize", "cost", *SAVE
    model = model_of(cutline, "a.csv", *flags, a=rows)
    at_zero = model_of(cutline, "a.csv", *AGAIN, "--threshold", "0")["confusion"]
    assert model["confusion"]["fp"] <= at_zero["fp"]


def test_a_what_if_has_the_chances_of_its_own_prevalence(cutline):
    def flagged(*flags):
        flags = *ROLES, *ACTION, *VALUE, "--threshold", "0", *flags, *SAVE
        cutline("evaluate", "a.csv", *flags, a=cases())
        return (decided(cutline, "a.csv") == "flag").sum()

    assert flagged("--prevalence", "0.02") < flagged() / 5


def test_the_slide_s_sums_add_up_and_it_names_the_better_ranking(cutline):
    def page(*flags):
        flags = *ROLES, *ACTION, *SEARCH, "--per", "month", *flags, "--one-page", "-o", "a.html"
        cutline("report", "a.csv", *flags, a=cases())
        return Path("a.html").read_text().replace(",", "")

    assert re.search(r"Picking by expected gain.* would save about \d+ more a month", page())
    said = page(*VALUE)
    assert "Picking by" not in said
    saving, avoided, spent = (
        int(re.search(rf"{words} (\d+)", said)[1])
        for words in ("saves about", "avoided come to", "acting costs")
    )
    assert saving == pytest.approx(avoided - spent, abs=1100)
    part, whole = re.search(
        r"saves about (\d+) against.*50% of a month and makes about (\d+) a month",
        page(*VALUE, "--tune-on", "split=validation"),
    ).groups()
    assert int(whole) == pytest.approx(2 * int(part), abs=1500)


@pytest.mark.parametrize("seed", range(3))
def test_the_break_even_sums_are_those_of_the_stated_saving(seed):
    rows = cases(seed, 200)
    costs = {"action_cost": 25, "loss": "worth", "success_rate": 0.3}
    view = show(rows, label="actual", score="score", rank_by="value", threshold=0, **costs)
    own = view._results.chosen.assessment
    found = BreakEven(own, own.alternatives["nobody"])
    avoided, spent = 0.3 * found.more(True, rows["worth"].to_numpy()), 25 * found.more()
    assert found.saving == pytest.approx(avoided - spent)
    assert found.saving != pytest.approx(own.savings["nobody"].value)
