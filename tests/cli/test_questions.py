"""A question ends with the command that accepts it, and its answers hold wherever they go."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from random_rules import assert_code_decides

RNG = np.random.default_rng(0)
TRUTH = (RNG.random(300) < 0.3) * 1
SCORES = RNG.beta(1 + 3 * TRUTH, 2).round(3)
GUESS, SOME = (SCORES >= 0.5) * 1, np.arange(300) % 7 == 0
KINDS = np.where(TRUTH, RNG.choice(["cat", "dog"], 300), "owl")
ASKED = {
    "a mark": ({"label": TRUTH, "score": np.where(SOME, 999, SCORES)}, ()),
    "a mark, after another": (
        {"label": np.where(SOME, "?!", TRUTH), "score": np.where(np.roll(SOME, 1), -1, SCORES)},
        ("--missing", "?!"),
    ),
    "signs": ({"label": TRUTH, "pred": 1 - 2 * GUESS}, ()),
    "a suffix": (
        {"label": np.where(TRUTH, "it's bad", "ok"), "pred": np.where(GUESS, "it's bad\nS1", "ok")},
        (),
    ),
    "a percentage": ({"label": TRUTH, "score": SCORES}, ("--threshold=40",)),
}
MERGED = (
    {"label": KINDS, "p_cat": SCORES / 2, "p_dog": SCORES / 2, "p_owl": 1 - SCORES},
    ("--map", "cat=pet", "--map", "dog=pet"),
)


def accepted(cutline, columns, flags):
    outcome = cutline(
        "evaluate", "a.csv", *flags, "--json", "--save", "a.json", a=pd.DataFrame(columns)
    )
    if outcome.status:
        assert (outcome.status, outcome.out, Path("a.json").exists()) == (2, "", False)
        outcome = cutline(*shlex.split(outcome.err.splitlines()[-1])[1:])
    return outcome.json


@pytest.mark.parametrize("case", [*ASKED.values(), MERGED], ids=[*ASKED, "merged"])
def test_the_saved_analysis_apply_and_the_code_follow_the_answer(cutline, case):
    result = accepted(cutline, *case)
    counts = result["models"][0]["confusion"]
    assert counts["tp"] > 2 * counts["fn"]
    again = cutline("evaluate", "a.csv", "--analysis", "a.json", "--json").json
    assert again["models"] == result["models"]

    assert cutline("apply", "a.csv", "--analysis", "a.json", "-o", "out.csv").status == 0
    rows, decisions = pd.read_csv("a.csv"), pd.read_csv("out.csv")["decision"]
    flagged = decisions == "flag"
    assert flagged[rows["label"] != "?!"].sum() == counts["tp"] + counts["fp"]
    assert_code_decides(cutline, rows, decisions)


@pytest.mark.parametrize(
    ("columns", "flags"),
    [
        ({"split": np.where(SOME, "test", "train"), "y": TRUTH, "p": SCORES}, ["--all-rows"]),
        ({"y": TRUTH, "p": 1 - SCORES}, ["--no-low-is-positive"]),
        ({"y": TRUTH, "pred": np.where(SOME, "timed out", GUESS)}, ["--no-answer", "skip"]),
        ({"": ["no", "yes"], "no": [850, 6], "yes": [50, 94]}, ["--matrix-rows", "true"]),
    ],
)
def test_an_analysis_that_was_saved_without_the_answer_reopens_on_its_own_cases(
    cutline, columns, flags
):
    before = accepted(cutline, columns, flags)
    saved = json.loads(Path("a.json").read_text("utf-8"))
    for name in ("all_rows", "low_is_positive", "no_answer", "matrix_rows"):
        saved["settings"].pop(name, None)
    Path("a.json").write_text(json.dumps(saved), "utf-8")
    assert (
        cutline("evaluate", "a.csv", "--analysis", "a.json", "--json").json["models"]
        == before["models"]
    )


def test_a_gate_is_not_passed_on_training_rows(cutline):
    rows = pd.DataFrame({"split": np.where(SOME, "test", "train"), "y": TRUTH})
    rows["p"] = np.where(SOME, SCORES, (SCORES + 2 * TRUTH) / 3)
    gate = ("check", "a.csv", "--require", "roc_auc>=0.97")
    assert (cutline(*gate, a=rows).status, cutline(*gate, "--all-rows").status) == (1, 0)
