"""Two cuts, capacities and flagging nobody are kept whole, wherever the rule goes."""

import json
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit
from sklearn.metrics import confusion_matrix, recall_score

COSTS = ("--cost-fn", "100", "--cost-fp", "40")
TWO_CUTS = (*COSTS, "--cost-review", "5", "--threshold", "0.8", "--review-from", "0.2")
SAVE, AGAIN = ("--save", "a.json"), ("--analysis", "a.json")


def cases(seed=0, rows=2000):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < 0.25
    scores = {name: expit(rng.normal(2 * truth - 1.5)).round(3) for name in ("score", "score_b")}
    at = np.arange(rows)
    others = {"fold": at % 5, "split": np.where(at % 5, "test", "validation")}
    others |= {"day": np.datetime64("2025-01-01") + at % 90, "place": np.where(at % 3, "a", "b")}
    return pd.DataFrame({"actual": truth * 1, **scores, **others})


def acted_on(rows, score="score", upper=0.8, lower=0.2):
    return (rows[score] >= upper) | ((rows[score] >= lower) & (rows["actual"] == 1))


def counts(rows, *how):
    cells = confusion_matrix(rows["actual"], acted_on(rows, *how)).ravel()
    return dict(zip(("tn", "fp", "fn", "tp"), cells, strict=True))


def cost(rows, score="score"):
    own, reviewed = counts(rows, score), rows[score].between(0.2, 0.8, inclusive="left").sum()
    return 100 * own["fn"] + 40 * own["fp"] + 5 * reviewed


def decisions(cutline, *flags, **files):
    cutline("apply", "new.csv", *AGAIN, "-o", "out.csv", "--json", *flags, **files).json  # noqa: B018
    return pd.read_csv("out.csv")["decision"]


def test_models_periods_folds_and_segments_count_the_reviews(cutline):
    rows, parts = cases(), ("--time", "day", "--every", "month", "--fold", "fold")
    found = cutline(
        "evaluate", "a.csv", *TWO_CUTS, *parts, "--segment", "place", "--json", a=rows
    ).json
    model = found["models"][0]
    assert (model["confusion"], model["metrics"]["cost"]["value"]) == (counts(rows), cost(rows))
    assert model["metrics"]["recall"]["value"] == recall_score(rows["actual"], acted_on(rows))
    for key, by in (("periods", rows["day"].dt.month), ("folds", "fold"), ("segments", "place")):
        assert [p["confusion"] for p in model[key]] == [counts(own) for _, own in rows.groupby(by)]
    gaps = {each["metric"]: each["difference"] for each in found["comparisons"]}
    assert gaps["cost"] == cost(rows) - cost(rows, "score_b")
    other = recall_score(rows["actual"], acted_on(rows, "score_b"))
    assert gaps["recall"] == pytest.approx(model["metrics"]["recall"]["value"] - other)


def test_positives_that_fall_out_of_the_band_are_noticed(cutline):
    cutline("evaluate", "a.csv", *TWO_CUTS, *SAVE, a=cases())
    later = cases(1)
    fallen = later["score"].mask((later["actual"] == 1) & (later["score"] < 0.8), 0.01)
    for scores, held in ((later["score"], True), (fallen, False)):
        found = cutline("evaluate", "b.csv", *AGAIN, "--json", b=later.assign(score=scores)).json
        assert found["models"][0]["confirmation"]["held"] is held
        assert cutline("check", "b.csv", *AGAIN, "--require", "recall>=0.9").status == (not held)
    dearer = cutline("evaluate", "b.csv", *AGAIN, "--cost-review", "7", "--json").json["models"][0]
    reviews = cases()["score"].between(0.2, 0.8, inclusive="left").sum()
    expected = dearer["confirmation"]["metrics"]["cost"]["expected"]
    assert expected == pytest.approx((cost(cases()) + 2 * reviews) / 2000)


def test_a_capacity_is_shared_out(cutline):
    rows, aim = cases(rows=5000), ("--optimize", "recall", "--max-flagged", "500", "--json")
    found = cutline("evaluate", "a.csv", *aim, "--tune-on", "split=validation", a=rows).json
    flagged = rows["score"] >= found["models"][0]["threshold"]
    assert 95 <= flagged[rows["split"] == "validation"].sum() <= 100
    assert "100 for the tuning data and 400" in str(found["notes"])
    top = cutline("evaluate", "a.csv", "--top", "500", "--tune-on", "split=validation", "--json")
    assert 300 < sum(top.json["models"][0]["confusion"][cell] for cell in ("tp", "fp")) < 500
    for volume in ((), ("--volume", "50000", "--max-flagged", "5000")):
        for fold in cutline("evaluate", "a.csv", *aim, "--fold", "fold", *volume).json["models"][0][
            "folds"
        ]:
            others = rows["score"][rows["fold"] != int(fold["value"])]
            assert 390 <= (others >= fold["threshold"]).sum() <= 400


@pytest.mark.parametrize(("scale", "flags"), [(1, ()), (80, ()), (-80, ("--low-is-positive",))])
def test_flagging_nobody_flags_no_later_score(cutline, scale, flags):
    rows = cases()[["actual", "score"]].assign(score=lambda own: own["score"] * scale)
    nobody = ("--optimize", "cost", "--cost-fp", "9", "--cost-tp", "1", "--json")
    assert cutline("evaluate", "a.csv", *flags, *nobody, *SAVE, a=rows).json["models"][0][
        "flags_nobody"
    ]
    later = rows.assign(score=rows["score"].mask(rows.index < 5, 1 if scale == 1 else 50 * scale))
    assert set(decisions(cutline, new=later)) == {"pass"}
    found = cutline("evaluate", "new.csv", *AGAIN, "--json").json["models"][0]
    assert found["confusion"]["tp"] + found["confusion"]["fp"] == 0
    assert found["confirmation"]["metrics"]
    assert cutline("report", "new.csv", *AGAIN).status == 0
    assert "--threshold none" in Path("report.html").read_text("utf-8")


def test_an_edit_of_the_saved_score_moves_evaluate_and_apply_alike(cutline):
    rows = cases()
    cutline("evaluate", "new.csv", "--score", "score", "--threshold", "0.4", *SAVE, new=rows)
    saved = json.loads(Path("a.json").read_text())
    saved["settings"]["scores"] = ["score_b"]
    Path("a.json").write_text(json.dumps(saved))
    assert (decisions(cutline) == "flag").tolist() == (rows["score_b"] >= 0.4).tolist()
    found = cutline("evaluate", "new.csv", *AGAIN, "--json").json["models"][0]
    assert found["confusion"] == counts(rows, "score_b", 0.4, 0.4)
    saved["settings"]["positive"] = "0"
    Path("a.json").write_text(json.dumps(saved))
    assert "save it again" in cutline("rule", *AGAIN, "--python").err


def test_the_filter_of_a_tuning_split_stays_out_of_apply(cutline):
    parts = ("--tune-on", "Split=validation", "--only", "SPLIT=test", "--only", "Place=a")
    cutline("evaluate", "a.csv", "--optimize", "f1", *parts, *SAVE, a=cases())
    later = cases(1).drop(columns=["split", "actual"])
    assert decisions(cutline, new=later).notna().tolist() == (later["place"] == "a").tolist()
    refused = cutline("apply", "b.csv", *AGAIN, "-o", "out.csv", b=later.drop(columns="place"))
    assert "where “place” is “a”, and there is no such column" in refused.err


@pytest.mark.parametrize("tuning", [(), ("--tune-on", "split=validation", "--optimize", "cost")])
def test_today_s_rule_cuts_its_own_model(cutline, tuning):
    rows, today = cases(), ("--baseline", "0.6", "--baseline-model", "score_b")
    found = cutline("evaluate", "a.csv", *COSTS, *today, *tuning, "--json", a=rows).json
    judged = rows[rows["split"] == "test"] if tuning else rows
    assert found["options"][0]["confusion"] == counts(judged, "score_b", 0.6, 0.6)
    if tuning:
        own = counts(rows[rows["split"] != "test"], "score_b", 0.6, 0.6)
        decision = found["models"][0]["decision"]
        saving = 100 * own["fn"] + 40 * own["fp"] - decision["value"]
        assert decision["savings"]["baseline"]["value"] == saving


def test_a_pinned_band_needs_no_cost_of_review(cutline):
    rows = cases()
    found = cutline("evaluate", "a.csv", *COSTS, "--pin", "Band,score,0.8,0.2", "--json", a=rows)
    assert found.json["options"][0]["confusion"] == counts(rows)


@pytest.mark.parametrize(
    "rescale", [lambda p: (100 * p).round(1), lambda p: logit(p.clip(0.001, 0.999))]
)
@pytest.mark.parametrize("is_back", [False, True])
def test_scores_on_another_scale_are_asked_about(cutline, rescale, is_back):
    first, later = (cases(seed)[["actual", "score"]] for seed in (0, 1))
    expected, cuts = counts(later, "score", 0.8005, 0.2005), pd.Series([0.8005, 0.2005])
    if is_back:
        first, cuts = (
            first.assign(score=rescale(first["score"])),
            (rescale(cuts) + rescale(cuts + 1e-4)) / 2,
        )
    else:
        later = later.assign(score=rescale(later["score"]))
    both = f"--threshold={cuts[0]}", f"--review-from={cuts[1]}", "--cost-review", "5"
    cutline("evaluate", "a.csv", *COSTS, *both, *SAVE, a=first, new=later)
    for words in (("check", "--require", "recall>0.9"), ("apply", "-o", "out.csv"), ("evaluate",)):
        asked = cutline(words[0], "new.csv", *AGAIN, *words[1:])
        assert (asked.status, asked.out, "another scale" in asked.err) == (2, "", True)
    _, *accepting = shlex.split(asked.err.splitlines()[-1])
    found = cutline(*accepting, "--json").json["models"][0]
    assert (found["confusion"], found["confirmation"]["held"]) == (expected, True)
    assert cutline("evaluate", "new.csv", *AGAIN, "--same-scale").status == 0


@pytest.mark.parametrize(("words", "asks"), [(("No", "Yes"), False), (("stayed", "left"), True)])
def test_labels_that_are_spelled_anew_get_a_verdict(cutline, words, asks):
    cutline("evaluate", "a.csv", "--threshold", "0.4", *SAVE, a=cases())
    later = cases(1).assign(actual=lambda own: np.array(words)[own["actual"]])
    found = cutline("evaluate", "b.csv", *AGAIN, "--json", b=later)
    assert found.status == 2 * asks
    if asks:
        found = cutline(*shlex.split(found.err.splitlines()[-1])[1:])
    assert found.json["models"][0]["confirmation"]["held"] is True


@pytest.mark.parametrize(
    ("columns", "dialect", "said"),
    [
        ({"probs": ["[0.8, 0.2]", "[0.3, 0.7]"]}, "mysql", "MySQL has no lists"),
        (
            {"probs": ['{"no": 0.8, "yes": 0.2}', '{"no": 0.3, "yes": 0.7}']},
            "duckdb",
            "cannot refer to",
        ),
        ({"score": [0.2, 0.7]}, "oracle", "There is no dialect"),
    ],
)
def test_what_a_dialect_cannot_say_is_refused(cutline, columns, dialect, said):
    cutline("evaluate", "a.csv", *SAVE, a=pd.DataFrame({"actual": ["no", "yes"], **columns}))
    refused = cutline("rule", *AGAIN, "--sql", dialect)
    assert (refused.status, refused.out, said in refused.err) == (2, "", True)


@pytest.mark.parametrize("cuts", [TWO_CUTS, (*TWO_CUTS, "--threshold", "none")])
def test_every_cut_follows_the_scores_to_their_new_scale(cutline, cuts):
    rows, more = cases()[["actual", "score"]], ("--baseline", "0.5", "--pin", "Wide,0.3")
    then = cutline("evaluate", "a.csv", *cuts, *more, *SAVE, "--json", a=rows).json
    later = rows.assign(score=(100 * rows["score"]).round(1))
    for typed in ((), ("--threshold", "0.7"), ("--threshold", "80")):
        assert (
            "another scale" in cutline("apply", "b.csv", *AGAIN, *typed, "-o", "o.csv", b=later).err
        )
    asked = cutline("evaluate", "b.csv", *AGAIN, "--json")
    now = cutline(*shlex.split(asked.err.splitlines()[-1])[1:]).json
    assert [o["confusion"] for o in now["options"]] == [o["confusion"] for o in then["options"]]


@pytest.mark.parametrize("scales", [(100, 1), (1, 100)])
def test_a_confidence_on_another_scale_is_not_applied(cutline, scales):
    rows = cases()
    sure = {"actual": rows["actual"], "pred": (rows["score"] >= 0.5) * 1}
    first, later = (
        pd.DataFrame(sure | {"confidence": each * np.maximum(rows["score"], 1 - rows["score"])})
        for each in scales
    )
    cutline("evaluate", "a.csv", *SAVE, a=first)
    assert "another scale" in cutline("apply", "b.csv", *AGAIN, "-o", "o.csv", b=later).err


@pytest.mark.parametrize(
    ("renamed", "flags"),
    [
        ({}, ("--score", "score_b")),
        ({}, ("--score", "score_b", "--score", "score", "--model", "score_b")),
        ({"score": "p"}, ("--score", "p")),
        ({"score": "p", "score_b": "q"}, ("--score", "p", "--score", "q")),
    ],
)
def test_other_columns_get_one_rule_from_check_and_apply(cutline, renamed, flags):
    own = ("--model-threshold", "score_b=0.6", "--review-from", "score_b=0.1")
    cutline("evaluate", "a.csv", *TWO_CUTS, *own, *SAVE, a=cases())
    rows = cases(1).rename(columns=renamed)
    words = decisions(cutline, *flags, new=rows)
    acted = (words == "flag") | ((words == "review") & (rows["actual"] == 1))
    checked = cutline("check", "new.csv", *AGAIN, *flags, "--require", "recall>0", "--json").json
    assert checked["requirements"][0]["value"] == recall_score(rows["actual"], acted)
    assert checked["review_from"] == (0.2 if renamed else 0.1)


def test_an_edited_name_keeps_its_reviews_and_a_slip_is_refused(cutline):
    rows = cases()[["actual", "score"]]
    cutline("evaluate", "a.csv", *TWO_CUTS, *SAVE, a=rows)
    saved = json.loads(Path("a.json").read_text())
    saved["settings"]["scores"] = ["p"]
    Path("a.json").write_text(json.dumps(saved))
    assert "review" in set(decisions(cutline, new=rows.rename(columns={"score": "p"})))
    assert cutline("evaluate", "new.csv", *AGAIN, "--json").json["models"][0][
        "confusion"
    ] == counts(rows)
    for slip in (
        "--model-threshold=q=0.4",
        "--review-from=q=0.4",
        "--review-from=30",
        "--threshold=",
    ):
        assert cutline("rule", *AGAIN, "--python", slip).status == 2


@pytest.mark.parametrize("has_range", [True, False])
@pytest.mark.parametrize(("then", "now"), [(100, 1000), (1000, 100), (10, 10_000)])
def test_scores_that_changed_by_a_power_of_ten_are_asked_about(cutline, then, now, has_range):
    old, new = cases()[["actual", "score"]], cases(1)[["actual", "score"]]
    cut = ("--threshold", f"{0.6005 * then:g}")
    cutline("evaluate", "a.csv", *cut, *SAVE, a=old.assign(score=old["score"] * then))
    if not has_range:
        saved = json.loads(Path("a.json").read_text())
        del saved["reference"][0]["score_quantiles"]
        Path("a.json").write_text(json.dumps(saved))
    rescaled = new.assign(score=new["score"] * now)
    for command in (("evaluate",), ("apply", "-o", "out.csv")):
        asked = cutline(*command, "new.csv", *AGAIN, new=rescaled)
        assert (asked.status, asked.out, Path("out.csv").exists()) == (2, "", False)
        assert f"--threshold {0.6005 * now:g}" in asked.err
    meant = ("--threshold", f"{0.6005 * now:g}")
    assert list(decisions(cutline, *meant) == "flag") == list(new["score"] > 0.6005)
    [model] = cutline("evaluate", "new.csv", *AGAIN, *meant, "--json").json["models"]
    assert model["confirmation"]["metrics"]["recall"]["expected"] == recall_score(
        old["actual"], old["score"] > 0.6005
    )


@pytest.mark.parametrize("rescale", [lambda s: 300 + 5.5 * s, lambda s: s / 10 - 5])
def test_scores_in_another_range_are_asked_about(cutline, rescale):
    old, new = (cases(seed)[["actual", "score"]].eval("score = 100 * score") for seed in (0, 1))
    cutline("evaluate", "a.csv", "--threshold", "60", *SAVE, a=old)
    again = ("apply", "new.csv", *AGAIN, "-o", "out.csv")
    assert "another scale" in cutline(*again, new=new.assign(score=rescale(new["score"]))).err
    assert cutline(*again, "--same-scale").status == 0
    assert cutline(*again, new=new.assign(score=(new["score"] + 12).clip(upper=100))).status == 0
    assert cutline(*again, new=new.head(5)).status == 0


def test_a_few_rows_on_another_scale_are_asked_about_though_few_were_flagged(cutline):
    old, new = cases()[["actual", "score"]], cases(1, 20)[["actual", "score"]]
    cutline("evaluate", "a.csv", "--top", "3", *SAVE, a=old.eval("score = 100 * score"))
    again = ("apply", "new.csv", *AGAIN, "-o", "out.csv")
    assert "another scale" in cutline(*again, new=new.assign(score=logit(new["score"]))).err


def test_a_long_tail_is_no_other_scale(cutline):
    def counted(seed):
        rows = cases(seed, 20_000).assign(score=lambda r: (10 * np.exp(logit(r["score"]))).round())
        return rows.value_counts(["actual", "score"]).rename("cutline_count").reset_index()

    cutline("evaluate", "a.csv", "--threshold", "20", *SAVE, a=counted(0))
    for seed in range(1, 9):
        assert cutline("apply", "new.csv", *AGAIN, "-o", "out.csv", new=counted(seed)).status == 0


def test_many_classes_whose_probabilities_became_larger_numbers_are_asked_about(cutline):
    shares = np.random.default_rng(0).dirichlet([1, 1, 1], 600)
    rows = pd.DataFrame(shares, columns=["p_a", "p_b", "p_c"])
    truth = np.array(list("abc"))[shares.argmax(axis=1)]
    cutline("evaluate", "a.csv", "--threshold", "0.6", *SAVE, a=rows.assign(actual=truth)[:300])
    asked = cutline("evaluate", "b.csv", *AGAIN, b=(1000 * rows).assign(actual=truth)[300:])
    assert (asked.status, "Are they logits?" in asked.err) == (2, True)
