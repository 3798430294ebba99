"""Gaps between segments at a threshold."""

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from cutline.metrics import evaluate, segments
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.segmentation.gaps import breakdowns
from cutline.metrics.uncertainty.multiple_testing import holm
from cutline.present.text.segments import verdict


def broken_down(truth, scores, groups, threshold=0.5, **amounts):
    found = segments(model := evaluate(truth, scores, **amounts), {"group": groups})
    return breakdowns([(found, found[0])], Assessment.at(model, threshold))[0]


def from_counts(**cells):
    """Each group's tp, fp, fn and tn."""
    groups, times = np.repeat(list(cells), 4), len(cells)
    counts = np.ravel(list(cells.values()))
    kept = counts > 0
    rows = [np.tile(each, times)[kept] for each in ([1, 0, 1, 0], [0.9, 0.8, 0.2, 0.1])]
    return broken_down(*rows, groups[kept], counts=counts[kept])


def test_the_published_compas_counts_show_uneven_mistakes():
    """The counts are those of ProPublica's analysis (2016)."""
    found = from_counts(a_white=(505, 349, 461, 1139), black=(1369, 805, 532, 990))
    gaps = found.gaps["black"]
    assert (gaps["fpr"].value.value, gaps["fpr"].reference.value) == pytest.approx(
        (0.4485, 0.2345), abs=1e-4
    )
    assert gaps["fpr"].ratio.low < gaps["fpr"].ratio.value == pytest.approx(1.912, abs=1e-3)
    assert gaps["fnr"].difference == pytest.approx(-gaps["recall"].difference)
    assert (gaps["fnr"].low_adjusted, gaps["fnr"].p_adjusted) == pytest.approx(
        (-gaps["recall"].high_adjusted, gaps["recall"].p_adjusted)
    )
    table = [[1369, 805], [505, 349]]
    expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").pvalue
    assert gaps["precision"].p == pytest.approx(expected)


def test_equal_ranking_does_not_hide_unequal_false_alarms():
    rng = np.random.default_rng(0)
    truth, groups = rng.random(4000) < 0.3, rng.choice(["a", "b"], 4000)
    said = verdict(broken_down(truth, rng.normal(truth + 0.6 * (groups == "b")), groups))
    assert said[0] == "At 0.50, the mistakes fall unevenly by “group”."
    assert "of the negatives are wrongly flagged" in said[1]
    assert "ROC AUC" in said[2]


def test_no_gap_is_no_clearance():
    said = " ".join(verdict(from_counts(a=(20, 10, 10, 30), b=(19, 11, 11, 29))))
    assert "no clear gap" in said
    assert "could go undetected" in said


@pytest.mark.parametrize("seed", range(12))
def test_all_gaps_are_adjusted_together_and_their_intervals_agree(seed):
    cells = np.random.default_rng(seed).poisson([[30, 8, 10, 60], [15, 15, 15, 50], [14, 1, 1, 40]])
    found = from_counts(**dict(zip("abc", cells, strict=True)))
    gaps = [gap for own in found.gaps.values() for key, gap in own.items() if key != "fnr"]
    assert [gap.p_adjusted for gap in gaps] == holm([gap.p for gap in gaps])
    for gap in (gap for gap in gaps if gap.p is not None):
        assert gap.low_adjusted <= gap.difference <= gap.high_adjusted
        assert (gap.low_adjusted > 0 or gap.high_adjusted < 0) == gap.is_clear
        assert gap.ratio.low is None or (gap.ratio.low > 1 or gap.ratio.high < 1) == gap.is_clear


def test_what_cannot_be_measured_says_why():
    gaps = from_counts(a=(20, 0, 10, 30), b=(0, 3, 0, 40)).gaps["b"]
    assert (gaps["recall"].difference, gaps["recall"].reason) == (
        None,
        "there are no positive cases",
    )
    assert gaps["precision"].reason == "too few cases to test"
    assert (gaps["fpr"].ratio.value, gaps["fpr"].difference) == (None, pytest.approx(3 / 43))
