"""Today's rule, options, two cuts, and the page and the slide that come of them."""

import html
import re
from datetime import date
from io import BytesIO
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pptx import Presentation
from random_rules import assert_code_decides

from cutline.analysis.saved import open_analysis
from cutline.analysis.words import Noun

RNG = np.random.default_rng(0)
TRUTH = RNG.random(600) < 0.25
CASES = pd.DataFrame(
    {
        "actual": np.where(TRUTH, "gone", "kept"),
        "score": (1 / (1 + np.exp(1 - RNG.normal(2 * TRUTH)))).round(2),
    }
)
RULE = RNG.random(600) < 0.2 + 0.3 * TRUTH
COSTS = ("--cost-fp", "20", "--cost-fn", "110")
SEARCH = (*COSTS, "--optimize", "cost")
CHURN = ("--demo", "churn", "--preset", "churn", "--optimize", "cost", "--max-flagged", "2000")


def cost_of(flagged):
    return 20 * (flagged & ~TRUTH).sum() + 110 * (~flagged & TRUTH).sum()


def prose(text):
    return " ".join(
        html.unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", text, flags=re.S)).split()
    )


@pytest.mark.parametrize(
    ("yes", "no"),
    [(1, 0), ("Yes", "no"), (True, False), ("gone", "kept"), ("flag", "pass"), ("y", "")],
)
def test_todays_rule_is_read_as_written_and_is_no_part_of_a_model(cutline, yes, no):
    frame = CASES.assign(predicted=np.where(RULE, yes, no))
    found = cutline("evaluate", "a.csv", *SEARCH, "--baseline", "predicted", "--json", a=frame).json
    [model] = found["models"]
    saved = cost_of(RULE) - cost_of(CASES["score"] >= model["threshold"])
    assert model["decision"]["savings"]["baseline"]["value"] == saved
    assert "prediction_disagrees" not in {note["code"] for note in found["notes"]}
    assert [option["saving"]["value"] for option in found["options"]] == [0, saved]


@pytest.mark.parametrize("odd", ["maybe", ""])
def test_a_rule_with_another_answer_is_refused_by_its_row(cutline, odd):
    frame = CASES.assign(rule=np.where(RULE, "yes", "no"))
    frame.loc[3, "rule"] = odd
    refused = cutline("evaluate", "a.csv", *SEARCH, "--baseline", "rule", a=frame)
    assert (refused.status, "in row 5" in prose(refused.err)) == (2, True)


def test_a_threshold_off_the_scale_is_no_rule(cutline):
    refused = cutline("evaluate", "a.csv", *SEARCH, "--baseline", "35", a=CASES)
    assert "outside the scores" in prose(refused.err)


def test_it_leads_with_today_and_leaves_out_what_the_limits_rule_out(cutline):
    today = ("--baseline", "0.5", "--baseline-model", "current model")
    said = prose(cutline("evaluate", "--full", *CHURN, *today).out).split("Model “new model”")[1]
    others = re.findall(
        r"It saves about \S+ against (today's rule|acting on \w+|a threshold)", said
    )
    assert others == ["today's rule", "acting on nobody"]
    assert "catches 777 more churners" in said
    assert said.index("at most 2,000") < said.index("saves about $176,000 against acting on nobody")


def test_costs_of_an_action_take_the_place_of_a_presets(cutline):
    action = ("--action-cost", "20", "--loss", "value", "--success-rate", "25%")
    frame = CASES.assign(value=np.where(TRUTH, "440", ""))
    found = cutline("evaluate", "a.csv", "--preset", "churn", *action, "--json", a=frame).json
    counts, cost = found["models"][0]["confusion"], found["models"][0]["metrics"]["cost"]
    assert cost["value"] == 350 * counts["tp"] + 20 * counts["fp"] + 440 * counts["fn"]
    assert "Leave one kind out" in prose(cutline("evaluate", "a.csv", *action, *COSTS).err)


def test_a_model_that_cannot_keep_the_limits_is_named_and_set_aside(cutline):
    found = cutline("evaluate", *CHURN, "--min-recall", "0.35", "--save", "a.json", "--json").json
    assert [model["set_aside"] for model in found["models"]] == [True, False]
    assert {each["metric"] for each in found["comparisons"]} == {"roc_auc", "average_precision"}
    assert any("“current model” cannot meet the limits" in n["message"] for n in found["notes"])
    assert open_analysis(Path("a.json").read_bytes()).spec.model == "new model"
    named = cutline("report", *CHURN, "--min-recall", "0.35", "--model", "current model")
    assert "“new model” can meet the limits" in prose(named.err)
    assert cutline("check", *CHURN, "--min-recall", "0.35", "--require", "recall>0").status == 2


@pytest.mark.parametrize("is_low", [False, True])
def test_apply_and_the_code_give_the_three_decisions_of_the_bands(cutline, is_low):
    rows = CASES.assign(score=(900 - 500 * CASES["score"]).round()) if is_low else CASES
    options = (
        *SEARCH,
        "--cost-review",
        "4",
        "--max-reviewed",
        "150",
        *["--low-is-positive"] * is_low,
    )
    found = cutline("evaluate", "a.csv", *options, "--save", "a.json", "--json", a=rows).json
    bands = found["models"][0]["bands"]
    assert bands["low"] < bands["high"]
    assert 0 < bands["review"]["cases"] <= 150
    again = cutline("evaluate", "a.csv", "--analysis", "a.json", "--json").json
    assert again["models"] == found["models"]

    applied = cutline("apply", "a.csv", "--analysis", "a.json", "-o", "out.csv", "--json").json
    decisions = pd.read_csv("out.csv")["decision"]
    assert applied["reviewed"] == bands["review"]["cases"]
    for band in ("pass", "review", "flag"):
        assert ((decisions == band) & TRUTH).sum() == bands[band]["positives"]
        assert ((decisions == band) & ~TRUTH).sum() == bands[band]["negatives"]
    assert_code_decides(cutline, rows, decisions)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ((*SEARCH, "--max-reviewed", "9"), "Reviews need a cost"),
        ((*COSTS, "--cost-review", "9"), "Search for the lowest cost"),
        (("--optimize", "f1", "--cost-review", "9"), "Search for the lowest cost"),
        ((*SEARCH, "--cost-review", "-1"), "A review costs from 0"),
        (("--loss", "9", "--success-rate", "25"), "such as 0.3 or 30%"),
        (("--pin", "0.3"), "is not an option"),
        (("--pin", "A,nobody,0.3"), "There is no model"),
        (tuple(f"--pin={n},0.{n}" for n in range(5)), "at most 4"),
        (("--notes", "x" * 501), "room for 500"),
        (("-o", "r.pdf"), "print the .html file"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_remedy(cutline, options, words):
    refused = cutline("report", "a.csv", *options, a=CASES)
    assert (refused.status, words in prose(refused.err)) == (2, True), refused.err


def test_the_page_the_slide_and_the_report_say_the_same_in_the_users_own_text(cutline):
    own = ("--title", "<b>Q1</b> & more", "--notes", "=1+1 \x07 done", "--pin", "=SUM(A1),0.8")
    options = ("a.csv", *SEARCH, "--baseline", "0.5", *own)
    found = cutline("evaluate", *options, "--save", "a.json", "--json", a=CASES).json
    for output in (("-o", "r.html"), ("--one-page", "-o", "p.html"), ("-o", "s.PPTX")):
        assert cutline("report", *options, *output).status == 0
    page, report = (Path(name).read_text("utf-8") for name in ("p.html", "r.html"))
    first = re.search('<section class="brief".*?</section>', page, re.S)[0]
    # In the report, a table is wrapped with the files that it can be saved as.
    report = re.sub(
        r'<div class="cl-exported".*?>\n(.*?</table>\n</div>)\n</div>\n?', r"\1", report, flags=re.S
    )
    assert "".join(report.partition("<main>")[2].split()).startswith("".join(first.split()))
    assert "<script" not in page

    deck = Presentation("s.PPTX")
    [slide] = deck.slides
    assert deck.slide_width * 9 == deck.slide_height * 16
    texts = " ".join(shape.text_frame.text for shape in slide.shapes if shape.has_text_frame)
    fingerprint = open_analysis(Path("a.json").read_bytes()).data.fingerprint
    cut = f"a score of {found['models'][0]['threshold']}"
    for words in ("<b>Q1</b> & more", "=1+1 done", date.today().isoformat(), cut):
        assert words in texts
        assert words in prose(page)
    [chart] = [shape.chart for shape in slide.shapes if shape.has_chart]
    assert fingerprint in report
    assert fingerprint not in texts + page
    today, *_, plan = (option["confusion"] for option in found["options"])
    tp, fp = plan["tp"] - today["tp"], plan["fp"] - today["fp"]
    assert list(chart.series[0].values) == [tp + fp, tp, fp]
    sheet = openpyxl.load_workbook(BytesIO(chart.part.chart_workbook.xlsx_part.blob)).active
    assert all(cell.data_type != "f" for row in sheet.rows for cell in row)


def one_pager(cutline, *flags, **files):
    assert cutline("report", *flags, "--one-page", **files).status == 0
    return prose(Path("report.html").read_text("utf-8"))


def test_a_weak_segment_is_the_caveat_only_where_it_costs_the_plan_much(cutline):
    assert "Islands" not in one_pager(cutline, *CHURN, "--model", "new model")
    broken = np.arange(600) % 2 == 0
    rows = CASES.assign(score=np.where(broken, RNG.random(600).round(2), CASES["score"]))
    rows["sales_area"] = np.where(broken, "West", "East")
    assert "Where sales area is West, only" in one_pager(cutline, "a.csv", *SEARCH, a=rows)


ACTION = ("--action-cost", "15", "--loss", "400", "--success-rate", "0.25")


def test_the_plan_saves_nothing_where_it_is_said_to_break_even(cutline):
    plan = "a.csv", "--threshold", "0.5"
    said = one_pager(cutline, *plan, *ACTION, "--per", "month", a=CASES)
    assert re.search(r"This plan saves about \S+ a month against acting on nobody \(likely", said)
    flagged = CASES["score"] >= 0.5
    rate, cost = re.search(r"falls from 25% to (\S+)%, .*? rises from 15 to (\S+)\.", said).groups()
    reached = (flagged & TRUTH).sum()
    assert float(rate) == pytest.approx(100 * 15 * flagged.sum() / (400 * reached), abs=0.5)
    assert float(cost) == pytest.approx(0.25 * 400 * reached / flagged.sum(), abs=0.5)
    assert f"about {round(reached / 4)} losses prevented a month" in said


def test_a_limit_has_a_price_and_the_saving_keeps_its_reference(cutline):
    free, bound = (
        cutline("evaluate", "a.csv", *SEARCH, *limit, "--json", a=CASES).json["models"][0]
        for limit in ((), ("--min-recall", "0.99"))
    )
    price = bound["metrics"]["cost"]["value"] - free["metrics"]["cost"]["value"]
    assert bound["decision"]["price_of_limits"] == {"min_recall": pytest.approx(price)}
    said = one_pager(cutline, "a.csv", *SEARCH, "--min-recall", "0.99")
    assert "against acting on nobody (likely" in said
    assert f"That limit costs about {float(f'{price:.2g}'):,.0f}." in said


def test_today_s_rule_may_just_miss_a_limit(cutline):
    most = int((CASES["score"] >= 0.5).sum())
    for limit, is_said in ((most - 1, False), (most // 2, True)):
        flags = *SEARCH, "--baseline", "0.5", "--max-flagged", str(limit), "--full"
        assert ("breaks the limits" in cutline("evaluate", "a.csv", *flags, a=CASES).out) == is_said


def test_the_slide_is_wide_throughout_and_names_no_column(cutline):
    rows = CASES.assign(left_flag=TRUTH * 1, clv_eur=400, sent_flag=RULE * 1).drop(columns="actual")
    roles = "--label", "left_flag", "--baseline", "sent_flag", "--loss", "clv_eur"
    odd = "--title", "Q1\x00\x0b\ufffe plan", "--case-word", "cli\x1bent", "--pin", "A,0.7"
    flags = *roles, "--action-cost", "15", "--optimize", "cost", *odd
    assert cutline("report", "a.csv", *flags, "-o", "s.pptx", a=rows).status == 0
    deck = Presentation("s.pptx")
    xml = deck.slides[0].part.blob.decode() + one_pager(cutline, "a.csv", *flags)
    assert not re.search("left_flag|clv_eur|sent_flag|_x00", xml)
    title = deck.slide_master.placeholders[0]
    assert 2 * title.left + title.width == pytest.approx(deck.slide_width, abs=10)


def test_weights_give_no_fraction_of_a_person(cutline):
    frame = CASES.assign(w=RNG.uniform(0.3, 2, 600))
    options = (*SEARCH, "--weight", "w", "--baseline", "0.5", "--cost-review", "3", "--one-page")
    assert cutline("report", "a.csv", *options, a=frame).status == 0
    said = prose(Path("report.html").read_text("utf-8"))
    assert re.findall(r"\b[1-9]\d*\.\d\b", said.partition("Cutline")[0]) == []


def test_many_classes_have_no_one_pager(cutline):
    assert "Choose one of" in prose(cutline("report", "--demo", "digits", "--one-page").err)


@pytest.mark.parametrize(
    "pair",
    [
        "customer customers",
        "policy policies",
        "batch batches",
        "person people",
        "case cases",
        "diagnosis diagnoses",
        "address addresses",
        "house houses",
        "day days",
        "child children",
    ],
)
def test_a_noun_may_be_given_in_either_number(pair):
    one, many = pair.split()
    assert Noun.of(one) == Noun.of(many) == Noun(one, many)


TWO_CUTS = ("evaluate", "--demo", "churn", "--preset", "fraud", "--cost-review", "2")


def test_with_two_cuts_each_figure_says_what_it_counts(cutline):
    flags = (*TWO_CUTS, "--optimize", "cost", "--baseline", "0.5")
    found, said = cutline(*flags, "--json").json, " ".join(cutline(*flags, "--full").out.split())
    bands = found["models"][0]["bands"]
    confusion = found["models"][0]["confusion"]
    assert f"Proposed {confusion['tp'] + confusion['fp']:,} {bands['review']['cases']:,}" in said
    assert "You flag Reviews" in said
    assert "cost" in [each["metric"] for each in found["comparisons"]]


def test_the_one_pager_counts_the_work_that_reviews_add_and_states_todays_rule(cutline):
    cuts = "--threshold", "0.7", "--review-from", "0.3", "--cost-review", "2", "--baseline", "0.5"
    assert cutline("report", "a.csv", *COSTS, *cuts, "--one-page", "-o", "a.html", a=CASES).out
    said, scores = prose(Path("a.html").read_text(encoding="utf-8")), CASES["score"]
    found = (TRUTH & scores.between(0.3, 0.7, "left")).sum()
    assert f"and flag the {found} “gone” cases among them" in said
    assert f"Cases to flag {(scores >= 0.5).sum()} → {(scores >= 0.7).sum() + found} " in said
    assert "Today: every case with a score of 0.50 or more." in said


def test_cuts_in_the_wrong_order_are_refused(cutline):
    outcome = cutline(*TWO_CUTS, "--threshold", "0.5", "--review-from", "0.7")
    assert outcome.status == 2
    assert "Swap the two" in outcome.err
