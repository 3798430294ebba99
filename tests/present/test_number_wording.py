"""Formatted numbers, and the sentences made of them."""

import numpy as np
import pytest
from made_cases import ODD_SCORES, with_counts

from cutline.metrics import CATALOGUE, Estimate, Model, evaluate
from cutline.metrics.errors import quote, quote_all
from cutline.metrics.formatting import (
    format_count,
    format_decimal,
    format_interval,
    format_percent,
    format_threshold,
    format_value,
)
from cutline.present.text.headlines import headline


@pytest.mark.parametrize(
    ("formatter", "number", "text"),
    [
        (format_count, 0, "0"),
        (format_count, 1_234_567.0, "1,234,567"),
        (format_count, 10.25, "10.3"),
        (format_count, 2.5, "2.50"),
        (format_count, 0.000123456, "0.000123"),
        (format_percent, 0, "0%"),
        (format_percent, 0.0004, "<0.1%"),
        (format_percent, 0.0625, "6.3%"),
        (format_percent, 0.9996, ">99.9%"),
        (format_decimal, 0.0625, "0.063"),
        (format_decimal, -1e-9, "0.000"),
        (format_decimal, 0.9996, ">0.999"),
        (format_decimal, 1, "1.000"),
        (format_threshold, -0.5, "-0.50"),
        (format_threshold, -0.0, "0"),
        (format_threshold, 1e-7, "1e-07"),
        (format_threshold, np.float64(2.5), "2.5"),
    ],
)
def test_formats(formatter, number, text):
    assert formatter(number) == text


def test_a_threshold_typed_back_is_the_same_number():
    for score in np.concatenate(list(ODD_SCORES.values())):
        assert float(format_threshold(score)) == score


def test_each_metric_is_shown_in_its_own_style():
    recall, auc = CATALOGUE["recall"], CATALOGUE["roc_auc"]
    assert format_value(recall, None) == "undefined"
    assert format_interval(recall, Estimate(0.5, 0.25, 0.75)) == "25.0% to 75.0%"
    assert format_interval(auc, Estimate(0.5, 0.25, 0.75)) == "0.250 to 0.750"
    assert format_interval(auc, Estimate(1.0)) == ""


def test_the_headline_names_the_column_of_a_bare_class():
    assert headline(with_counts(94, 50, 6, 850), label="churned") == (
        "At 0.50 the model flags 144 of 1,000 cases: "
        "it catches 94 of the 100 “churned = 1” cases and raises 50 false alarms."
    )


def test_the_headline_in_the_singular():
    model = evaluate(["spam", "ham", "ham"], [0.9, 0.8, 0.1])
    assert headline(model, 0.75, "folder") == (
        "At 0.75 the model flags 2 of 3 cases: "
        "it catches 1 of the 1 “spam” case and raises 1 false alarm."
    )


def test_hard_predictions_have_no_threshold_to_name():
    model = Model(evaluate([0, 1], [0, 1]).ranking, has_scores=False)
    assert headline(model, 0.9).startswith("The model flags 1 of 2 cases")


def test_a_model_shows_its_exact_size():
    model = with_counts(1_234_567, 0, 0, 1)
    assert repr(model) == "<Model 'model': 1,234,568 cases, positive '1'>"


def test_a_users_words_are_quoted_on_one_short_line():
    assert quote("a\nb\x1b") == "“a b ”"
    assert quote("abcdef", 3) == "“abc…”"
    assert quote_all("abcd", 2) == "“a”, “b” and 2 more"
