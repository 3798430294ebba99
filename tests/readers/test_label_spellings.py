"""Labels as people type them, and the choice of the positive class."""

import numpy as np
import pytest
from sample_files import answered, assert_reads, cases, load, notes, refusal, worded

SAMPLE = cases(rows=60)


def with_labels(no, yes, *more):
    return {
        "actual": [*worded(SAMPLE.truth, no, yes), *more],
        "score": [*SAMPLE.p1, *[0.5] * len(more)],
    }


@pytest.mark.parametrize(
    ("no", "yes"),
    [
        ("0", "1"),
        ("-1", "1"),
        ("1", "2"),
        ("FALSE", "TRUE"),
        ("N", "Y"),
        ("-", "+"),
        ("not spam", "spam"),
    ],
)
def test_convention_outranks_rarity(no, yes):
    assert load(with_labels(yes, no), low_is_positive=False).positive == yes


def test_a_score_s_name_outranks_rarity():
    labels = worded(SAMPLE.truth, "stay", "leave")
    assert load({"actual": labels, "score": SAMPLE.p1}).positive == "leave"
    assert load({"actual": labels, "p_stay": SAMPLE.p0}).positive == "stay"


@pytest.mark.parametrize(
    ("no", "spellings"),
    [
        ("0", ["1", "1.0", " 1 ", "1,0", "+1"]),
        ("no", ["yes", "YES ", "Y", "1", "b'yes'"]),
        ("sano", ["dañado", "dan\u0303ado", "DAÑADO", "\u00a0dañado\u200b"]),
    ],
)
def test_spellings_of_one_class_merge(no, spellings):
    labels = np.where(SAMPLE.truth, np.resize(spellings, 60), no)
    assert_reads(load({"actual": labels, "score": SAMPLE.p1}), SAMPLE.truth, SAMPLE.p1)


@pytest.mark.parametrize("name", ["None", "NA", "null", "unknown"])
def test_a_word_for_nothing_can_be_a_class(name):
    assert_reads(load(with_labels(name, "Fraud")), SAMPLE.truth, SAMPLE.p1)


@pytest.mark.parametrize("classes", [("0", "1"), ("no", "yes"), ("-", "+"), ("cat", "dog")])
@pytest.mark.parametrize("mark", ["", "NA", "NULL", "?", "\\N", "#DIV/0!", "unknown"])
def test_a_lone_mark_beside_two_classes_is_missing(classes, mark):
    predictions = load(with_labels(*classes, mark))
    assert_reads(predictions, SAMPLE.truth, SAMPLE.p1)
    assert len(predictions.dropped) == 1


def test_a_misspelling_is_asked_about_and_never_dropped_for_its_looks():
    content = with_labels("stay", "churn", "chrun")
    assert_reads(answered(content, 0), [*SAMPLE.truth, 1], [*SAMPLE.p1, 0.5])
    assert_reads(answered(content, 1), SAMPLE.truth, SAMPLE.p1)


@pytest.mark.parametrize("total", ["20", "0.33"])
def test_an_unmarked_total_is_most_likely_no_class(total):
    assert_reads(answered(with_labels("0", "1", total), 0), SAMPLE.truth, SAMPLE.p1)


@pytest.mark.parametrize("classes", [("cat", "dog", "bird"), ("0", "1", "2")])
def test_a_real_third_class_needs_a_positive_one(classes):
    assert refusal(with_labels(*classes)).option == "positive"
    predictions = load(with_labels(*classes), positive=classes[1])
    assert predictions.truth.tolist() == [*SAMPLE.truth, 0]
    assert "one_against_rest" in notes(predictions)


def test_only_negatives_still_have_the_conventional_positive():
    predictions = load(with_labels("no", "no"))
    assert (predictions.positive, predictions.truth.any()) == ("yes", False)


def test_a_one_class_file_takes_a_positive_that_no_row_has():
    assert not load(with_labels("ham", "ham"), positive="spam").truth.any()
    both = {"actual": "ham", "p_ham": SAMPLE.p0, "p_spam": SAMPLE.p1}
    assert_reads(load(both, positive="spam"), np.zeros(60), SAMPLE.p1)
    assert_reads(load(both), np.ones(60), SAMPLE.p0)
