import re
import subprocess
import sys
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from cutline.metrics import InputError, evaluate
from cutline.metrics.warehouse import count_predictions, grouping
from cutline.readers import prepare, read_table

ROOT = Path(__file__).parents[2]
ROWS = 20_000
SCALES = {
    "probabilities": lambda z: 1 / (1 + np.exp(-z)),
    "logits": lambda z: z,
    "crowded at 0 and 1": lambda z: 1 / (1 + np.exp(-12 * z)),
    "just under 1": lambda z: 1 - 1e-7 / (1 + np.exp(z)),
    "large offset": lambda z: 1e9 + z,
    "tiny": lambda z: 1e-200 * z,
    "huge": lambda z: 1e300 * z,
    "hundreds of magnitudes": lambda z: np.exp(60 * z - 300),
    "far outliers": lambda z: np.where(z > 4, 1e30, -500 + z / 1000),
    "integers": lambda z: (1e6 * z).astype(np.int64),
}


@pytest.fixture(autouse=True)
def _few_exact_scores(monkeypatch):
    monkeypatch.setattr(grouping, "MOST_EXACT_SCORES", 1000)


@pytest.fixture(params=["duckdb", "pandas", "arrow"])
def held(request):
    with duckdb.connect() as engine:
        yield {"duckdb": engine.from_df, "pandas": pd.DataFrame, "arrow": pa.table}[request.param]


def cases(scale="probabilities"):
    rng = np.random.default_rng(0)
    truth = rng.random(ROWS) < 0.2
    scores = SCALES[scale](rng.normal(size=ROWS) + 1.2 * truth)
    return pd.DataFrame({"y": truth * 1, "s": scores, "region": rng.choice(["n", "s"], ROWS)})


def test_few_scores_are_counted_exactly(held):
    rows = cases().round(2)
    counted = count_predictions(held(rows), "y", "s", ["region"])
    assert (counted.exact, counted.auc_error, counted.dropped) == (True, 0, 0)
    assert list(counted.frame) == ["label", "score", "region", "cutline_count"]
    model = counted.evaluate()
    assert model.roc_auc.value == pytest.approx(roc_auc_score(rows.y, rows.s))
    assert model.roc_auc.se == pytest.approx(evaluate(rows.y, rows.s).roc_auc.se)
    assert model.average_precision.value == pytest.approx(average_precision_score(rows.y, rows.s))
    sizes = counted.frame.groupby("region").cutline_count.sum()
    assert sizes.to_dict() == rows.region.value_counts().to_dict()


@pytest.mark.parametrize("scale", SCALES)
def test_the_bound_holds_and_is_small_on_any_scale(held, scale):
    rows = cases(scale)
    counted = count_predictions(held(rows), "y", "s")
    error = abs(counted.evaluate().roc_auc.value - roc_auc_score(rows.y, rows.s))
    assert error <= counted.auc_error + 1e-12 < 1e-3
    assert counted.frame.score.isin(rows.s).all()
    assert counted.frame.cutline_count.sum() == ROWS


def test_the_bound_is_reached_when_every_bin_hides_an_order(held):
    edges = np.arange(1000, 3000) / 10_000
    rows = pd.DataFrame({"y": np.repeat([0, 1], 2000), "s": np.append(edges + 1e-5, edges + 2e-5)})
    counted = count_predictions(held(rows), "y", "s")
    error = roc_auc_score(rows.y, rows.s) - counted.evaluate().roc_auc.value
    assert error == pytest.approx(counted.auc_error)
    assert re.search(r"at most 0\.0002[56]\.", counted.notes[0].message)


@pytest.mark.parametrize(("kind", "exponent"), [(float, -4), (np.float32, -4), (float, 3)])
def test_round_thresholds_are_exact_even_for_scores_next_to_them(held, kind, exponent):
    cuts = np.array([float(f"{k}e{exponent}") for k in range(-9999, 10_000, 7)])
    on = cuts.astype(kind)
    scores = np.concatenate([np.nextafter(on, -np.inf), on, np.nextafter(on, np.inf)])
    rows = pd.DataFrame({"y": np.arange(len(scores)) % 2, "s": scores})
    found = count_predictions(held(rows), "y", "s").evaluate().ranking.at_each(cuts)
    np.testing.assert_array_equal(found.flagged, 3 * np.arange(len(cuts), 0, -1) - 1)


def test_few_scores_at_the_start_do_not_pass_for_few_overall(held, monkeypatch):
    monkeypatch.setattr(grouping, "_FIRST_ROWS", 10)
    assert not count_predictions(held(cases()), "y", "s").exact


def test_too_many_groups_cost_digits_and_are_then_refused(held, monkeypatch):
    monkeypatch.setattr(grouping, "MOST_GROUPS", 6000)
    assert "3 significant" in count_predictions(held(cases()), "y", "s").notes[0].message
    with pytest.raises(InputError, match="fewer segments"):
        count_predictions(held(cases().assign(id=range(ROWS))), "y", "s", ["id"])


@pytest.mark.parametrize("kind", ["float64", "Float64"])
def test_unusable_rows_are_dropped_and_a_missing_segment_is_kept(held, kind):
    rows = pd.DataFrame(
        {
            "y": ["yes", "no", " YES", None, "", "no", "no"],
            "s": pd.Series([0.9, 0.2, 0.7, 0.5, 0.5, np.nan, np.inf], dtype=kind),
            "region": [None, *"aaaaaa"],
        }
    )
    counted = count_predictions(held(rows), "y", "s", ["region"])
    assert counted.dropped == 4
    assert "“y” is missing (2 rows)" in counted.notes[1].message
    assert list(vars(counted.evaluate().at(0.5)).values()) == [2, 0, 0, 1]


def test_the_bound_covers_each_of_many_classes(held):
    rows = cases().assign(y=lambda rows: rows.region.where(rows.y == 0, "x"))
    counted = count_predictions(held(rows), "y", "s")
    for name in "nsx":
        error = counted.evaluate(name).roc_auc.value - roc_auc_score(rows.y == name, rows.s)
        assert abs(error) <= counted.auc_error


@pytest.mark.parametrize(
    ("change", "arguments", "message"),
    [
        (lambda rows: rows, ("y", "nope"), "no column “nope”"),
        (lambda rows: rows, ("y", "region"), "not numbers"),
        (lambda rows: rows, ("s", "y"), "classes"),
        (lambda rows: rows, ("y", "s", ["y"]), "segment cannot"),
        (lambda rows: rows.drop(columns="region").head(0), ("y", "s"), "no rows"),
        (lambda rows: rows.assign(s=np.nan), ("y", "s"), "No row can be used"),
    ],
)
def test_bad_input_is_refused(held, change, arguments, message):
    with pytest.raises(InputError, match=message):
        count_predictions(held(change(cases())), *arguments)


def test_what_is_not_a_frame_is_refused():
    with pytest.raises(InputError, match="of type str"):
        count_predictions("predictions.csv", "y", "s")


@pytest.mark.parametrize("name", ["counts.csv", "counts.parquet"])
def test_a_saved_file_is_read_with_no_roles_given(tmp_path, name):
    counted = count_predictions(cases(), "y", "s", ["region"])
    counted.save(tmp_path / name)
    read = prepare(read_table(tmp_path / name))
    model = evaluate(read.truth, read.outputs[0].scores, counts=read.counts)
    assert model.roc_auc == counted.evaluate().roc_auc


def test_the_documented_sql_gives_counts_that_cutline_takes():
    queries = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/warehouse.md").read_text("utf-8"), re.S)
    rows = cases()
    for query, tolerance in zip(queries, (1e-12, 1e-4), strict=True):
        with duckdb.connect() as engine:
            engine.register("predictions", rows.rename(columns={"y": "label", "s": "score"}))
            found = engine.sql(query).df()
        model = evaluate(found.label, found.score, counts=found.cutline_count)
        assert model.roc_auc.value == pytest.approx(roc_auc_score(rows.y, rows.s), abs=tolerance)
        assert model.at(0.5) == evaluate(rows.y, rows.s).at(0.5)


def test_duckdb_is_not_imported_until_a_file_is_counted():
    script = "import sys, cutline.readers.large.files; sys.exit('duckdb' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
