"""A rule gives one answer on the screen, in the saved file, in `apply` and as code."""

import sqlite3
from contextlib import closing

import duckdb
import numpy as np
import pandas as pd
import pytest
import sqlglot
from pyarrow import parquet
from random_rules import command, made
from sklearn.base import BaseEstimator, ClassifierMixin

from cutline import classifier, show
from cutline.analysis.request import open_saved
from cutline.analysis.saved_rule import saved_rule
from cutline.live.deciding import for_deciding


class Stored(ClassifierMixin, BaseEstimator):
    """Its one feature is its probability of a class."""

    classes_ = np.array(["no", "yes"])

    def __init__(self, of_class=1):
        self.of_class = of_class

    def fit(self, features, truth):
        return self

    def __sklearn_is_fitted__(self):
        return True

    def predict(self, features):
        return self.classes_[self.predict_proba(features).argmax(axis=1)]

    def predict_proba(self, features):
        return np.column_stack([1 - features, features][:: 1 if self.of_class else -1])


@pytest.fixture(params=range(96))
def case(request, tmp_path):
    return made(request.param, tmp_path)


def test_every_way_to_a_decision_agrees(case):
    rows, saved = case.folder / "rows.parquet", case.folder / "rule.json"
    expected, truth = np.array(case.expected, object), case.truth
    acted = (expected == "flag") | ((expected == "review") & truth)
    cells = {"tp": acted & truth, "fp": acted & ~truth, "fn": ~acted & truth, "tn": ~acted & ~truth}
    counts = {name: int(np.sum(own & pd.notna(expected))) for name, own in cells.items()}
    assert case.model["confusion"] == counts

    view = show(rows, analysis=saved)
    results = view._results
    assert vars(view.counts) == counts
    assert results.chosen.rule == saved_rule(open_saved(saved))[0]
    if view.threshold is not None:
        stops = for_deciding(results, view.threshold)["stops"]
        at = stops["thresholds"].index(view.threshold)
        assert stops["tp"][at] + stops["fp"][at] == np.sum(expected == "flag")

    command("apply", rows, "--analysis", saved, "-o", case.folder / "out.parquet")
    assert parquet.read_table(case.folder / "out.parquet")["decision"].to_pylist() == case.expected

    frame = case.table.to_pandas()
    exec(case.code("--python"), scope := {"rows": frame.copy()})
    assert [d if isinstance(d, str) else None for d in scope["rows"]["decision"]] == case.expected

    with duckdb.connect() as engine:
        found = engine.from_arrow(case.table).query(
            "t", f"SELECT {case.code('--sql', 'duckdb')} FROM t"
        )
        assert [decision for (decision,) in found.fetchall()] == case.expected

    if case.form != "vector":
        with closing(sqlite3.connect(":memory:")) as engine:
            frame.map(lambda cell: cell.isoformat() if hasattr(cell, "isoformat") else cell).to_sql(
                "t", engine
            )
            found = engine.execute(f"SELECT {case.code('--sql', 'sqlite')} FROM t").fetchall()
        assert [decision for (decision,) in found] == case.expected

    if (
        case.form in ("plain", "other class")
        and "review" not in case.expected
        and not case.model["bands"]
    ):
        known = pd.notna(expected)
        estimator = classifier(Stored(case.form == "plain"), saved)
        answers = estimator.predict(frame.iloc[:, 1].to_numpy()[known])
        np.testing.assert_array_equal(answers == "yes", expected[known] == "flag")

    for dialect in (
        "postgres",
        "bigquery",
        "snowflake",
        "spark",
        *["mysql"] * (case.form != "vector"),
    ):
        named = {
            c.name
            for c in sqlglot.parse_one(case.code("--sql", dialect), dialect).find_all(
                sqlglot.exp.Column
            )
        }
        assert named <= set(case.table.column_names)
