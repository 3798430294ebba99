import sys

import numpy as np
import pandas as pd
import pytest
from pyspark.sql import SparkSession
from random_rules import made
from sklearn.metrics import roc_auc_score

from cutline.metrics import evaluate
from cutline.metrics.warehouse import count_predictions

ROWS = 120_000


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(tmp_path_factory.mktemp("tables")),
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        with SparkSession.builder.master("local[2]").config(map=settings).getOrCreate() as started:
            yield started


@pytest.fixture
def in_spark(spark, tmp_path):
    def load(rows):
        rows.to_parquet(tmp_path / "rows.parquet")
        return spark.read.parquet(str(tmp_path / "rows.parquet"))

    return load


@pytest.fixture
def rows():
    rng = np.random.default_rng(0)
    truth = rng.random(ROWS) < 0.2
    scores = rng.normal(size=ROWS) + truth
    return pd.DataFrame({"y": truth, "s": scores, "region": rng.choice(["n", "s"], ROWS)})


def test_few_scores_are_exact_and_unusable_rows_dropped(in_spark, rows):
    rows = rows.round(2)
    rows.loc[:1, "s"] = [np.nan, np.inf]
    counted = count_predictions(in_spark(rows), "y", "s", ["region"])
    assert (counted.exact, counted.dropped) == (True, 2)
    assert counted.evaluate().roc_auc.value == pytest.approx(roc_auc_score(rows.y[2:], rows.s[2:]))
    assert set(counted.frame.region) == {"n", "s"}


@pytest.mark.parametrize(("offset", "unit"), [(0, 1), (1e9, 1), (0, 1e200)])
def test_many_scores_are_binned_within_the_bound(in_spark, rows, offset, unit):
    rows["s"] = offset + unit * rows.s
    counted = count_predictions(in_spark(rows), "y", "s")
    model = counted.evaluate()
    assert not counted.exact
    assert abs(model.roc_auc.value - roc_auc_score(rows.y, rows.s)) <= counted.auc_error < 1e-3
    assert model.at(0.5) == evaluate(rows.y, rows.s).at(0.5)


def test_a_name_may_have_a_dot(in_spark, rows):
    named = rows.round(2).set_axis(["is.left", ".pred_yes", "sales.region"], axis=1)
    counted = count_predictions(in_spark(named), *named.columns[:2], ["sales.region"])
    assert counted.evaluate().at(0.5) == evaluate(rows.y, rows.s.round(2)).at(0.5)
    assert set(counted.frame["sales.region"]) == {"n", "s"}


def test_a_rule_s_sql_decides_as_apply_does(spark, tmp_path):
    for seed in range(200, 239):
        (folder := tmp_path / str(seed)).mkdir()
        case = made(seed, folder)
        rows = spark.read.parquet(str(folder / "rows.parquet"))
        found = rows.selectExpr(case.code("--sql", "spark")).collect()
        assert [decision for (decision,) in found] == case.expected, (seed, case.flags)
