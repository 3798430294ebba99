import html

import numpy as np
import pytest
from made_cases import ODD_SCORES, TRUTH, binormal, with_counts

from cutline.metrics import Model, evaluate, plots

FIGURES = [
    plots.roc_figure,
    plots.pr_figure,
    plots.confusion_figure,
    plots.distribution_figure,
    plots.threshold_figure,
]
MODEL = evaluate([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8], name="small")


def points(trace):
    return list(zip(trace.x, trace.y, strict=True))


def test_the_roc_figure():
    chance, curve, marker = plots.roc_figure(MODEL, threshold=0.4).data
    assert points(chance) == [(0, 0), (1, 1)]
    assert points(curve) == [(0, 0), (0, 0.5), (0.5, 0.5), (0.5, 1), (1, 1)]
    assert curve.name == "small (AUC 0.750)"
    assert points(marker) == [(0.5, 0.5)]


def test_the_pr_figure_draws_the_steps_of_average_precision_over_the_prevalence():
    model = with_counts(8, 2, 2, 28)
    chance, curve, marker = plots.pr_figure(model, threshold=0.85).data
    assert chance.y == (0.25, 0.25)
    assert curve.line.shape == "vh"
    assert np.diff(curve.x) @ curve.y[1:] == pytest.approx(model.average_precision.value, abs=1e-5)
    assert points(marker) == [(0.8, 1)]


def test_an_undefined_precision_is_not_drawn_as_a_number():
    assert plots.pr_figure(MODEL, threshold=0.9).data[-1].y == (None,)
    assert np.isnan(plots.threshold_figure(MODEL).data[0].y[-1])


def test_models_differ_in_dash_as_well_as_colour():
    lines = [trace.line for trace in plots.roc_figure(*[MODEL] * 7).data[1:]]
    assert len({line.dash for line in lines[:5]}) == len({line.color for line in lines[:5]}) == 5
    assert len({(line.dash, line.color) for line in lines}) == 7


def test_hard_predictions_are_a_point_and_no_curve():
    model = Model(evaluate([0, 0, 1, 1], [0, 1, 1, 1]).ranking, has_scores=False)
    _, marker = plots.roc_figure(model).data
    assert points(marker) == [(0.5, 1)]


def test_the_matrix_puts_each_count_in_its_place():
    layout = plots.confusion_figure(with_counts(1, 2, 3, 4000)).layout
    columns, rows = layout.xaxis.ticktext, layout.yaxis.ticktext
    assert {(rows[note.y], columns[note.x]): note.text for note in layout.annotations} == {
        ("1", "1"): "<b>1</b><br>True positives<br>25.0% of row",
        ("0", "1"): "<b>2</b><br>False positives<br>&lt;0.1% of row",
        ("1", "0"): "<b>3</b><br>False negatives<br>75.0% of row",
        ("0", "0"): "<b>4,000</b><br>True negatives<br>&gt;99.9% of row",
    }


def test_the_distribution_has_positives_above_and_negatives_below():
    figure = plots.distribution_figure(with_counts(1, 2, 3, 4), 0.3)
    assert [list(bars.y) for bars in figure.data] == [[0, 3, 0, 1], [-4, 0, -2, 0]]
    assert figure.layout.shapes[0].x0 == pytest.approx(0.3)


def test_the_trade_off_is_exact_at_each_threshold():
    found = {
        trace.name: trace.y[trace.text.index("0.35")]
        for trace in plots.threshold_figure(MODEL).data
    }
    assert found == {"Precision": 0.6667, "Recall": 1, "F1": 0.8}


@pytest.mark.parametrize("draw", FIGURES[:4])
def test_a_users_text_is_neither_markup_nor_a_template(draw):
    text = "<a href='x'>$1$ & %{y}</a>"
    model = evaluate([text, text + "2"], [0.9, 0.1], positive=text, name=text)
    figure = draw(model, threshold=0.5)
    shown = [*(trace.name or "" for trace in figure.data), *(figure.layout.yaxis.ticktext or ())]
    assert any(text in html.unescape(label) for label in shown)
    assert not [label for label in shown for mark in ("<", "$", "%{") if mark in label]


@pytest.mark.parametrize("kind", ["all zero", "both extremes", "around zero", "adjacent floats"])
def test_odd_scores_are_drawn_inside_the_axis(kind):
    for draw in (plots.distribution_figure, plots.threshold_figure):
        figure = draw(evaluate(TRUTH, ODD_SCORES[kind]))
        assert (np.abs(np.array(figure.data[0].x) - 0.5) <= 0.51).all()


@pytest.mark.parametrize("draw", [plots.roc_figure, plots.pr_figure])
def test_one_class_draws_no_curve(draw):
    assert len(draw(evaluate([0, 0], [0.2, 0.7])).data) == 1


@pytest.mark.parametrize("draw", FIGURES)
def test_a_figure_stays_small_however_many_rows(draw):
    assert len(draw(evaluate(*binormal(50_000))).to_json()) < 100_000


def test_charts_are_never_offered_to_a_cloud_service():
    assert plots.CONFIG["showSendToCloud"] is False
