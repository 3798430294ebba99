"""Segments: how columns are split, and which are called weak."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from scipy.stats import false_discovery_control
from sklearn import metrics as sk

from cutline.metrics import evaluate
from cutline.metrics.core.levels import levels_of
from cutline.metrics.segmentation.segments import segments, weakest_first
from cutline.metrics.uncertainty.multiple_testing import benjamini_yekutieli

_rng = np.random.default_rng(0)
REGION = _rng.choice(["North", "South", "East", "West"], 8000)
LOGITS = (
    _rng.normal(size=8000)
    + pd.Series(REGION).map({"North": -3, "South": -1}).fillna(0.5).to_numpy()
)
TRUTH = _rng.random(8000) < expit(LOGITS)
BROKEN = np.where(REGION == "East", _rng.permutation(LOGITS), LOGITS)


def weak(found):
    return [segment.value for segment in found if segment.weak]


@pytest.mark.parametrize("weights", [None, _rng.lognormal(0, 0.5, 8000)])
def test_the_broken_region_alone_is_weak(weights):
    found = segments(evaluate(TRUTH, BROKEN, weights=weights), {"region": REGION})
    assert weak(found) == ["East"]
    for segment in found:
        rows = segment.value == REGION
        each = None if weights is None else weights[rows]
        metrics = segment.metrics(0)
        assert segment.rows == rows.sum()
        assert metrics["roc_auc"].value == pytest.approx(
            sk.roc_auc_score(TRUTH[rows], BROKEN[rows], sample_weight=each)
        )
        assert metrics["share_flagged"].value == pytest.approx(
            np.average(BROKEN[rows] >= 0, weights=each)
        )


def test_unequal_base_rates_alone_make_no_segment_weak():
    assert weak(segments(evaluate(TRUTH, LOGITS), {"region": REGION})) == []


def test_all_the_columns_are_corrected_together():
    found = segments(evaluate(TRUTH, BROKEN), {"region": REGION, "odd": np.arange(8000) % 2})
    expected = false_discovery_control([segment.p for segment in found], method="by")
    assert [segment.p_adjusted for segment in found] == pytest.approx(expected)


def test_small_and_one_class_segments_are_listed_but_not_judged():
    names = np.where(np.arange(8000) < 12, "tiny", REGION).astype(object)
    names[np.flatnonzero(~TRUTH)[-50:]] = None
    found = {s.value: s for s in segments(evaluate(TRUTH, LOGITS), {"region": names})}
    assert [name for name, segment in found.items() if segment.too_small] == ["tiny", "(missing)"]
    assert found["tiny"].p is None
    assert sum(segment.rows for segment in found.values()) == 8000


def test_counts_equal_repeated_rows():
    counts = _rng.integers(1, 3, 8000)
    rows = np.repeat(np.arange(8000), counts)
    counted = segments(evaluate(TRUTH, LOGITS, counts=counts), {"r": REGION})
    repeated = segments(evaluate(TRUTH[rows], LOGITS[rows]), {"r": REGION[rows]})
    assert [s.p for s in counted] == pytest.approx([s.p for s in repeated])


@pytest.mark.parametrize(
    "numbers",
    [
        np.arange(100.0),
        _rng.lognormal(size=500),
        np.append(np.zeros(900), np.arange(50)),
        -(np.arange(40) ** 9.0),
    ],
)
def test_numbers_fall_in_the_bins_that_their_names_give(numbers):
    levels = levels_of(np.append(numbers, np.nan))
    assert levels.names[levels.codes[-1]] == "(missing)"
    assert 3 <= len(levels.names) <= 6
    for code, name in enumerate(levels.names[:-1]):
        inside = numbers[levels.codes[:-1] == code]
        words = name.replace(",", "").split()
        assert words[0] == "under" or inside.min() >= float(words[0])
        assert words[-1] == "more" or inside.max() < float(words[-1])


@pytest.mark.parametrize(
    ("values", "names"),
    [
        (["b", " A", "a", "a", "None"], ("a", "b", "None")),
        ([10, 2, 2, 1], ("1", "2", "10")),
        (pd.date_range("2025-11-20", periods=60), ("2025-11", "2025-12", "2026-01")),
        ([f"{day}.03.2025" for day in range(1, 30)] + ["2.04.2025"], ("2025-03", "2025-04")),
        (["01/02/2024", "03/04/2025"], ("2024", "2025")),
    ],
)
def test_categories_and_dates(values, names):
    assert levels_of(values).names == names


def test_rare_values_are_gathered_not_dropped():
    levels = levels_of([f"shop {number}" for number in range(500)])
    assert levels.names[-1] == "(300 rarer values)"
    assert np.bincount(levels.codes).sum() == 500


@pytest.mark.parametrize(
    ("column", "values", "are_ranges"),
    [
        ("region", range(1, 21), False),
        ("x7", range(1, 21), False),
        ("storeNo", range(101, 181), False),
        ("x7", range(18, 90), True),
        ("age_years", range(18, 40), True),
        ("region", np.arange(20) + 0.5, True),
    ],
)
def test_whole_numbers_are_names_or_amounts_and_the_user_can_overrule(column, values, are_ranges):
    values = np.repeat(list(values), 3)
    assert levels_of(values, column=column).are_ranges == are_ranges
    assert levels_of(values, column=column, as_names=are_ranges).are_ranges != are_ranges


def test_a_finding_that_other_columns_restate_is_reported_once():
    side = np.where(np.isin(REGION, ["East", "North"]), "upper", "lower")
    odd, truth = np.arange(8000) % 5 == 0, np.arange(8000) % 3 == 0
    scores = np.random.default_rng(1).normal(1.5 * truth * ~(odd | (REGION == "East")))
    columns = {"region": REGION, "code": pd.factorize(REGION)[0], "side": side, "odd": odd}
    found = segments(evaluate(truth, scores), columns)
    assert {s.column for s in found if s.weak} == set(columns)
    assert sorted((s.column, s.value) for s in weakest_first(found)) == [
        ("odd", "True"),
        ("region", "East"),
    ]


def test_the_false_discovery_rate_is_scipy_s():
    ps = (np.random.default_rng(0).random(60) ** 6).round(4).tolist()
    *adjusted, untested = benjamini_yekutieli([*ps, None])
    assert adjusted == pytest.approx(false_discovery_control(ps, method="by"))
    assert untested is None
