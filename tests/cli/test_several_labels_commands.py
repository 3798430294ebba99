"""Several labels, from tuning to production."""

import io
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from made_labels import NAMES, as_tags, made_labels, wide
from sklearn import metrics as sk

TRUTH, SCORES = made_labels(rows=1200)
ROWS = wide(TRUTH, SCORES)
TUNED = "--optimize", "recall", "--min-precision", "0.7"


def labels_of(outcome, key, model=0):
    return {each["label"]: each[key] for each in outcome.json["models"][model]["per_label"]}


@pytest.fixture
def cuts(cutline):
    return labels_of(
        cutline("evaluate", "a.csv", *TUNED, "--save", "a.json", "--json", a=ROWS), "threshold"
    )


def test_each_label_is_tuned_as_it_would_be_alone(cutline, cuts):
    together = labels_of(cutline("evaluate", "a.csv", "--analysis", "a.json", "--json"), "metrics")
    for name in NAMES:
        alone = "--label", name, "--score", f"{name}_score", *TUNED
        for asked in (
            alone,
            ("--positive", name, *TUNED),
            ("--positive", name, "--analysis", "a.json"),
        ):
            [model] = cutline("evaluate", "a.csv", *asked, "--json").json["models"]
            assert (model["threshold"], model["metrics"]) == (cuts[name], together[name])


def test_a_label_that_cannot_keep_the_limits_is_named_and_the_others_are_tuned(cutline):
    rows = ROWS.assign(spam_score=0.3)
    outcome = cutline("evaluate", "a.csv", *TUNED, "--json", a=rows)
    assert labels_of(outcome, "tuned") == {name: name != "spam" for name in NAMES}
    [note] = [each for each in outcome.json["notes"] if each["code"] == "labels_untuned"]
    assert note["warning"]
    assert "“spam”" in note["message"]
    hopeless = cutline("evaluate", "a.csv", *TUNED, "--min-recall", "1", "--min-precision", "1")
    assert (hopeless.status, "No label can be tuned" in hopeless.err) == (2, True)


def test_apply_the_sql_and_the_python_give_the_labels_that_were_evaluated(cutline, cuts):
    flags, rows = pd.Series(cuts) <= SCORES, SCORES.add_suffix("_score")
    applied = cutline("apply", "b.csv", "--analysis", "a.json", "-o", "out.csv", "--json", b=rows)
    assert applied.json["flagged"] == flags.any(axis=1).sum()
    assert pd.read_csv("out.csv").decision.tolist() == [tags or "(none)" for tags in as_tags(flags)]
    sql = cutline("rule", "--analysis", "a.json", "--sql", "duckdb").out
    by_sql = duckdb.from_df(rows).select(sql).df()
    exec(cutline("rule", "--analysis", "a.json", "--python").out, {"rows": rows})
    for found in (by_sql, rows):
        assert (
            found[[f"{name}_decision" for name in NAMES]] == "flag"
        ).to_numpy().tolist() == flags.to_numpy().tolist()
    one = "--analysis", "a.json", "--positive", "spam", "-o", "one.csv", "--json"
    assert cutline("apply", "b.csv", *one).json["flagged"] == flags.spam.sum()


def test_saving_with_one_label_open_keeps_the_others(cutline, cuts):
    cutline(
        "evaluate",
        "a.csv",
        "--analysis",
        "a.json",
        "--positive",
        "spam",
        "--threshold",
        "0.123",
        "--save",
        "b.json",
    )
    found = cutline("evaluate", "a.csv", "--analysis", "b.json", "--positive", "", "--json")
    assert labels_of(found, "threshold") == cuts | {"spam": 0.123}


def test_scores_on_another_scale_are_not_decided_on(cutline, cuts):
    rows = SCORES.add_suffix("_score").assign(spam_score=100 * SCORES.spam)
    outcome = cutline("apply", "b.csv", "--analysis", "a.json", "-o", "out.csv", b=rows)
    assert (outcome.status, "For “spam”" in outcome.err, Path("out.csv").exists()) == (
        2,
        True,
        False,
    )


def test_check_takes_an_average_one_label_or_every_label(cutline):
    recalls = dict(zip(NAMES, sk.recall_score(TRUTH, SCORES >= 0.5, average=None), strict=True))
    floor = sorted(recalls.values())[1]
    asked = "--require", "macro_f1>=0.1", "--require", "recall[C++].low>=0.1"
    assert cutline("check", "a.csv", *asked, a=ROWS).status == 0
    outcome = cutline("check", "a.csv", "--require", f"recall>={floor}")
    assert outcome.status == 1
    [failed] = [line for line in outcome.out.splitlines() if "NOT MET" in line]
    assert f"recall[{min(recalls, key=recalls.get)}]" in failed
    assert "“severe toxic”" in cutline("check", "a.csv", "--require", "recall[ham]>=0.5").err


def test_confirm_names_the_label_that_fell_and_keeps_the_reference(cutline):
    first, (truth, scores) = wide(*made_labels(1, 6000)), made_labels(2, 6000)
    cutline("evaluate", "a.csv", "--optimize", "f1", "--save", "a.json", a=first)
    later = "evaluate", "b.csv", "--analysis", "a.json", "--json"
    assert (
        cutline(*later, b=wide(truth, scores)).json["models"][0]["confirmation"]["held"]
        is not False
    )
    fallen = wide(truth, scores.assign(spam=scores.spam**3))
    for _ in range(2):
        found = labels_of(cutline(*later, "--save", "a.json", b=fallen), "confirmation")
        assert [name for name, each in found.items() if each["held"] is False] == ["spam"]


def test_held_out_rows_take_the_place_of_cross_validation(cutline):
    rows = ROWS.assign(split=["val", "test"] * 600)
    outcome = cutline(
        "evaluate", "a.csv", "--optimize", "f1", "--tune-on", "split=val", "--json", a=rows
    )
    tuned = cutline("evaluate", "a.csv", "--optimize", "f1", "--only", "split=val", "--json")
    assert labels_of(outcome, "threshold") == labels_of(tuned, "threshold")
    assert outcome.json["models"][0]["out_of_sample"] is None
    assert tuned.json["models"][0]["out_of_sample"]["macro_f1"]["value"] > 0


def test_each_model_keeps_its_own_thresholds(cutline):
    rows = wide(wide(TRUTH, SCORES, "new_{}"), made_labels(rows=1200, skill=0.8)[1], "old_{}")
    first = cutline("evaluate", "a.csv", "--optimize", "f1", "--save", "a.json", "--json", a=rows)
    again = cutline("evaluate", "a.csv", "--analysis", "a.json", "--json")
    assert again.json["models"] == first.json["models"]
    assert labels_of(first, "threshold") != labels_of(first, "threshold", 1)
    assert "Use “new”" in cutline("evaluate", "a.csv", "--analysis", "a.json").out


@pytest.mark.parametrize("figure", ["roc", "pr", "threshold"])
def test_the_figures_are_drawn(cutline, figure):
    assert cutline("plot", "a.csv", "--figure", figure, "-o", "f.svg", a=ROWS).status == 0
    assert ("Exact match" if figure == "threshold" else "severe toxic: A") in Path(
        "f.svg"
    ).read_text("utf-8")


def test_the_table_and_the_report_have_the_numbers_of_the_json(cutline, cuts):
    cutline("table", "a.csv", *TUNED, "--table", "labels", "-o", "t.csv")
    table = pd.read_csv(io.StringIO(Path("t.csv").read_text("utf-8-sig")), index_col=0)
    assert table.Threshold.to_dict() == cuts
    assert table.F1.is_monotonic_increasing
    assert cutline("report", "a.csv", *TUNED, "-o", "r.html").status == 0
    assert (
        labels_of(cutline("evaluate", "a.csv", "--analysis", "r.html", "--json"), "threshold")
        == cuts
    )


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        (("--prevalence", "0.1"), "one label at a time"),
        (("--positive", "ham"), "There is no label “ham”"),
        (("--label-threshold", "ham=0.2"), "There is no label “ham”"),
        (("--threshold", "50"), "would flag nothing"),
    ],
)
def test_what_does_not_fit_is_refused(cutline, asked, said):
    outcome = cutline("evaluate", "a.csv", *asked, a=ROWS)
    assert (outcome.status, said in " ".join(outcome.err.split())) == (2, True)
