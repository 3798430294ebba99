"""Seeded tables with a rule for each, and the decisions that the rule must give."""

import contextlib
import io
import json
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
from pyarrow import parquet
from scipy.special import expit, softmax

from cutline.cli.main import run

ROWS = 240
NAMES = ["score", 'my "risk" score', "risk\nscore", "risk\u00a0score", "Score`s", "prob é"]
FORMS = ["plain", "low", "other class", "negated", "margins", "confidence", "percent"]
FORMS += ["headed"]
FORMS += ["answers", "booleans", "softmax", "merged", "vector"]
FILTERS = ["none", "word", "number", "range", "boolean", "month", "missing"]
CUTS = ["one", "two", "best", "best two", "nobody"]


def command(*words):
    with contextlib.redirect_stdout(out := io.StringIO()):
        assert run([*map(str, words)]) == 0, words
    return out.getvalue()


@dataclass
class Case:
    """`expected` has each row's decision, worked out from the numbers that made the table."""

    form: str
    table: pa.Table
    truth: np.ndarray
    expected: list
    flags: list
    folder: Path
    model: dict

    def code(self, *language):
        return command("rule", "--analysis", self.folder / "rule.json", *language)


def _outputs(form, rng, truth):
    """Return the columns, their options, and the score as the rule has it."""
    p = expit(rng.normal(2.0 * truth - 1)).round(1 + rng.integers(2))
    name, says = rng.choice(NAMES), p >= 0.5
    one, sure = ["--score", name], np.maximum(p, 1 - p).round(2)
    words = np.where(says, rng.choice(["Yes", "yes", " YES", "yes."], ROWS), "No")
    logits = rng.normal(2 * np.eye(3)[np.where(truth, 1, 2 * rng.integers(2, size=ROWS))])
    shares = softmax(logits, axis=1).round(2)
    shares[:, 0] = (1 - shares[:, 1:].sum(axis=1)).round(2).clip(0)
    margin = (6 * p - 3).round(1)
    both = ["--prediction", "pred", "--score", "confidence"]
    return {
        "plain": ({name: p}, one, p),
        "low": ({name: (9 - 5 * p).round(2)}, [*one, "--low-is-positive"], (9 - 5 * p).round(2)),
        "other class": ({name: (1 - p).round(2)}, [*one, "--scores-for", "no"], p),
        "negated": (
            {name: 90 - 50 * p.round(1)},
            [*one, "--scores-for", "no"],
            50 * p.round(1) - 90,
        ),
        "margins": ({"logit_no": -margin, "logit_yes": margin / 2}, [], margin / 2 + margin),
        "confidence": ({"pred": words, "confidence": sure}, both, p),
        "percent": ({"pred": words, "confidence": (100 * sure).round()}, both, p),
        "headed": ({"risk %": (100 * p).round()}, ["--score", "risk %"], p),
        "answers": ({"pred": words}, ["--prediction", "pred"], says * 1.0),
        "booleans": ({"pred": says}, ["--prediction", "pred"], says * 1.0),
        "softmax": (
            dict(zip(["logit_no", "logit_yes", "logit_so"], logits.T, strict=True)),
            ["--classes", "no,yes,so"],
            softmax(logits, axis=1)[:, 1],
        ),
        "merged": (
            dict(zip(["p_no", "p_yes", "p_so"], shares.T, strict=True)),
            ["--map", "so=yes"],
            shares[:, 1:].sum(axis=1).round(2),
        ),
        "vector": ({"probs": np.column_stack([(1 - p).round(2), p])}, [], p),
    }[form]


def _filter(kind, rng):
    """Return a column, the value to keep, and the rows that have it."""
    at = rng.integers(4, size=ROWS)
    age = rng.uniform(18, 90, ROWS).round(1)
    days = np.datetime64("2025-01-01") + rng.integers(88, size=ROWS)
    places = np.array(["Süd d'Or", "SÜD D'OR ", "North", None], object)[at]
    return {
        "none": (at, None, at < 9),
        "word": (places, "süd d'or", at < 2),
        "number": (at // 2 * 1.0, "1", at > 1),
        "range": (age, "30.7 to under 75", (age >= 30.7) & (age < 75)),
        "boolean": (at > 0, "True", at > 0),
        "month": (days, "2025-02", days.astype("datetime64[M]") == np.datetime64("2025-02")),
        "missing": (np.where(at < 2, None, places), "(missing)", at != 2),
    }[kind]


def _as_arrow(values, rng, kind, gaps):
    if values.ndim > 1:
        return pa.array(list(values), pa.list_(kind), mask=gaps)
    if values.dtype.kind != "f":
        return pa.array(values, mask=gaps)
    return pa.array(np.where(gaps, np.nan, values), kind, mask=gaps & (rng.random(ROWS) < 0.5))


def made(seed, folder):
    rng, form = np.random.default_rng(seed), FORMS[seed % len(FORMS)]
    truth, gaps = rng.random(ROWS) < 0.35, np.arange(ROWS) % 120 == 7
    outputs, flags, scores = _outputs(form, rng, truth)
    kind = pa.float32() if rng.random() < 0.5 and form != "softmax" else pa.float64()
    place, value, inside = _filter(rng.choice(FILTERS), rng)
    labels = np.where(truth, "yes", "no")
    if form in ("softmax", "merged"):
        labels = np.where((np.arange(ROWS) % 2 == 0) & (truth == (form == "merged")), "so", labels)
    columns = {name: _as_arrow(each, rng, kind, gaps) for name, each in outputs.items()}
    table = pa.table({"label": labels, **columns, "the\u00a0place": pa.array(place)})
    parquet.write_table(table, folder / "rows.parquet")

    way = -1 if form == "low" else 1
    lower, upper = way * np.quantile(
        way * scores, sorted(rng.uniform(0.1, 0.9, 2)), method="nearest"
    )
    if form == "softmax":
        lower, upper = round(lower, 3), round(upper, 3)
    costs = ["--cost-fn", 9, "--cost-fp", 4]
    cuts = {
        "one": [f"--threshold={upper}"],
        "two": [f"--threshold={upper}", f"--review-from={lower}", "--cost-review", 1, *costs],
        "best": ["--optimize", "f1"],
        "best two": ["--optimize", "cost", "--cost-review", 1, *costs],
        "nobody": ["--optimize", "cost", "--cost-fp", 9, "--cost-tp", 1],
    }["one" if form in ("answers", "booleans") else rng.choice(CUTS)]
    flags = [*flags, "--label", "label", "--positive", "yes"]
    flags += [] if form in ("answers", "booleans") else cuts
    flags += ["--only", f"the place={value}"] if value else []
    save = "--save", folder / "rule.json", "--json"
    [model] = json.loads(command("evaluate", folder / "rows.parquet", *flags, *save))["models"]

    upper, bands = 0.5 if model["threshold"] is None else model["threshold"], model["bands"]
    lower = upper if bands is None else bands["low" if way > 0 else "high"]
    words = np.where(way * scores >= way * lower, "review", "pass")
    words = np.where(way * scores >= way * upper, "flag", words)
    expected = np.where(inside & ~gaps, words, None).tolist()
    return Case(form, table, truth, expected, flags, folder, model)


def assert_code_decides(cutline, rows, decisions):
    """DuckDB and pandas give the `rows` these decisions, by the rule in a.json."""
    sql, python = (
        cutline("rule", "--analysis", "a.json", *how).out
        for how in (["--sql", "duckdb"], ["--python"])
    )
    exec(python, scope := {"rows": rows.copy()})
    for coded in (duckdb.from_df(rows).select(f"{sql} AS decision").df(), scope["rows"]):
        assert coded["decision"].fillna("").tolist() == decisions.fillna("").tolist()
