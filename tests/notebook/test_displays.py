import importlib
import inspect
import pkgutil

import numpy as np
import pandas as pd
import pytest
from IPython.core.formatters import DisplayFormatter

from cutline import metrics
from cutline.metrics import (
    Calibration,
    Costs,
    compare,
    decide,
    evaluate,
    evaluate_classes,
    segments,
)
from cutline.metrics.experiments import binormal, walk
from cutline.metrics.warehouse import count_predictions

MARKUP = "<img src=x>\x1b[2J"
RNG = np.random.default_rng(0)
SCORES = RNG.uniform(size=400).round(2)
IS_POSITIVE = RNG.uniform(size=400) < SCORES
LABELS = np.where(IS_POSITIVE, MARKUP, "plain")
FRAME = pd.DataFrame({"actual": LABELS, "score": SCORES})
MODEL = evaluate(LABELS, SCORES, positive=MARKUP, name=MARKUP)
COSTS = Costs(fn=9, fp=4)
RESULTS = {
    "model": lambda: MODEL,
    "estimate": lambda: MODEL.roc_auc,
    "undefined": lambda: MODEL.metric("precision", 2),
    "metrics": MODEL.metrics,
    "counts": MODEL.at,
    "curve": MODEL.roc_curve,
    "decision": lambda: decide(MODEL, costs=COSTS),
    "savings": lambda: decide(MODEL, costs=COSTS).savings,
    "stability": lambda: decide(MODEL, costs=COSTS).stability,
    "tolerance": lambda: decide(MODEL, costs=COSTS).tolerance,
    "bands": lambda: decide(MODEL, costs=COSTS, cost_review=1).bands,
    "calibration": lambda: Calibration(MODEL),
    "decomposition": lambda: Calibration(MODEL).decomposition,
    "recalibrated": lambda: Calibration(MODEL).recalibrated["Platt"],
    "mapping": lambda: Calibration(MODEL).mapping,
    "differences": lambda: compare(MODEL, evaluate(LABELS, SCORES.round(1), positive=MARKUP)),
    "segments": lambda: segments(MODEL, {MARKUP: np.resize([MARKUP, "b"], 400)}),
    "classes": lambda: evaluate_classes([MARKUP, "b", "c"], y_pred=[MARKUP, "c", "c"]),
    "counted": lambda: count_predictions(FRAME, "actual", "score"),
    "walk": lambda: walk(IS_POSITIVE[:9], SCORES[:9]),
    "binormal": lambda: binormal(1, 1),
}


@pytest.mark.parametrize("name", RESULTS)
def test_each_result_has_a_text_an_html_and_a_frame_form(name):
    result = RESULTS[name]()
    shown, _ = DisplayFormatter().format(result)
    assert not result.to_frame().empty
    assert "<table" in shown["text/html"]
    assert "<img" not in shown["text/html"]
    for text in (shown["text/plain"], repr(result)):
        assert " at 0x" not in text
        assert "\x1b" not in text
    assert "None" not in shown["text/plain"]


def test_displays_hold_the_results_own_numbers_and_names():
    shown, _ = DisplayFormatter().format(MODEL)
    for text in shown.values():
        assert f"{MODEL.roc_auc.value:.4g}" in text
    assert "&lt;img src=x&gt;" in shown["text/html"]
    assert MODEL.at().to_frame().loc["actually negative", "flagged"] == MODEL.at().fp
    assert "no case is flagged" in MODEL.metric("precision", 2)._repr_html_()


def public_names():
    folders = pkgutil.iter_modules(metrics.__path__, "cutline.metrics.")
    for module in [metrics, *(importlib.import_module(each.name) for each in folders)]:
        for name in vars(module).get("__all__", ()):
            if callable(found := getattr(module, name)):
                yield name, found


def test_every_public_name_and_member_has_a_docstring():
    lacking = []
    for name, found in public_names():
        if not found.__doc__ or found.__doc__.startswith(f"{name}("):
            lacking.append(name)
        for member, value in vars(found).items() if inspect.isclass(found) else ():
            if not member.startswith("_") and hasattr(value, "__get__") and not value.__doc__:
                lacking.append(f"{name}.{member}")
    assert lacking == []
