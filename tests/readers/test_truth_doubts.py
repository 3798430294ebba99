"""A column is not taken for the truth just because there is no other."""

import numpy as np
import pytest
from sample_files import assert_reads, cases, load, refusal, worded

CASES = cases(rows=300)
RNG = np.random.default_rng(1)
NOISE, AGE = RNG.integers(0, 2, 300), RNG.integers(18, 80, 300)


def offered(content, **roles):
    asked = refusal(content, **roles)
    return asked.option, [answer.options[0][1] for answer in asked.answers]


@pytest.mark.parametrize(
    "columns",
    [
        {"sex": worded(NOISE, "female", "male"), "age": AGE},
        {"Gender": worded(CASES.truth, "F", "M")},
        {"smoker": worded(NOISE), "age": AGE},
        {"has_card": NOISE},
        {"default": NOISE, "age": AGE},
    ],
)
def test_a_feature_in_a_file_without_labels_is_asked_about(columns):
    content, name = {**columns, "churn_probability": CASES.p1}, next(iter(columns))
    assert offered(content) == ("label", [name])
    assert load(content, label=name).total == 300


@pytest.mark.parametrize("name", ["readmitted", "Exited", "BAD", "is_fraud", "y", "came_back"])
def test_a_truth_that_the_scores_know_is_taken_unasked(name):
    found = load({"age": AGE, name: CASES.truth, "probability": CASES.p1})
    assert_reads(found, CASES.truth, CASES.p1)
    assert not [note for note in found.notes if note.warning]


def test_a_model_that_knows_nothing_of_a_named_truth_is_judged():
    assert_reads(load({"age": AGE, "label": NOISE, "score": CASES.p1}), NOISE, CASES.p1)


def test_an_unnamed_truth_is_taken_only_if_no_other_column_fits():
    content = {"colour": RNG.choice(list("rgb"), 300), "left": CASES.truth, "score": CASES.p1}
    assert load(content).roles.label == "left"
    assert offered(content | {"member": NOISE}) == ("label", ["left", "member", "colour"])


@pytest.mark.parametrize("seed", range(6))
def test_the_likeliest_candidate_comes_first(seed):
    rng = np.random.default_rng(seed)
    flags = {"a": NOISE, "b": rng.integers(0, 2, 300), "left": CASES.truth}
    content = {name: flags[name] for name in rng.permutation(list(flags))}
    assert offered(content | {"score": CASES.p1})[1][0] == "left"
    numbers = {"age": AGE, "visits": rng.integers(0, 9, 300), "bureau": (CASES.p1 * 900).round()}
    content = {name: numbers[name] for name in rng.permutation(list(numbers))}
    assert offered(content | {"label": CASES.truth})[1][0] == ("bureau",)


@pytest.mark.parametrize(
    "others",
    [
        {"target_date": [f"2024-03-{day:02}" for day in AGE % 9 + 1]},
        {"event_day": [f"{day}/3/2024" for day in AGE % 2 + 1]},
        {"file_x": [f"a/{n % 9}.png" for n in AGE], "file_y": [f"a/{n % 7}.png" for n in AGE]},
    ],
)
def test_dates_and_file_names_are_not_the_truth(others):
    content = {**others, "match": worded(CASES.truth), "score": CASES.p1}
    assert_reads(load(content), CASES.truth, CASES.p1)
    content["decision"] = content.pop("match")
    assert offered(content) == ("label", ["decision"])


def test_a_score_in_tenths_is_a_score():
    tenths = np.ceil(CASES.p1 * 10)
    assert_reads(load({"age": AGE, "decile_score": tenths, "y": CASES.truth}), CASES.truth, tenths)
    assert offered({"age": AGE, "decile": tenths, "y": CASES.truth})[1][0] == ("decile",)


@pytest.mark.parametrize(
    "values",
    [
        np.arange(300) // 2,
        [f"Store {n // 2}" for n in range(300)],
        [f"2023-{n // 50 + 1:02}-{n // 2 % 25 + 1:02}" for n in range(300)],
        np.arange(300) // 2 / 8,
    ],
)
def test_a_filter_takes_any_value(values):
    content = {"place": values, "label": CASES.truth, "score": CASES.p1}
    for at in (0, 150, 298):
        found = load(content, only=("place", str(values[at]).lower()))
        assert_reads(found, CASES.truth[at : at + 2], CASES.p1[at : at + 2])
    assert refusal(content, only=("place", "9999")).option == "only"
