"""What a reader would stumble over, though no number is wrong."""

import re

import numpy as np
import pandas as pd
import pytest

from cutline.metrics import CATALOGUE, Calibration, Estimate, evaluate
from cutline.metrics.formatting import format_interval
from cutline.present.text.calibration import example
from cutline.present.text.tables import gap_entry
from cutline.ui.widgets import numbered


@pytest.mark.parametrize(("threshold", "status"), [("50", 2), ("50%", 0), ("1.01", 0)])
def test_a_percentage_typed_as_a_threshold_is_asked_about(cutline, threshold, status):
    result = cutline("evaluate", "--demo", "imbalanced", "--threshold", threshold)
    assert result.status == status
    assert not status or result.err.endswith("cutline evaluate --demo imbalanced --threshold 0.5\n")


@pytest.mark.parametrize("names", [["1", "2", "10", "other"], ["Grade 1", "grade 2", "Grade 10"]])
def test_classes_are_shown_as_people_count(cutline, names):
    rows = "actual,predicted\n" + "".join(f"{name},{name}\n" for name in names * 9)
    printed = cutline("evaluate", "rows.csv", rows=rows).out
    assert re.split(r"\s{2,}", re.search(r"predicted   (.*)", printed)[1].strip()) == names


@pytest.mark.parametrize(
    ("low", "high", "written"),
    [
        (950.2, 1100.4, "$950 to $1,100"),
        (12, 80.5, "$12.00 to $80.50"),
        (-0.3, 2e3, "$0 to $2,000"),
    ],
)
def test_both_ends_of_an_interval_have_cents_or_neither(low, high, written):
    assert format_interval(CATALOGUE["cost"], Estimate(high, low, high), "$") == written


def test_a_tiny_gap_has_no_sign_before_a_less_than():
    assert gap_entry(CATALOGUE["recall"], 1e-5, -0.02, 0.02).text == "+0.0 points"


def test_downloaded_rows_have_their_numbers_and_their_own_columns():
    rows = numbered(pd.DataFrame({"Row": ["A", "B"]}, [7, 3]))
    assert rows.to_dict("list") == {"Row (2)": [7, 3], "Row": ["A", "B"]}


def test_predicted_classes_are_not_compared_on_what_needs_scores(cutline):
    rows = "actual,prediction_a,prediction_b\n" + "1,1,0\n0,0,0\n1,1,1\n0,1,0\n" * 20
    compared = cutline("evaluate", "rows.csv", "--full", rows=rows).out.partition(
        "The models compared"
    )[2]
    assert "Accuracy" in compared
    assert "undefined" not in compared


def test_a_weighted_example_does_not_pass_weights_off_as_cases():
    scores = np.repeat([0.2, 0.8], 30)
    model = evaluate(np.resize([1, 0, 0], 60), scores, weights=np.full(60, 100.0))
    assert "effective sample size is 30" in example(Calibration(model))
