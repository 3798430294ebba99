"""Verdicts on hand-built counts, where the right sentence is plain to see."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

FLAGS = ("x.csv", "--label", "y", "--score", "p", "--count", "n", "--threshold", "0.5")


@pytest.fixture
def said(cutline):
    def of(rows, *flags):
        outcome = cutline("evaluate", "--full", *FLAGS, *flags, x=rows.replace(" ", "\n"))
        assert outcome.status == 0, outcome.err
        return " ".join(outcome.out.split())

    return of


def test_no_clear_gap_says_what_could_not_be_compared(said):
    rows = "y,p,g,n 0,.2,A,800 0,.8,A,200 1,.8,A,9 0,.2,B,720 0,.8,B,180 1,.2,B,6 1,.8,B,3"
    assert "too few positives to compare the misses." in said(rows, "--segment", "g")


def test_the_reference_has_enough_of_both_classes_and_all_base_rates_count(said):
    rows = "y,p,g,n 0,.2,A,2000 0,.2,B,300 1,.8,B,270 1,.2,B,30 0,.2,C,300 1,.8,C,30 1,.2,C,270"
    text = said(rows, "--segment", "g")
    assert "For “C”, 90.0% of the positives are missed, against 10.0% for “B”" in text
    assert "too few positives to compare the misses of “A”." in text
    assert "runs from 0% to 50.0%" in text


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("0,0,900 1,0,200 1,1,700 0,1,200", "too sure of themselves"),
        ("0,.01,900 1,.01,200 1,.99,700 0,.99,200", "too sure of themselves"),
        ("0,.4,900 1,.4,100 1,.6,900 0,.6,100 1,0,1", "too cautious"),
        ("0,.4,900 1,.6,900", "too cautious"),
        ("0,.2,950 1,.2,50 1,.8,600 0,.8,400", "run too high"),
    ],
)
def test_the_fault_of_the_scores_is_the_right_one(said, rows, fault):
    assert fault in said(f"y,p,n {rows}")


def test_the_report_says_whether_recalibrating_helps(cutline):
    rows = "y,p,n\n0,.4,900\n1,.4,100\n1,.6,900\n0,.6,100"
    assert cutline("report", *FLAGS, "-o", "x.html", x=rows).status == 0
    assert "Would recalibrating help?</h2>\n<p>Yes" in Path("x.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "flags",
    [
        "--cross region",
        "--segment region --reference outcome=churned",
        "--segment value --as-names value --as-amounts value",
    ],
)
def test_an_option_that_would_do_nothing_is_refused(cutline, flags):
    outcome = cutline("evaluate", "--demo", "churn", *flags.split())
    assert (outcome.status, outcome.out) == (2, "")


def test_one_group_cannot_clear_the_scores(said):
    text = said("y,p,g,n 1,.9,A,100 0,.9,A,500 0,.1,A,50", "--group", "g")
    assert "cannot tell whether the scores are right" in text
    assert "independent groups" in text


def test_an_unsure_verdict_names_the_rate_that_takes_most_to_settle(cutline, said):
    # Recall alone would be settled by more new cases. Precision rests on too few earlier flags.
    said("y,p,n 1,.8,90 1,.2,410 0,.8,10 0,.2,5000", "--save", "a.json")
    later = "y,p,n\n1,.8,13\n1,.2,67\n0,.8,3\n0,.2,800"
    text = " ".join(cutline("evaluate", "x.csv", "--analysis", "a.json", x=later).out.split())
    assert "Its precision may have fallen" in text
    assert "takes more cases where the rule was chosen, too" in text


@pytest.mark.parametrize("kind", ["scores", "answers", "classes"])
def test_of_many_models_the_best_are_compared(cutline, kind):
    rng = np.random.default_rng(0)
    truth = rng.integers(3 if kind == "classes" else 2, size=600)
    rows = pd.DataFrame({"y_true": truth})
    for at, skill in enumerate([*np.linspace(0.2, 0.4, 11), 0.9]):
        answers = np.where(rng.random(600) < skill, truth, rng.permutation(truth))
        scores = (answers + rng.random(600)) / 2
        rows[f"{'score' if kind == 'scores' else 'pred'}_m{at}"] = (
            scores if kind == "scores" else answers
        )
    found = cutline("evaluate", "a.csv", "--json", a=rows).json
    compared = {each[side] for each in found["comparisons"] for side in "ab"}
    assert len(compared) == 10
    assert found["models"][-1]["name"] in compared


def test_saving_says_whose_rule_it_is_unless_the_model_was_named(cutline):
    flags = "evaluate", "--demo", "churn", "--save", "a.json"
    assert "The saved rule is that of “current model”" in cutline(*flags).out
    assert "The saved rule" not in cutline(*flags, "--model", "new model").out
