"""Several rows for one case are never pooled without a word."""

import numpy as np
import pandas as pd
import pytest
from sample_files import answered, assert_reads, cases, load, refusal

CASES = cases()
ROWS = len(CASES.truth)
IDS = np.array([f"case {7 * number}" for number in range(ROWS)])


def scores(number):
    return (CASES.p1 ** (number + 1)).round(6)


def stacked(settings, ids="id"):
    named = {ids: IDS} if ids else {}
    blocks = [
        pd.DataFrame({**named, **setting, "actual": CASES.truth, "score": scores(number)})
        for number, setting in enumerate(settings)
    ]
    return pd.concat(blocks, ignore_index=True).assign(
        age=np.tile(np.arange(ROWS) % 7, len(blocks))
    )


def each(column, values):
    return [{column: value} for value in values]


@pytest.mark.parametrize("ids", ["id", "customer", "text", None])
@pytest.mark.parametrize(
    ("settings", "names"),
    [
        (each("model", ["tree", "net"]), ["tree", "net"]),
        (each("which", ["a", "b", "c"]), ["a", "b", "c"]),
        (each("seed", [3, 1, 2, 0, 7]), ["3", "1", "2", "0", "7"]),
        (each("max_depth", [5, "None"]), ["5", "None"]),
        ([{"k": k, "c": c} for k in "xy" for c in (0.1, 10.5)], ["x, 0.1", "x, 10.5"]),
    ],
)
def test_stacked_models_are_parted(settings, names, ids):
    frame = stacked(settings, ids)
    interleaved = frame.iloc[np.argsort(frame.index % ROWS, kind="stable")]
    for rows in (frame, interleaved):
        found = load(rows)
        assert_reads(found, CASES.truth, *map(scores, range(len(settings))))
        assert [output.name for output in found.outputs][: len(names)] == names
        assert not [note for note in found.notes if note.warning]


@pytest.mark.parametrize("seed", range(5))
def test_ids_pair_the_rows_in_any_order_and_a_gap_costs_one_case(seed):
    frame = stacked(each("model", "ab")).drop(index=ROWS + 5).sample(frac=1, random_state=seed)
    found = load(frame)
    for output in found.outputs:
        own = frame.iloc[found.positions_of(output)]
        assert set(own["model"]) == {output.name}
        assert list(own["id"]) == list(frame["id"].iloc[found.positions])
        np.testing.assert_array_equal(output.scores, own["score"])
    assert (found.total, len(found.dropped)) == (ROWS - 1, 1)


def test_a_missing_score_shifts_no_other_row():
    frame = stacked(each("model", "ab"), ids=None)
    frame.loc[3, "score"] = np.nan
    kept = np.arange(ROWS) != 3
    assert_reads(load(frame), CASES.truth[kept], scores(0)[kept], scores(1)[kept])


def test_many_classes_are_parted_too():
    truth = np.random.default_rng(0).choice(["cat", "dog", "owl"], ROWS)
    blocks = [
        pd.DataFrame({"id": IDS, "prompt": name, "gold": truth, "pred": np.roll(truth, shift)})
        for shift, name in enumerate(["short", "long"])
    ]
    found = load(pd.concat(blocks))
    right = {output.name: np.mean(output.predicted == found.truth) for output in found.outputs}
    assert right == {"short": 1, "long": np.mean(truth == np.roll(truth, 1))}


def test_a_filter_chooses_among_the_models_first():
    found = load(stacked([{"k": k, "c": c} for k in "xy" for c in "pq"]), only=("k", "y"))
    assert_reads(found, CASES.truth, scores(2), scores(3))


def test_occasions_are_grouped_and_can_be_models():
    visits = stacked(each("visit", [1, 2]))
    assert (load(visits).roles.group, load(visits).total) == ("id", 2 * ROWS)
    assert len(load(visits, model_columns=("visit",)).outputs) == 2
    assert load(stacked(each("model", "ab")), model_columns=()).roles.group == "id"


@pytest.mark.parametrize("repeat", ["repeat", "Fold Column", None])
def test_models_with_several_repeats_are_parted_and_grouped(repeat):
    frame = stacked([{"model": m, repeat or "gone": r} for m in "abc" for r in (1, 2, 3)])
    found = load(frame.drop(columns="gone", errors="ignore").sample(frac=1, random_state=0))
    assert sorted(output.name for output in found.outputs) == ["a", "b", "c"]
    assert (found.total, found.roles.group) == (3 * ROWS, "id")
    for output in found.outputs:
        assert sorted(output.scores) == sorted(frame["score"][frame["model"] == output.name])


@pytest.mark.parametrize("epochs", [3, 60])
@pytest.mark.parametrize("column", ["epoch", "step", None])
def test_appended_epochs_are_asked_about_and_the_last_is_likeliest(column, epochs):
    frame = pd.concat(
        pd.DataFrame(
            {"id": IDS, "actual": CASES.truth, "score": (CASES.p1 + n / 100).round(4)}
        ).assign(**{column: n} if column else {})
        for n in range(epochs)
    )
    answer = dict(refusal(frame).answers[0].options)
    found = load(frame, **answer | {"only": answer.get("only", [None])[0]})
    assert_reads(found, CASES.truth, frame["score"][-ROWS:])


@pytest.mark.parametrize("padding", [[0, 1, 2], [ROWS - 1] * 5])
@pytest.mark.parametrize("ids", [{"id": IDS}, {"idx": np.arange(ROWS)}, {}])
def test_a_batch_s_padding_is_asked_about(ids, padding):
    frame = CASES.frame().assign(**ids).iloc[[*range(ROWS), *padding]]
    assert_reads(answered(frame, 0), CASES.truth, CASES.p1)
    assert len(answered(frame, 0).dropped) == len(padding)
    assert answered(frame, 1).total == len(frame)


@pytest.mark.parametrize("decimals", [1, 2, 3])
@pytest.mark.parametrize("order", [None, "score", ["actual", "score"]])
def test_tied_scores_are_no_padding(order, decimals):
    for seed in range(10):
        frame = cases(seed, 300).frame().round(decimals)
        assert load(frame.sort_values(order) if order else frame).total == 300


def test_models_on_other_cases_cannot_be_paired():
    other = cases(1).frame().assign(model="b")
    frame = pd.concat([CASES.frame().assign(model="a"), other])
    assert [dict(each.options) for each in refusal(frame).answers] == [
        {"only": (("model", "a"),)},
        {"only": (("model", "b"),)},
        {"model_columns": ()},
    ]
    assert refusal(frame, model_columns=("model",)).option == "model_column"


def test_a_row_for_each_class_is_refused():
    frame = stacked(each("predicted", [0, 1]))
    assert "a row for every class" in str(refusal(frame))


@pytest.mark.parametrize(
    "others",
    [
        {"fold": np.arange(ROWS) // 24, "inst#": np.arange(ROWS) % 24},
        {"customer_id": IDS, "store_id": np.arange(ROWS) % 11},
        {"car_model": np.arange(ROWS) % 4, "half": np.arange(ROWS) // 60},
        {"id": [*IDS[:-1], IDS[0]]},
    ],
)
@pytest.mark.parametrize("truth", [CASES.truth, np.arange(ROWS) % 2, np.arange(ROWS) // 15 % 2])
def test_an_ordinary_file_is_left_alone(others, truth):
    found = load({**others, "actual": truth, "score": (CASES.p1 + truth) / 2})
    assert (found.total, len(found.outputs)) == (ROWS, 1)
    assert not [note for note in found.notes if note.warning]
