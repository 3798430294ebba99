"""Workbooks and Parquet, whose cells have types."""

from datetime import datetime
from decimal import Decimal

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sample_files import (
    as_parquet,
    as_rows,
    as_workbook,
    assert_reads,
    cases,
    load,
    notes,
    refusal,
    worded,
)

SAMPLE = cases(rows=30)
ROWS = as_rows(SAMPLE.frame())
OTHER_ROWS = as_rows(cases(seed=1, rows=40).frame())
PAIRS = np.column_stack([SAMPLE.p0, SAMPLE.p1]).tolist()


def test_dates_booleans_and_error_cells():
    day = datetime(2024, 3, 1)
    rows = [[day, bool(actual), score] for actual, score in ROWS[1:]]
    errors = [[day, True, "#DIV/0!"], [day, "#N/A", 0.5]]
    predictions = load(as_workbook(cases=[["day", "actual", "score"], *rows, *errors]))
    assert_reads(predictions, SAMPLE.truth, SAMPLE.p1)
    assert list(predictions.dropped.view().index) == [32, 33]


def test_a_table_away_from_the_corner():
    rows = [[], [None, "Report"], [], *([None, *row] for row in ROWS), [None, "Total", 12.5]]
    assert_reads(load(as_workbook(cases=rows)), SAMPLE.truth, SAMPLE.p1)


def test_the_sheet_with_predictions_is_found():
    predictions = load(as_workbook(about=[["Made by", "Ann"]], cases=ROWS))
    assert_reads(predictions, SAMPLE.truth, SAMPLE.p1)
    assert "“cases”" in notes(predictions)["sheet"]


def test_a_hidden_sheet_is_read_only_by_name():
    book = as_workbook(hidden=["old"], new=ROWS, old=OTHER_ROWS)
    assert load(book).table.sheet == "new"
    assert load(book, sheet="OLD").table.sheet == "old"


def test_an_unknown_sheet_is_refused_with_the_choices():
    error = refusal(as_workbook(cases=ROWS), sheet="other")
    assert error.option == "sheet"
    assert "“cases”" in str(error)


SCORE_TYPES = {
    "float32": pa.array(SAMPLE.p1, pa.float32()),
    "decimal": [Decimal(str(score)) for score in SAMPLE.p1],
    "text": [str(score) for score in SAMPLE.p1],
    "list": PAIRS,
    "list of float32": pa.array(PAIRS, pa.list_(pa.float32(), 2)),
    "list of one": [[score] for score in SAMPLE.p1],
    "struct": [{"0": p0, "1": p1} for p0, p1 in PAIRS],
    "map": pa.array([[(0, p0), (1, p1)] for p0, p1 in PAIRS], pa.map_(pa.int8(), pa.float64())),
    "Spark vector": [{"type": 1, "size": None, "indices": None, "values": pair} for pair in PAIRS],
}


@pytest.mark.parametrize("kind", SCORE_TYPES)
def test_parquet_score_types(kind):
    file = as_parquet({"actual": SAMPLE.truth, "probability": SCORE_TYPES[kind]})
    assert_reads(load(file), SAMPLE.truth, SAMPLE.p1)


def test_parquet_categories_and_index():
    labels = pd.Categorical(worded(SAMPLE.truth), ["no", "yes", "never used"])
    table = SAMPLE.frame().assign(actual=labels).set_axis(np.arange(30) ** 2)
    assert_reads(load(table.to_parquet()), SAMPLE.truth, SAMPLE.p1)


def test_parquet_nulls_and_odd_unused_columns():
    columns = {
        "actual": [1.0, 0.0, None, np.nan, 1.0],
        "score": [0.9, 0.2, 0.5, 0.5, None],
        "nothing": pa.nulls(5),
        "picture": [b"\xff\xd8"] * 5,
        "seen": pa.array([1] * 5, pa.timestamp("ns", "UTC")),
    }
    predictions = load(as_parquet(columns))
    assert_reads(predictions, [1, 0], [0.9, 0.2])
    assert len(predictions.dropped.view()) == 3
