"""`cutline apply`, the rule as code, and `cutline check`."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from random_rules import assert_code_decides
from scipy.special import expit, softmax
from sklearn.isotonic import IsotonicRegression

from cutline.analysis.saved import Written
from cutline.metrics import Calibration, evaluate
from cutline.metrics.core.score import Score
from cutline.metrics.decision.rule import DecisionRule
from cutline.production.python import platt_as_python
from cutline.production.sql import platt_as_sql
from cutline.readers.formats import pieces

RNG = np.random.default_rng(0)
Y = (RNG.random(400) < 0.3) * 1
P = expit(RNG.normal(2 * Y - 1)).round(2)
SAYS, WORDS = (P >= 0.5) * 1, np.array(["no", "it's so"])
THREE = RNG.integers(3, size=400)
LOGITS = RNG.normal(2 * np.eye(3)[THREE]).round(2)
NAMES = np.array(["cat", "dog", "owl"])
BY_CLASS = {"y": NAMES[THREE], **{f"logit_{n}": c for n, c in zip(NAMES, LOGITS.T, strict=True)}}
FILES = {
    "a score": ({"y": Y, 'my "risk"': P}, ()),
    "the other class's": ({"y": Y, "p0": (1 - P).round(2)}, ()),
    "low is positive": ({"y": Y, "score": 900 - 500 * P}, ("--low-is-positive",)),
    "negated": ({"y": Y, "score": 900 - 500 * P}, ("--scores-for", "0")),
    "two logits": ({"y": Y, "logit_0": -3 * P, "logit_1": 2 * P}, ()),
    "confidence": (
        {"y": WORDS[Y], "pred": WORDS[SAYS], "confidence": np.maximum(P, 1 - P).round(2)},
        (),
    ),
    "answers": ({"y": WORDS[Y], "pred": WORDS[SAYS]}, None),
    "one of many": (BY_CLASS, ("--positive", "dog")),
}


def saved(cutline, columns, *flags):
    found = cutline(
        "evaluate", "a.csv", *flags, "--save", "a.json", "--json", a=pd.DataFrame(columns)
    )
    return found.json["models"][0]


def apply(cutline, *flags, source="new.csv", out="out.csv", **files):
    return cutline("apply", source, "--analysis", "a.json", "-o", out, "--json", *flags, **files)


@pytest.mark.parametrize("kind", FILES)
def test_the_command_sql_and_python_flag_the_rows_that_were_judged_so(cutline, kind):
    columns, flags = FILES[kind]
    model = saved(cutline, columns, *(() if flags is None else (*flags, "--optimize", "f1")))
    rows = pd.DataFrame(columns).drop(columns="y")
    result = apply(cutline, new=rows).json
    written = pd.read_csv("out.csv")
    flagged = written.pop("decision") == "flag"
    pd.testing.assert_frame_equal(written, pd.read_csv("new.csv"))
    counts, positive = (
        model["confusion"],
        json.loads(Path("a.json").read_text())["settings"]["positive"],
    )
    assert result["flagged"] == flagged.sum() == counts["tp"] + counts["fp"]
    assert np.sum(flagged & (np.array(columns["y"], str) == positive)) == counts["tp"]
    assert not [note for note in result["notes"] if note["warning"]]

    assert_code_decides(cutline, rows, pd.read_csv("out.csv")["decision"])


def test_many_classes_get_a_class_or_a_review(cutline):
    saved(cutline, BY_CLASS, "--threshold", "0.7")
    apply(cutline, new=pd.DataFrame(BY_CLASS).drop(columns="y"))
    is_sure = softmax(LOGITS, axis=1).max(axis=1) >= 0.7
    expected = np.where(is_sure, NAMES[LOGITS.argmax(axis=1)], "review")
    assert pd.read_csv("out.csv")["decision"].tolist() == expected.tolist()


def test_no_row_is_lost_and_what_is_odd_is_said(cutline):
    saved(cutline, {"y": Y, "score": P, "area": "N"}, "--threshold", "0.4", "--only", "area=N")
    new = pd.DataFrame({"id": ["007", "=1+1", *range(200)], "p": ["n/a", 0.1, *[0.9] * 200]})
    result = apply(cutline, "--score", "p", new=new.assign(area=["N", "S", *"N" * 200])).json
    assert (result["rows"], result["flagged"], result["undecided"]) == (202, 200, 2)
    assert {n["code"] for n in result["notes"]} == {
        "share_flagged_moved",
        "rows_undecided",
        "rows_outside",
        "formulas_defused",
    }
    assert Path("out.csv").read_text("utf-8-sig").split()[1:3] == ["007,n/a,N,", "'=1+1,0.1,S,"]


@pytest.mark.parametrize("form", ["csv", "csv.gz", "jsonl", "parquet"])
@pytest.mark.parametrize("out", ["out.csv", "out.parquet"])
def test_a_large_file_is_streamed(cutline, monkeypatch, form, out):
    saved(cutline, {"y": Y, "score": P}, "--threshold", "0.4")
    new = pd.DataFrame({"text": "two\nlines", "score": P})
    text = new.to_json(orient="records", lines=True) if form == "jsonl" else new.to_csv(index=False)
    content = new.to_parquet() if form == "parquet" else text.encode()
    Path("new").write_bytes(gzip.compress(content) if "gz" in form else content)
    for name in ("WHOLE_BYTES", "_PIECE_BYTES", "_PIECE_ROWS"):
        monkeypatch.setattr(pieces, name, 150)
    assert len(list(pieces.pieces(Path("new")))) > 2
    assert apply(cutline, source="new", out=out).json["flagged"] == np.sum(P >= 0.4)
    written = (pd.read_csv if out == "out.csv" else pd.read_parquet)(out)
    assert (written["decision"] == "flag").tolist() == (P >= 0.4).tolist()


def test_a_refusal_writes_nothing(cutline):
    saved(cutline, {"y": Y, "score": P})
    assert "no column “score”" in apply(cutline, new="id,other\n1,0.5\n2,0.7\n").err
    assert "overwrite" in apply(cutline, out="new.csv").err
    assert not Path("out.csv").exists()


@pytest.mark.parametrize(
    ("rules", "status"),
    [
        (["recall>=0.8", "Precision > 50%", "share_flagged<=0.5"], 0),
        (["recall>=0.8", "recall>0.8"], 1),
        (["recall.low>=0.8"], 1),
        (["cost<=100"], 1),
        (["ece.high<1"], 1),
        (["recal>=0.8"], 2),
        (["recall>=__import__('os').getpid()"], 2),
        (["recall"], 2),
    ],
)
def test_the_gate(cutline, rules, status):
    rows = "y,score\n" + "1,0.9\n" * 4 + "1,0.1\n" + "0,0.2\n" * 4 + "0,0.7\n"
    outcome = cutline("check", "a.csv", *(f"--require={rule}" for rule in rules), a=rows)
    assert outcome.status == status
    assert ("NOT MET" in outcome.out or "CANNOT TELL" in outcome.out) == (status == 1)


def test_a_recalibration_as_its_mapping():
    scores = expit(RNG.normal(0, 3, 20_000))
    truth = RNG.random(20_000) < expit(0.5 * np.log(scores / (1 - scores)) - 1)
    found = Calibration(evaluate(truth, scores)).mapping
    assert (found.intercept, found.slope) == pytest.approx((-1, 0.5), abs=0.06)
    rule = DecisionRule(0.5, score=Score("one_minus", ("p 0",), classes=("0", "1"), positive="1"))
    rows = pd.DataFrame({"p 0": [0.5, 0.2, 1, None]})
    expected = [*expit(found.intercept + found.slope * np.log([1, 4, found.margin])), np.nan]
    with closing(sqlite3.connect(":memory:")) as sqlite:
        rows.to_sql("t", sqlite)
        for dialect, engine in (
            ("sqlite", sqlite),
            ("duckdb", duckdb.connect().register("t", rows)),
        ):
            sql = platt_as_sql(rule, Written(), dialect, found, of_logits=False)
            coded = np.array(engine.execute(f"SELECT {sql} FROM t").fetchall(), float)
            np.testing.assert_allclose(coded.ravel(), expected, rtol=1e-6)
    exec(platt_as_python(rule, Written(), found, of_logits=False), {"rows": rows})
    np.testing.assert_allclose(rows["recalibrated"], expected, rtol=1e-6)
    steps = np.interp(scores, found.table["score"], found.table["recalibrated"])
    np.testing.assert_allclose(steps, IsotonicRegression().fit_transform(scores, truth), atol=1e-9)


@pytest.mark.parametrize("flag", ["--weight", "--count"])
def test_the_share_flagged_allows_for_what_rows_stand_for(cutline, flag):
    saved(cutline, {"y": Y, "score": P, "n": np.where(P < 0.5, 9, 1)}, flag, "n")
    assert apply(cutline, source="a.csv").json["notes"] == []
    assert apply(cutline, "--only", "n=5", source="a.csv").status == 2
