import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from cutline.metrics import InputError, evaluate
from cutline.metrics.warehouse import grouping
from cutline.readers import Roles, limits, prepare
from cutline.readers.large.extent import is_beyond_memory
from cutline.readers.large.files import count_file

ROWS = 12_000


@pytest.fixture
def rows(monkeypatch):
    monkeypatch.setattr(grouping, "MOST_EXACT_SCORES", 1000)
    rng = np.random.default_rng(0)
    truth = rng.random(ROWS) < 0.1
    scores = 1 / (1 + np.exp(1 - rng.normal(size=ROWS) - 1.2 * truth))
    return pd.DataFrame({"actual": truth * 1, "score": scores, "region": rng.choice([*"ns"], ROWS)})


@pytest.fixture
def saved(tmp_path):
    def save(frame, name="rows.parquet", **options):
        write = frame.to_csv if name.endswith(".csv") else frame.to_parquet
        write(tmp_path / name, index=False, **options)
        return tmp_path / name

    return save


def judged(path, extra=(), only=(), **roles):
    only = [only] if only else []
    read = prepare(*count_file(path, Roles(**roles), extra, only), only)
    model = evaluate(read.truth, read.outputs[0].scores, counts=read.counts, weights=read.weights)
    return model, read


def assert_within_bound(model, read, expected):
    bound = re.search(r"at most ([\d.]+\d)", read.notes[0].message)[1]
    assert abs(model.roc_auc.value - expected) <= float(bound) < 1e-3


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rows.parquet", {}),
        ("it's [1].parquet", {}),
        ("rows.csv", {}),
        ("rows.csv", {"sep": ";", "decimal": ","}),
        ("folder", {"partition_cols": ["region"]}),
        ("folder", {"partition_cols": ["actual"]}),
    ],
)
def test_roles_are_inferred_and_segments_kept(rows, saved, name, options):
    model, read = judged(saved(rows.sort_values("actual"), name, **options), ["Region"])
    assert_within_bound(model, read, roc_auc_score(rows.actual, rows.score))
    assert model.at(0.5) == evaluate(rows.actual, rows.score).at(0.5)
    assert set(read.table.names) == {"actual", "score", "region", "cutline_count"}
    assert "roles_inferred" in [note.code for note in read.notes]


def test_one_segment_can_be_judged_alone(rows, saved):
    north = rows[rows.region == "n"]
    model, read = judged(saved(rows), only=("region", "n"))
    assert_within_bound(model, read, roc_auc_score(north.actual, north.score))


def test_odd_names_and_leftover_files_do_no_harm(rows, saved, tmp_path):
    names = {"actual": 'the "true" class', "score": " my.score; -- "}
    saved(rows.rename(columns=names))
    saved(rows, ".unfinished.parquet")
    (tmp_path / "_SUCCESS").touch()
    model, _ = judged(tmp_path, label='the "true" class', scores=("my.score; --",))
    assert model.ranking.total == ROWS


def test_counts_and_weights_are_honoured(rows, saved):
    rng = np.random.default_rng(1)
    rows = rows.assign(n=rng.integers(0, 4, ROWS), w=rng.lognormal(size=ROWS))
    model, read = judged(saved(rows), count="n", weight="w")
    expected = evaluate(rows.actual, rows.score, counts=rows.n, weights=rows.w)
    assert_within_bound(model, read, expected.roc_auc.value)
    assert vars(model.at(0.5)) == pytest.approx(vars(expected.at(0.5)))
    assert model.roc_auc.se == pytest.approx(expected.roc_auc.se, rel=0.1)
    assert f"the count is zero ({sum(rows.n == 0):,} rows)" in read.notes[1].message


@pytest.mark.parametrize(("value", "message"), [(-1, "negative count"), (0.5, "not whole")])
def test_an_impossible_count_is_refused(rows, saved, value, message):
    with pytest.raises(InputError, match=message):
        judged(saved(rows.assign(n=[*[1] * (ROWS - 1), value])), count="n")


def test_single_precision_scores_meet_the_threshold_that_they_spell(saved):
    frame = pd.DataFrame({"actual": [1, 0], "score": np.float32([0.7, 0.1])})
    assert judged(saved(frame))[0].at(0.7).tp == 1


def test_dirty_cells_are_dropped(rows, saved):
    dirty = rows.astype(str)
    dirty.loc[:2, "score"], dirty.loc[3, "actual"] = ["", "NA", "oops"], ""
    model, read = judged(saved(dirty, "rows.csv"))
    assert_within_bound(model, read, roc_auc_score(rows.actual[4:], rows.score[4:]))
    assert "Left out 4 rows" in read.notes[1].message


@pytest.mark.parametrize("positive", [None, "0"])
def test_a_column_for_each_class_is_one_model(rows, saved, positive):
    pair = rows.assign(p0=1 - rows.score, p1=rows.score).drop(columns="score")
    model, read = judged(saved(pair), positive=positive)
    assert read.roles.scores == (f"p{positive or 1}",)
    assert_within_bound(model, read, roc_auc_score(rows.actual, rows.score))


def test_several_models_are_refused_until_one_is_chosen(rows, saved):
    path = saved(rows.assign(score_new=rows.score**2))
    with pytest.raises(InputError, match="only one column of scores") as refusal:
        judged(path)
    assert refusal.value.option == "score"
    assert judged(path, scores=("score_new",))[0].ranking.total == ROWS


def test_many_classes_need_a_positive_one_or_predicted_classes(rows, saved):
    rng = np.random.default_rng(2)
    frame = pd.DataFrame(rng.dirichlet([1, 1, 1], ROWS), columns=["p_cat", "p_dog", "p_fox"])
    frame["actual"], frame["predicted"] = rng.choice(["cat", "dog", "fox"], (2, ROWS))
    path = saved(frame)
    with pytest.raises(InputError, match="Choose a class"):
        judged(path)
    model, read = judged(path, positive="dog")
    assert_within_bound(model, read, roc_auc_score(frame.actual == "dog", frame.p_dog))
    table, _ = count_file(path, Roles(predictions=("predicted",)))
    assert len(table) == 9


def test_what_cannot_be_counted_is_refused_with_a_remedy(rows, saved, tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.parquet").write_bytes(saved(rows).read_bytes()[:500])
    refusals = {
        saved(rows.assign(score=rows.score.map("{:.1%}".format)), "percent.csv"): "percent signs",
        saved(rows.assign(score=[str([1 - s, s]) for s in rows.score]), "a.parquet"): "of its own",
        tmp_path / "empty": "no Parquet file",
        tmp_path / "cut.parquet": "Cannot count",
        tmp_path / "absent.csv": "Cannot open",
    }
    for path, message in refusals.items():
        with pytest.raises(InputError, match=message):
            judged(path)


@pytest.mark.parametrize("name", ["rows.csv", "rows.parquet"])
@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_ROWS", ROWS - 1), ("MOST_CELLS", 3 * ROWS - 1), ("MOST_BYTES", 999)]
)
def test_a_file_is_beyond_memory_past_any_limit(rows, saved, monkeypatch, name, limit, value):
    path = saved(rows, name)
    assert not is_beyond_memory(path)
    monkeypatch.setattr(limits, limit, value)
    assert is_beyond_memory(path)


def test_a_folders_parts_count_together(rows, saved, monkeypatch, tmp_path):
    folder = saved(rows, "folder", partition_cols=["region"])
    assert not is_beyond_memory(folder)
    monkeypatch.setattr(limits, "MOST_ROWS", ROWS - 1)
    assert is_beyond_memory(folder)
    assert not is_beyond_memory(tmp_path / "absent.csv")


@pytest.mark.parametrize("as_spark_does", [True, False])
def test_a_vector_is_counted_by_its_positive_class(rows, tmp_path, as_spark_does):
    def vectors(first, second):
        lists = np.c_[first, second].tolist()
        record = {"type": 1, "size": None, "indices": None}
        return [record | {"values": each} for each in lists] if as_spark_does else lists

    margin = np.log(rows.score / (1 - rows.score))
    (folder := tmp_path / "label=test" / "it's out").mkdir(parents=True)
    outputs = {
        "label": rows.actual * 1.0,
        "rawPrediction": vectors(-margin, margin),
        "probability": vectors(1 - rows.score, rows.score),
        "prediction": (rows.score > 0.5) * 1.0,
    }
    pd.DataFrame(outputs).to_parquet(folder / "part-00000.parquet")
    assert_within_bound(*judged(folder), roc_auc_score(rows.actual, rows.score))


def test_stacked_models_are_not_counted_together_without_a_word(rows, saved):
    path = saved(rows.assign(model=rows.region.map({"n": "net", "s": "svm"})))
    with pytest.raises(InputError, match="may be different models"):
        judged(path)
    assert judged(path, only=("model", "net"))[1].total == np.sum(rows.region == "n")


def test_training_rows_are_left_out_of_the_counts(rows, saved):
    path = saved(rows.assign(split=rows.region.map({"n": "train", "s": "test"})))
    assert judged(path)[1].total == np.sum(rows.region == "s")
    assert judged(path, all_rows=True)[1].total == ROWS


def test_ids_that_repeat_are_asked_about(rows, saved):
    ids = np.random.default_rng(0).permutation(ROWS)
    assert judged(saved(rows.assign(patient_id=ids)))[1].total == ROWS
    with pytest.raises(InputError, match="“patient_id” repeat"):
        judged(path := saved(rows.assign(patient_id=ids // 3)))
    assert judged(path, group="")[1].total == ROWS
