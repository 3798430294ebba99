"""The next file takes over only those choices that fit it."""

import gzip

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from using_pages import open_page, press, state, upload, words

from cutline.analysis.spec import DEFAULTS

RNG = np.random.default_rng(1)
TRUTH = RNG.random(400) < 0.3
SCORES = RNG.beta(1 + 3 * TRUTH, 2).round(3)
FRAME = pd.DataFrame({"actual": TRUTH * 1, "score": SCORES})
CLASSES = np.arange(300) % 3 + 1
ANSWERS = np.where(np.arange(300) % 10, CLASSES, 1)
MATRIX = "actual \\ predicted,yes,no\nyes,{},6\nno,50,850\n"


def send(app, frame, name="mine.csv"):
    return upload(app, frame.to_csv(index=False), name)


def accept(app):
    return press(open_page(app, "data"), "Use this reading")


def accuracy(app):
    return state(app).results.chosen.estimates["accuracy"].value


@pytest.mark.parametrize("second", [MATRIX.format(80), ",yes,no\nyes,80,6\nno,50,850\n"])
def test_a_matrix_takes_over_the_settings_and_nothing_of_the_reading(app, second):
    upload(app, MATRIX.format(94))
    state(app).change(positive="no", map_prediction=(("no", "no"),), missing=("x",), cost_fn=9.0)
    upload(app, second)
    if state(app).selection.draft:
        accept(app)
    results = state(app).results
    assert results.spec.without("matrix_rows") == DEFAULTS.replace(cost_fn=9.0)
    assert (results.saved, results.chosen.assessment.counts.tp) == (None, 80)
    assert "Kept the settings of “mine.csv”" in words(app)


@pytest.mark.parametrize("is_its_own", [True, False])
def test_a_waiting_analysis_takes_only_its_own_matrix(shown, app, is_its_own):
    upload(app, MATRIX.format(94))
    state(app).change(positive="no")
    saved = app.run() and shown["save"]()
    upload(press(open_page(app, "data"), "Remove my uploads"), saved, "analysis.json")
    upload(app, MATRIX.format(94 if is_its_own else 80))
    assert state(app).results.positive == ("no" if is_its_own else "yes")
    assert (state(app).selection.waiting is None) == is_its_own


@pytest.mark.parametrize("is_low", [True, False])
def test_a_direction_is_carried_only_while_it_holds(app, is_low):
    accept(send(app, FRAME.assign(score=1 - SCORES)))
    send(app, FRAME.assign(score=1 - SCORES if is_low else SCORES).head(300), "next.csv")
    assert state(app).result.model.roc_auc.value == pytest.approx(
        roc_auc_score(TRUTH[:300], SCORES[:300])
    )
    assert (state(app).spec == DEFAULTS) != is_low
    assert ("so it was opened afresh" in words(app)) != is_low


@pytest.mark.parametrize("change", [{"only": (("site", "b"),)}, {"tune_on": ("site", "a")}])
def test_other_rows_of_a_loaded_file_keep_its_direction(app, change):
    is_odd = np.arange(400) % 5 == 0
    sites = np.where(is_odd, "b", "a")
    send(app, FRAME.assign(score=np.where(is_odd, 1 - SCORES, SCORES), site=sites))
    state(app).change(**change)
    assert (state(app).selection.draft, state(app).problem) == (None, None)
    assert state(app).result.model.roc_auc.value == pytest.approx(
        1 - roc_auc_score(TRUTH[is_odd], SCORES[is_odd])
    )


@pytest.mark.parametrize("shift", [0, 1])
def test_a_matching_of_values_is_carried_only_where_it_is_needed(app, shift):
    accept(send(app, pd.DataFrame({"actual": CLASSES, "predicted": ANSWERS - 1})))
    send(app, pd.DataFrame({"actual": CLASSES, "predicted": ANSWERS - shift}).head(200), "next.csv")
    assert state(app).dataset.provenance.name == "next.csv"
    assert bool(state(app).spec.map_prediction) == bool(shift)
    assert accuracy(app) == np.mean((CLASSES == ANSWERS)[:200])


def test_a_merging_of_classes_is_carried_though_the_file_reads_without_it(app):
    frame = pd.DataFrame({"actual": CLASSES, "predicted": ANSWERS})
    send(app, frame)
    state(app).change(map=(("3", "2"),))
    send(app, frame.head(200), "next.csv")
    assert (state(app).results.cases, state(app).spec.map) == (200, (("3", "2"),))


def test_an_exchange_is_carried_to_a_file_too_short_to_show_it(app):
    frame = pd.DataFrame({"actual": TRUTH * 1, "predicted": 1 - TRUTH})
    send(accept(send(app, frame)), frame.head(6), "next.csv")
    assert (state(app).results.cases, accuracy(app)) == (6, 1)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_an_encoding_is_not_carried_to_a_file_in_unicode(app, encoding, pack):
    text = FRAME.assign(město=np.where(np.arange(400) % 2, "Brno", "Třebíč")).to_csv(index=False)
    open_page(upload(app, text.encode("cp1250")), "data")
    app.selectbox(key="encoding").set_value("Windows-1250").run()
    state(app).threshold = 0.3
    upload(app, pack(text.encode(encoding)), "next.csv")
    results = state(app).results
    assert (results.provenance.name, results.chosen.threshold) == ("next.csv", 0.3)
    assert results.predictions.table.columns["město"].text(0) == "Třebíč"


def test_a_file_of_true_classes_in_unicode_is_not_read_as_the_predictions_are(app):
    ids = [f"č{n}" for n in range(400)]
    scores = pd.DataFrame({"id": ids, "score": SCORES}).to_csv(index=False)
    open_page(upload(app, scores.encode("cp1250")), "data")
    app.selectbox(key="encoding").set_value("Windows-1250").run()
    truth = pd.DataFrame({"id": ids, "actual": TRUTH * 1})[::-1].to_csv(index=False)
    app.file_uploader[1].upload("truth.csv", truth.encode()).run()
    assert state(app).result.model.roc_auc.value == pytest.approx(roc_auc_score(TRUTH, SCORES))
