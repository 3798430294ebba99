"""Every way to write several labels gives the same counts."""

import json

import pandas as pd
import pytest
from made_labels import NAMES, as_tags, made_labels, wide

TRUTH, SCORES = made_labels()
FLAGS = (SCORES >= 0.5).astype(int)
EXPECTED = {
    name: {
        cell: int(((TRUTH[name] == has) & (FLAGS[name] == given)).sum())
        for cell, has, given in (("tp", 1, 1), ("fp", 0, 1), ("fn", 1, 0), ("tn", 0, 0))
    }
    for name in NAMES
}
BY_NAME = SCORES.add_prefix("p_")


def counts(outcome, model=0):
    assert outcome.json["task"] == "multilabel"
    return {each["label"]: each["confusion"] for each in outcome.json["models"][model]["per_label"]}


def vectors(frame):
    return [json.dumps(row) for row in frame.to_numpy().tolist()]


LAYOUTS = {
    "a score after each name": wide(TRUTH, SCORES),
    "a model before each name": wide(TRUTH, SCORES, "bert {}"),
    "both sides marked": wide(TRUTH.add_prefix("y_true_"), SCORES, "y_prob_{}"),
    "only the truth marked": wide(TRUTH.add_suffix("_true"), SCORES, "{}"),
    "predictions": wide(TRUTH, FLAGS, "pred_{}"),
    "scores and predictions": wide(wide(TRUTH, FLAGS, "{}_pred"), SCORES),
    "yes and no": wide(TRUTH.map(["No", "Yes"].__getitem__), SCORES),
    "minus one for no": wide(2 * TRUTH - 1, SCORES),
    "tags alone": pd.DataFrame({"y_true": as_tags(TRUTH), "y_pred": as_tags(FLAGS)}),
    "tags with commas": pd.DataFrame(
        {"gold": as_tags(TRUTH, ", ".join), "predicted": as_tags(FLAGS, ",".join)}
    ),
    "tags and bare names": SCORES.assign(
        **{"Finding Labels": [t or "No Finding" for t in as_tags(TRUTH)]}
    ),
    "a word for no tag": pd.DataFrame(
        {"y_true": [t or "None" for t in as_tags(TRUTH)], "y_pred": as_tags(FLAGS)}
    ),
    "logits": wide(TRUTH, SCORES * 8 - 4, "output_{}"),
    "percentages": wide(TRUTH, (SCORES * 100).round()),
    "thresholds beside the scores": wide(wide(TRUTH, SCORES), SCORES * 0 + 0.4, "{}_threshold"),
    "printed lists": BY_NAME.assign(labels=as_tags(TRUTH, repr)),
    "tags and scores": BY_NAME.assign(tags=as_tags(TRUTH, ";".join)),
    "a pipeline's records": pd.DataFrame(
        {
            "labels": as_tags(TRUTH, json.dumps),
            "output": [
                str([{"label": k, "score": v} for k, v in row.items()])
                for row in SCORES.to_dict("records")
            ],
        }
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_read_with_no_options_and_again_from_its_saved_analysis(cutline, layout):
    assert (
        counts(cutline("evaluate", "a.csv", "--json", "--save", "a.json", a=LAYOUTS[layout]))
        == EXPECTED
    )
    assert counts(cutline("evaluate", "a.csv", "--json", "--analysis", "a.json")) == EXPECTED


def test_parquet_lists_and_a_workbook(cutline):
    BY_NAME.assign(labels=as_tags(TRUTH, list)).to_parquet("a.parquet")
    wide(TRUTH, SCORES).to_excel("a.xlsx", index=False)
    for name in ("a.parquet", "a.xlsx"):
        assert counts(cutline("evaluate", name, "--json")) == EXPECTED


def test_empty_lines_are_no_cases_but_rows_without_tags_are(cutline):
    text = LAYOUTS["tags alone"].to_csv(index=False)
    assert counts(cutline("evaluate", "a.csv", "--json", a=text + "\n\n")) == EXPECTED


@pytest.mark.parametrize("order", [("a", "b"), ("b", "a")])
def test_two_files_with_the_same_names(cutline, order):
    ids = [f"img{at}.png" for at in TRUTH.index]
    files = {"a": SCORES.assign(id=ids), "b": TRUTH.assign(id=ids).iloc[::-1, ::-1]}
    first, second = (f"{name}.csv" for name in order)
    assert (
        counts(cutline("evaluate", first, "--labels-from", second, "--json", **files)) == EXPECTED
    )


def test_vectors_of_indicators_pair_by_place(cutline):
    rows = pd.DataFrame({"labels": vectors(TRUTH), "probs": vectors(SCORES)})
    assert [*counts(cutline("evaluate", "a.csv", "--json", a=rows)).values()] == [
        *EXPECTED.values()
    ]


def test_the_order_of_a_vector_is_asked_about(cutline):
    rows = pd.DataFrame({"labels": as_tags(TRUTH), "scores": vectors(SCORES)})
    asked = cutline("evaluate", "a.csv", a=rows)
    assert asked.status == 2
    assert "--classes 'toxic,severe toxic,spam,C++'" in asked.err
    assert counts(cutline("evaluate", "a.csv", "--classes", ",".join(NAMES), "--json")) == EXPECTED


def test_labels_from_1_are_not_paired_with_scores_from_0(cutline):
    rows = pd.concat(
        [
            TRUTH.set_axis([f"label_{n}" for n in "1234"], axis=1),
            SCORES.set_axis([f"prob_{n}" for n in "0123"], axis=1),
        ],
        axis=1,
    )
    assert "not numbered as" in cutline("evaluate", "a.csv", a=rows).err


def test_names_that_do_not_pair_are_asked_about(cutline):
    rows = pd.concat([TRUTH, SCORES.set_axis(["w", "x", "u", "v"], axis=1)], axis=1)
    assert "--labels" in cutline("evaluate", "a.csv", a=rows).err
    scores = [f"--score={name}" for name in "wxuv"]
    assert (
        counts(cutline("evaluate", "a.csv", "--labels", ",".join(NAMES), *scores, "--json"))
        == EXPECTED
    )


@pytest.mark.parametrize("mark", ["", "-1", "uncertain"])
def test_an_unknown_truth_costs_only_its_label(cutline, mark):
    rows = wide(TRUTH.astype(str), SCORES)
    rows.loc[::3, "spam"] = mark
    outcome = cutline("evaluate", "a.csv", "--json", a=rows)
    found = counts(outcome)
    assert sum(found["spam"].values()) == 266
    assert found | {"spam": EXPECTED["spam"]} == EXPECTED
    assert "134 for “spam”" in str(outcome.json["notes"])


def test_a_label_that_was_checked_only_where_flagged_is_in_no_average(cutline):
    rows = wide(TRUTH.astype(float), SCORES)
    rows.loc[SCORES.spam < 0.5, "spam"] = None
    [model] = cutline("evaluate", "a.csv", "--json", a=rows).json["models"]
    assert model["averaged_over"] == ["toxic", "severe toxic", "C++"]
    assert model["per_label"][2]["metrics"]["recall"]["value"] is None


def test_several_models_side_by_side_or_stacked(cutline):
    other = made_labels(skill=0.7)[1]
    beside = wide(wide(TRUTH, SCORES, "new_{}_score"), other, "old_{}_score")
    stacked = pd.concat(
        wide(TRUTH, s).assign(model=name, id=TRUTH.index)
        for name, s in (("new", SCORES), ("old", other))
    )
    found = [cutline("evaluate", "a.csv", "--json", a=rows) for rows in (beside, stacked)]
    assert [[each["name"] for each in own.json["models"]] for own in found] == [["new", "old"]] * 2
    assert counts(found[0]) == counts(found[1]) == EXPECTED
    assert counts(found[0], 1) == counts(found[1], 1) != EXPECTED


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (wide(TRUTH, 1 - SCORES), "--low-is-positive"),
        (wide(TRUTH.mask(TRUTH == 0), SCORES), "write 0"),
        (wide(TRUTH, SCORES.mask(SCORES < 0.2)), "only its top labels"),
        (wide(TRUTH, SCORES.assign(**{NAMES[-1]: None})), f"“{NAMES[-1]}_score”"),
        (wide(*made_labels(rows=20, names=[f"tag{at}" for at in range(1001)])), "1,000 labels"),
    ],
)
def test_what_would_mislead_is_refused(cutline, rows, said):
    outcome = cutline("evaluate", "a.csv", a=rows)
    assert outcome.status == 2
    assert said in outcome.err


def test_features_with_scores_beside_a_plain_truth_stay_features(cutline):
    rows = wide(TRUTH, SCORES).assign(label=TRUTH.spam, score=SCORES.spam)
    assert "multilabel" not in cutline("evaluate", "a.csv", "--json", a=rows).out


def test_pairs_of_features_beside_another_outcome_and_its_score_are_asked_about(cutline):
    rows = wide(TRUTH.iloc[:, :2], SCORES.iloc[:, :2]).assign(
        is_fraud=TRUTH.spam, xgb_score=SCORES.spam
    )
    outcome = cutline("evaluate", "a.csv", a=rows)
    assert (outcome.status, "--label is_fraud" in outcome.err) == (2, True)


@pytest.mark.parametrize("stray", ["2", "-100", "possible"])
def test_a_stray_value_is_named_and_costs_no_label(cutline, stray):
    rows = wide(TRUTH.astype(str), SCORES)
    rows.loc[5, "spam"] = stray
    assert f"“spam” holds “{stray}”" in cutline("evaluate", "a.csv", a=rows).err
    assert (
        counts(cutline("evaluate", "a.csv", f"--missing={stray}", "--json")).keys()
        == EXPECTED.keys()
    )


@pytest.mark.parametrize("mark", ["NA", "uncertain"])
def test_unknown_tags_are_not_no_tags(cutline, mark):
    rows = BY_NAME.assign(labels=as_tags(TRUTH))
    rows.loc[::2, "labels"] = mark
    assert sum(counts(cutline("evaluate", "a.csv", "--json", a=rows))["spam"].values()) == 200


def test_ids_with_commas_are_no_decimals(cutline):
    ids = ["2", "3", "17", "21"]
    sides = {"labels": TRUTH, "predictions": FLAGS}
    rows = pd.DataFrame(
        {k: as_tags(own.set_axis(ids, axis=1), ",".join) for k, own in sides.items()}
    )
    assert [*counts(cutline("evaluate", "a.csv", "--json", a=rows)).values()] == [
        *EXPECTED.values()
    ]


def test_the_places_of_a_vector_can_be_named(cutline):
    rows = pd.DataFrame({"labels": vectors(TRUTH), "probs": vectors(SCORES)})
    assert (
        counts(cutline("evaluate", "a.csv", "--classes", ",".join(NAMES), "--json", a=rows))
        == EXPECTED
    )


def test_blanks_can_be_said_to_mean_no(cutline):
    rows = wide(TRUTH.mask(TRUTH == 0), SCORES)
    assert counts(cutline("evaluate", "a.csv", "--map", "=0", "--json", a=rows)) == EXPECTED
