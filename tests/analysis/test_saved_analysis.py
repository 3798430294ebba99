import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from cutline.ui.state import launch


def week(seed, share=0.3, rows=600):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < share
    return pd.DataFrame(
        {
            "customer": [f"secret-{number}" for number in range(rows)],
            "age": rng.integers(18, 60 + 20 * seed, rows),
            "actual": np.where(truth, "left", "kept"),
            "score": (1 / (1 + np.exp(1 - rng.normal(2 * truth)))).round(3),
            "bureau_score": rng.normal(600 + 40 * truth, 30).round(1),
            "value": rng.integers(50, 300, rows),
        }
    )


FIRST, NEXT = week(0), week(1, share=0.7)
COSTS = ("--cost-fp", "20", "--cost-fn", "value")
AGAIN = ("evaluate", "next.csv", "--analysis", "a.json", "--json")


@pytest.fixture
def tuned(cutline):
    flags = ("--optimize", "cost", *COSTS, "--max-flagged", "250", "--save", "a.json", "--json")
    return cutline("evaluate", "first.csv", *flags, first=FIRST, next=NEXT).json


def cells(frame, model, threshold):
    truth, flagged = frame["actual"] == "left", frame[model] >= threshold
    pairs = {"tp": (1, 1), "fp": (0, 1), "fn": (1, 0), "tn": (0, 0)}
    return {cell: ((truth == t) & (flagged == f)).sum() for cell, (t, f) in pairs.items()}


def codes(result):
    return {note["code"]: note["message"] for note in result["notes"]}


def edit(change):
    document = json.loads(Path("a.json").read_text("utf-8"))
    change(document)
    Path("a.json").write_text(json.dumps(document))


def test_on_new_cases_each_model_keeps_its_threshold_and_the_positive_class_stays(cutline, tuned):
    result = cutline(*AGAIN).json
    assert result["positive"] == "left"
    assert "not the data" in codes(result)["analysis_applied"]
    for before, now in zip(tuned["models"], result["models"], strict=True):
        assert now["confusion"] == cells(NEXT, now["name"], before["threshold"])
        assert now["decision"] is None
    missed = (NEXT["actual"] == "left") & (NEXT["score"] < tuned["models"][0]["threshold"])
    cost = NEXT["value"][missed].sum() + 20 * result["models"][0]["confusion"]["fp"]
    assert result["models"][0]["metrics"]["cost"]["value"] == cost


def test_the_same_cases_are_known_in_another_order_and_format(cutline, tuned):
    FIRST[::-1].drop(columns="customer").to_parquet("same.parquet")
    result = cutline("evaluate", "same.parquet", *AGAIN[2:]).json
    assert "This is the data" in codes(result)["analysis_applied"]
    changed = FIRST.assign(score=FIRST["score"].where(FIRST.index > 0, 0.5))
    assert "not the data" in codes(cutline(*AGAIN, next=changed).json)["analysis_applied"]


def test_it_is_small_and_holds_no_rows(tuned):
    text = Path("a.json").read_text("utf-8")
    assert text.startswith('{\n  "format": "cutline-analysis",\n  "format_version": 2,')
    assert len(text) < 2000
    assert "secret" not in text
    assert os.sep not in text


def test_options_override_it_and_only_optimize_tunes_again(cutline, tuned):
    assert [m["threshold"] for m in cutline(*AGAIN, "--threshold", "0.6").json["models"]] == [
        0.6
    ] * 2
    afresh = ("--positive", "left", *COSTS, "--max-flagged", "250", "--optimize", "cost", "--json")
    expected = cutline("evaluate", "next.csv", *afresh).json["models"]
    tuned = cutline(*AGAIN, "--optimize", "cost").json["models"]
    assert tuned[0]["confirmation"]["held"] is None
    assert [model | {"confirmation": None} for model in tuned] == expected
    assert "(--optimize)" in cutline(*AGAIN, "--max-flagged", "9").err
    free = cutline(*AGAIN, "--cost-fp", "", "--cost-fn", "").json
    assert free["models"][0]["metrics"]["cost"]["value"] is None


def test_one_of_its_models_keeps_its_own_threshold(cutline, tuned):
    for before in tuned["models"]:
        [now] = cutline(*AGAIN, "--score", before["name"]).json["models"]
        assert now["threshold"] == before["threshold"]


@pytest.mark.parametrize("flags", [("--top", "50"), ()])
def test_a_top_or_a_default_is_saved_as_its_threshold(cutline, flags):
    saving = ("evaluate", "first.csv", *flags, "--save", "a.json", "--json")
    before = cutline(*saving, first=FIRST, next=NEXT).json["models"]
    now = cutline(*AGAIN).json["models"]
    assert [model["threshold"] for model in now] == [model["threshold"] for model in before]


def test_a_filter_on_a_range_means_the_same_where_the_bins_differ(cutline):
    first = cutline("evaluate", "first.csv", "--segment", "age", "--json", first=FIRST, next=NEXT)
    chosen = first.json["models"][0]["segments"][1]
    only = ("--only", f"age={chosen['value']}", "--save", "a.json", "--json")
    assert cutline("evaluate", "first.csv", *only).json["rows"] == chosen["rows"]
    low, high = map(int, chosen["value"].split(" to under "))
    assert cutline(*AGAIN).json["rows"] == NEXT["age"].between(low, high - 1).sum()


@pytest.mark.parametrize(
    ("column", "flag"), [("score", "--score"), ("actual", "--label"), ("value", "--cost-fn")]
)
def test_a_missing_column_is_named_with_the_option_that_replaces_it(cutline, tuned, column, flag):
    outcome = cutline(*AGAIN, next=NEXT.rename(columns={column: "other"}))
    assert (outcome.status, outcome.out) == (2, "")
    assert f"saved analysis does not fit this data. There is no column “{column}”" in outcome.err
    assert outcome.err.endswith(f"({flag})\n")
    result = cutline(*AGAIN, flag, "other").json
    assert result["models"][0]["confusion"] == cells(NEXT, "score", tuned["models"][0]["threshold"])
    assert ("threshold_borrowed" in codes(result)) == (column == "score")


def test_no_file_that_it_names_is_opened(cutline):
    files = {"first": FIRST[["customer", "score"]], "truth": FIRST[["customer", "actual"]]}
    cutline("evaluate", "first.csv", "--labels-from", "truth.csv", "--save", "a.json", **files)
    outcome = cutline("evaluate", "first.csv", "--analysis", "a.json")
    assert outcome.status == 2
    assert "from a second file, so name that file too. (--labels-from)" in outcome.err
    assert cutline("evaluate", "--analysis", "a.json").status == 2


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda d: d.update(format_version=3, settings="new"), "format version 3"),
        (lambda d: d.update(format_version="1"), "damaged"),
        (lambda d: d.update(format="other"), "not a saved analysis"),
        (lambda d: d.pop("data"), "`data`"),
        (lambda d: d["settings"].update(threshold="high"), "settings.threshold"),
        (lambda d: d["settings"].update(threshold=float("nan")), "damaged"),
        (lambda d: d["settings"].update(optimize="f1"), "`optimize`"),
        (lambda d: d["settings"].update(labels_from="truth.csv"), "`labels_from`"),
        (lambda d: d["settings"].update(min_recall=5), "from 0 to 1"),
        (lambda d: d["settings"].update(compare_at="noon"), "“noon”"),
        (lambda d: d["settings"].update(model="gone"), "no model “gone”"),
        (lambda d: d["settings"].update(case_word="x" * 8_500_000), "larger than the 8 MB"),
    ],
)
def test_one_that_cannot_be_used_is_refused_with_the_cause(cutline, tuned, change, said):
    edit(change)
    outcome = cutline(*AGAIN)
    assert (outcome.status, outcome.out) == (2, "")
    assert said in outcome.err


def test_one_that_is_cut_short_anywhere_is_refused(cutline, tuned):
    whole = Path("a.json").read_bytes()
    for length in range(0, len(whole) - 2, 37):
        Path("a.json").write_bytes(whole[:length])
        assert "Cannot open “a.json”" in cutline(*AGAIN).err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_that_an_editor_saved_again_opens(cutline, tuned, encoding):
    expected, text = cutline(*AGAIN).json, Path("a.json").read_text("utf-8")
    Path("a.json").write_text(text, encoding, newline="\r\n")
    assert cutline(*AGAIN).json == expected


def test_its_words_cannot_steer_the_terminal(cutline, tuned):
    edit(lambda d: d["settings"].update(case_word="\x1b[2J", currency="\x1b[2J", volume=1000))
    outcome = cutline(*AGAIN[:-1])
    assert "what-if" in outcome.out
    assert "\x1b" not in outcome.out


def test_a_report_carries_its_analysis(cutline, tuned):
    assert cutline("report", "first.csv", "--analysis", "a.json", "-o", "sent.html").status == 0
    from_report = cutline("evaluate", "next.csv", "--analysis", "sent.html", "--json").json
    assert from_report == cutline(*AGAIN).json


@pytest.mark.parametrize(
    "flags",
    [
        "evaluate first.csv --save first.csv",
        "evaluate first.csv --save linked.csv",
        "evaluate first.csv --labels-from next.csv --save next.csv",
        "evaluate first.csv --analysis report.html --save report.html",
        "report first.csv --analysis report.html",
        "report first.csv --save new.html -o new.html",
    ],
)
def test_nothing_is_written_over_an_input(cutline, flags):
    cutline("report", "first.csv", first=FIRST, next=NEXT)
    Path("linked.csv").hardlink_to("first.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert "would overwrite" in cutline(*flags.split()).err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_folder_is_counted_again_as_it_was(cutline, tmp_path):
    (tmp_path / "parts").mkdir()
    FIRST.assign(plan=FIRST["age"] % 2).to_parquet(tmp_path / "parts" / "0.parquet")
    flags = ("--score", "score", "--only", "plan=1", "--optimize", "f1", "--save", "a.json")
    before = cutline("evaluate", "parts", *flags, "--json").json
    assert cutline("evaluate", "parts", *AGAIN[2:]).json["models"] == before["models"]


@pytest.fixture
def served(monkeypatch):
    started = []
    monkeypatch.setattr("cutline.cli.dashboard.serve", lambda _: started.append(launch.current))
    monkeypatch.setattr(launch, "current", launch.current)
    return started


def test_the_dashboard_takes_the_options_of_evaluate(cutline, served):
    frame = FIRST.replace({"left": "退会", "kept": "継続"})
    Path("jp.csv").write_bytes(frame.to_csv(index=False).encode("shift_jis"))
    flags = ("jp.csv", "--encoding", "shift_jis", "--optimize", "cost", *COSTS, "--score", "score")
    assert cutline(*flags).status == 0
    [model] = cutline("evaluate", *flags, "--json").json["models"]
    assert (served[0].spec.threshold, served[0].spec.optimize) == (model["threshold"], None)
    assert served[0].dataset.loaded(served[0].spec).predictions.positive == "退会"


def test_the_dashboard_refuses_a_wrong_option_and_asks_about_an_open_role(cutline, served):
    assert "(--cost-fn)" in cutline("first.csv", "--cost-fn", "nothing", first=FIRST).err
    assert "need data" in cutline("--threshold", "0.3").err
    assert served == []
    unclear = "a,b,score\nx,p,0.9\nx,q,0.4\ny,p,0.6\ny,q,0.1\n"
    assert cutline("unclear.csv", unclear=unclear).status == 0


def test_one_models_new_threshold_leaves_the_others_theirs(cutline, tuned):
    now = cutline(*AGAIN, "--model-threshold", "score=0.9").json["models"]
    assert [model["threshold"] for model in now] == [0.9, tuned["models"][1]["threshold"]]


def test_a_report_says_that_its_threshold_is_another_models(cutline, tuned):
    other = ("report", *AGAIN[1:4], "--score", "age")
    assert "is for probabilities, which “age” does not give" in cutline(*other).err
    frame = pd.read_csv(AGAIN[1])
    frame.assign(age=frame["age"] / 100).to_csv(AGAIN[1], index=False)
    assert cutline(*other).status == 0
    assert "for a model other than “age”" in Path("report.html").read_text("utf-8")


def test_many_classes_stay_many_when_the_next_file_lacks_one(cutline):
    def animals(names):
        return pd.DataFrame({"actual": names * 9, "predicted": names * 9, "confidence": 0.8})

    files = {"first": animals(["cat", "dog", "owl"]), "next": animals(["cat", "dog"])}
    cutline("evaluate", "first.csv", "--threshold", "0.7", "--save", "a.json", **files)
    assert cutline(*AGAIN).json["classes"] == ["cat", "dog", "owl"]
