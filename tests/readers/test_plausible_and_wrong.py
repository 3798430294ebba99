"""Files whose most obvious reading gives a plausible and wrong number."""

import numpy as np
import pandas as pd
import pytest
from sample_files import answered, as_csv, assert_reads, cases, load, notes, refusal, worded

from cutline.metrics import InputError
from cutline.readers import join_truth, prepare, read_table

CASES = cases()
Y, P, ROWS = CASES.truth, CASES.p1, len(CASES.truth)
IDS = np.array([f"C{7 * n % ROWS:03}" for n in range(ROWS)])
# Only the last third is out of step, so the wrong reading still looks like a fair model.
ORDER = np.r_[np.arange(80), np.arange(80, ROWS)[::-1]]


def joined(own, other):
    truth = pd.DataFrame(other | {"y": Y}).iloc[ORDER]
    truth = truth.assign(id=np.arange(ROWS)) if "id" in own else truth
    tables = (read_table(as_csv(each).encode()) for each in (own | {"score": P}, truth))
    return prepare(join_truth(*tables))


def warned(found):
    return {note.code for note in found.notes if note.warning}


@pytest.mark.parametrize(
    ("own", "other"),
    [
        ({"id": np.arange(ROWS), "customer": IDS}, {"customer_id": IDS}),
        ({"label_file": IDS}, {"label_file": IDS}),
        ({"ts": 1e9 + np.arange(ROWS) * 0.37}, {"ts": 1e9 + np.arange(ROWS) * 0.37}),
        (
            {"user": np.arange(ROWS) // 10, "item": np.arange(ROWS) % 10},
            {"user_id": np.arange(ROWS) // 10, "item_id": np.arange(ROWS) % 10},
        ),
    ],
)
def test_ids_are_known_by_their_contents(own, other):
    assert_reads(joined(own, other), Y, P)


def test_ids_that_are_written_differently_are_asked_about():
    with pytest.raises(InputError, match="differ between the files"):
        joined({"image": np.char.add(IDS, ".jpg")}, {"image": IDS})


def class_scores(names):
    truth = np.arange(ROWS) % 3
    return truth, dict(zip(names, (0.1 + 0.7 * np.eye(3)[truth]).T, strict=True))


def test_names_that_the_truth_contradicts_are_asked_about():
    truth, scores = class_scores(["LABEL_0", "LABEL_1", "LABEL_2"])
    found = answered({"y": (truth + 1) % 3, **scores}, 0)
    np.testing.assert_array_equal(found.outputs[0].predicted, found.truth)
    assert not warned(load({"y": truth, **scores}))


def test_a_class_may_be_abbreviated_in_its_column():
    truth, scores = class_scores(["p_pos", "p_neu", "p_neg"])
    found = load({"y": np.array(["positive", "neutral", "negative"])[truth], **scores})
    np.testing.assert_array_equal(found.outputs[0].predicted, found.truth)


def test_a_stacked_matrix_keeps_its_counts():
    cells = {"actual": [0, 0, 1, 1] * 2, "predicted": [0, 1] * 4, "count": [850, 50, 10, 90] * 2}
    assert load({"model": [*"aaaabbbb"], **cells}, only=("model", "b")).total == 1000
    with_column = load(
        {"model": [*"aaaabbbb"], **cells}, model_columns=("model",), only=("model", "b")
    )
    assert with_column.total == 1000


@pytest.mark.parametrize(
    "text",
    [
        "8.5e+02,5.0e+01\n1.0e+01,9.0e+01",
        ",0,1\n0,850.00,50.00\n1,10.00,90.00",
        "0,1\n850,50\n10,90",
    ],
)
def test_matrices_as_numpy_and_pandas_save_them(text):
    found = prepare(read_table(text.encode(), matrix_rows="true"))
    assert found.counts.tolist() == [850, 50, 10, 90]


def test_shares_are_not_quietly_four_cases():
    shares = {"actual": [0, 0, 1, 1], "predicted": [0, 1, 0, 1], "share": [0.85, 0.05, 0.01, 0.09]}
    assert "shares in a confusion matrix" in str(refusal(shares))


def test_minus_one_beside_yes_and_no_is_left_out():
    found = load({"actual": ["-1"] * 20 + worded(Y[20:]), "score": P})
    assert_reads(found, Y[20:], P[20:])


def test_a_common_minus_one_is_asked_about():
    columns = {"actual": np.arange(ROWS) % 3 - 1, "predicted": np.arange(ROWS) % 3 // 2}
    answers = refusal(columns).answers
    assert [load(columns, **dict(each.options)).total for each in answers] == [80, ROWS]


@pytest.mark.parametrize("codes", [("01234", "1234"), ("1.10", "1.1")])
def test_a_filter_tells_codes_apart(codes):
    assert load({"zip": codes * 60, "actual": Y, "score": P}, only=("zip", codes[0])).total == 60


@pytest.mark.parametrize(
    "ids",
    [
        {"file": np.tile(IDS, 2)},
        {"uuid": np.arange(2 * ROWS) * 7, "case_id": np.tile(IDS, 2)},
    ],
)
def test_the_same_cases_again_are_grouped_under_any_name(ids):
    frame = pd.DataFrame({**ids, "y": np.tile(Y, 2), "score": np.r_[P, P**2]})
    assert load(frame.sample(frac=1, random_state=0)).roles.group == list(ids)[-1]


@pytest.mark.parametrize("name", ["store_id", "method"])
def test_a_feature_is_no_repeat(name):
    assert load({name: np.arange(ROWS) * 3 % 7, "y": Y, "score": P}).groups is None


def test_a_lone_unnamed_truth_is_tested_too():
    assert "unrelated to" in str(refusal({"premium": cases(9).truth, "p": P}))
    assert "model's prediction" in str(refusal({"flagged": CASES.predicted, "p": P}))
    assert not warned(load({"left": Y, "p": P}))


def test_a_matrix_of_shares_is_refused_by_name():
    assert "matrix of shares" in str(refusal(",oak,ash\noak,0.9,0.1\nash,0.25,0.75\n"))


def test_one_bad_count_leaves_the_others_counts():
    cells = {"actual": [0, 0, 1, 1], "predicted": [0, 1, 0, 1], "count": ["n/a", 50, 10, 90]}
    assert load(cells).total == 150


@pytest.mark.parametrize("index", [False, True])
def test_the_number_that_pandas_heads_an_array_with(index):
    predicted = pd.DataFrame(CASES.predicted).to_csv(index=index)
    truth = pd.DataFrame({"left": Y}).to_csv(index=index)
    found = prepare(join_truth(read_table(predicted.encode()), read_table(truth.encode())))
    assert_reads(found, Y, CASES.predicted)


def test_the_measurement_behind_the_truth_is_asked_about():
    assert_reads(answered({"score": 50 * Y + 30 * P, "actual": Y, "rf_probability": P}, 0), Y, P)


def test_a_cost_is_no_confidence_and_a_model_left_out_is_named():
    truth = np.array(["bug", "ask", "idea"])[np.arange(ROWS) % 3]
    ours, base = (np.where(cut > P, truth, "bug") for cut in (0.9, 0.5))
    found = load({"gold": truth, "ours": ours, "baseline": base, "estimated_cost_usd": P / 1000})
    assert found.roles.scores == ()
    assert "“ours”" in notes(found)["columns_unused"]


def test_each_truth_has_its_own_predictions():
    fine = np.arange(ROWS) % 5
    columns = {"true_5c": fine, "true_3c": fine // 2, "pred_5c": fine, "pred_3c": fine // 2}
    for task in ("5c", "3c"):
        assert load(columns, label=f"true_{task}").roles.predictions == (f"pred_{task}",)
