"""Every page and the report, with every kind of data."""

import json

import numpy as np
import pandas as pd
import pytest
from streamlit.delta_generator import DeltaGenerator
from using_pages import open_page, state, upload

from cutline.analysis.presets import PRESETS
from cutline.demos import DEMOS
from cutline.report.page import render
from cutline.ui.navigation import ENTRIES
from cutline.ui.views import waiting

_rng = np.random.default_rng(0)
_truth = (_rng.random(300) < 0.3) * 1
_score = 1 / (1 + np.exp(1 - _rng.normal(2 * _truth)))
_classes = _rng.integers(3, size=300)
BASE = pd.DataFrame({"actual": _truth, "region": _rng.choice(["North", "South"], 300)})
SCORED = BASE.assign(score=_score, other_score=_score**2)
FILES = {
    "hard": (BASE.assign(predicted=(_score > 0.5) * 1, other_predicted=(_score > 0.7) * 1), {}),
    "only positives": (SCORED.assign(actual=1), {}),
    "only negatives": (SCORED.assign(actual=0), {}),
    "counts": (SCORED.assign(k=_rng.integers(0, 10**6, 300)), {"count": "k"}),
    "weights": (SCORED.assign(w=_rng.lognormal(size=300)), {"weight": "w"}),
    "margins": (BASE.assign(score=1000 * _score - 400, other_score=_score), {}),
    "constant": (BASE.assign(score=0.3, other_score=_truth * 0.9), {}),
    "two rows": (pd.DataFrame({"actual": [0, 1], "score": [0.2, 0.7]}), {}),
    "hard classes": (BASE.assign(actual=_classes, predicted=_classes * (_score > 0.1)), {}),
    "one hard class": (BASE.assign(actual=_classes, predicted=_truth), {"positive": "2"}),
    "confidence": (BASE.assign(actual=_classes, predicted=_truth, confidence=_score), {}),
}


def load(app, kind):
    if kind in DEMOS:
        app.selectbox(key="source").set_value(kind).run()
        return
    frame, roles = FILES[kind]
    upload(app, frame.to_csv(index=False), f"{kind}.csv")
    state(app).change(**roles)
    assert state(app).problem is None
    assert state(app).dataset.provenance.name == f"{kind}.csv"


@pytest.mark.parametrize("kind", [*DEMOS, *FILES])
def test_every_page_opens_with_an_answer(app, kind):
    load(app, kind)
    state(app).selection.view["lessons_use_own_data"] = True
    for name in ENTRIES:
        open_page(app, name)
        assert not app.error, name
        assert app.title or app.header, name

    state(app).change(**PRESETS["fraud"])
    for name in ("explore", "decide", "compare", "calibration"):
        assert not open_page(app, name).error, name
    assert "<h1>" in render(state(app).results)


def test_no_label_stands_in_the_way_of_a_calibration_curve(app):
    for chart in (charts := open_page(app, "calibration").get("plotly_chart")):
        figure = json.loads(chart.proto.spec)
        assert "Perfect" in [trace.get("name") for trace in figure["data"]]
        assert not figure["layout"].get("annotations")
    assert len(charts) == 2


def test_long_work_shows_how_far_it_is(app, monkeypatch):
    heard = []
    monkeypatch.setattr(waiting, "QUIET_SECONDS", 0)
    monkeypatch.setattr(DeltaGenerator, "progress", lambda _, *news: heard.append(news))
    rows = "".join(f"{n % 3 // 2},0.{n * 7 % 97:02},{n % 4}\n" for n in range(200))
    state(upload(app, f"actual,score,fold\n{rows}")).change(fold="fold")
    open_page(app, "confirm")
    assert [share for share, text in heard if text.startswith("Folds")] == [0.25, 0.5, 0.75]
