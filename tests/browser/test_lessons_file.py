import io
import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from reading_pages import threshold
from sklearn import metrics as sk
from test_accessible import assert_holds_at_every_width, serious_faults
from test_lessons import faults_on_a_phone

from cutline.cli.main import run
from cutline.demos import DEMOS
from cutline.lessons import CHAPTERS
from cutline.metrics import CATALOGUE, Confusion
from cutline.metrics.formatting import format_value
from cutline.metrics.metric import CountMetric

LESSONS = [key for key in CHAPTERS if key != "glossary"]
EXERCISES = """async ([lesson, seeds]) => {
  const { exercisesOf } = await import("cutline/lessons/exercises.js");
  return seeds.map((seed) => exercisesOf(lesson, seed));
}"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    path = tmp_path_factory.mktemp("lessons") / "lessons.html"
    assert run(["lessons", "-o", str(path)]) == 0
    assert path.stat().st_size < 6_000_000
    return path


@pytest.fixture
def go(open_file, path):
    page = open_file(path, has_charts=False)

    def to(address):
        page.goto(f"{path.as_uri()}#{address}")
        article = page.locator(f"#{address.partition('/')[0]}")
        article.locator(".cl-view").first.wait_for()
        expect(article.locator("[data-module]:empty")).to_have_count(0)
        return page, article

    return to


@pytest.mark.parametrize("key", LESSONS)
def test_each_lesson_and_its_exercises_work_from_disk(go, key):
    page, article = go(f"{key}/Ada")
    assert page.locator("h1:visible").count() == 1
    view = article.locator(".cl-view").first
    before = view.inner_text()
    if key == "roc_or_pr":
        view.get_by_role("button", name="Swap the top two").click()
    else:
        view.get_by_role("slider").first.press("End")
    assert view.inner_text() != before

    [exercises] = page.evaluate(EXERCISES, [key, ["ada "]])
    panels = article.locator(".cl-exercise:not(.cl-quiz)")
    assert panels.count() == len(exercises) >= 3
    for panel, exercise in zip(panels.all(), exercises, strict=True):
        for is_right in (False, True):
            for field, blank in zip(panel.locator("input").all(), exercise["blanks"], strict=True):
                field.fill(typed(blank, is_right))
            assert not re.search("[✓✗]", panel.inner_text())
            assert panel.locator("[aria-invalid=true]").count() == 0
            panel.get_by_role("button", name="Check").click()
            said = panel.get_by_role("status").inner_text()
            assert ("✓ Right." if is_right else "Not quite.") in said
            assert exercise["blanks"][0]["working"] in said
        field.fill("0")
        assert "Right." not in panel.inner_text()


def typed(blank, is_right):
    if blank["kind"] == "threshold":
        return str(blank["lengths"][-1] * is_right)
    if blank["kind"] == "count":
        return f"{blank['answer'] + (not is_right):,}"
    answer = blank["answer"] + 0.002 * (not is_right) * (-1 if blank["answer"] > 0.5 else 1)
    return f"{answer:.1%}" if blank["kind"] == "share" else f"{answer:.3f}".replace(".", ",")


def cases_of(exercise):
    """The truth, and the scores or else the flags."""
    if "cases" in exercise:
        return (np.array([c[name] for c in exercise["cases"]]) for name in ("positive", "score"))
    sizes = [exercise["counts"][cell] for cell in ("tp", "fn", "fp", "tn")]
    return np.repeat([True, True, False, False], sizes), np.repeat([1, 0, 1, 0], sizes)


def expected(name, exercise):
    """The answers, from the question as a student reads it."""
    told = re.findall(r"\d[\d,]*(?:\.\d+)?", exercise["question"])
    n = [float(number.replace(",", "")) for number in told]
    if "cases" not in exercise and "counts" not in exercise:
        return of_story(name, n)
    y, s = cases_of(exercise)
    flags = s >= (n[0] if name in ("matrix 0", "roc 0", "trust 2") else 0.5)
    flags = np.arange(len(y)) < n[0] if name == "roc_or_pr 0" else flags
    y, s = (np.append(False, y), np.append(2, s)) if name == "roc_or_pr 2" else (y, s)
    if name in ("roc 1", "roc_or_pr 1", "roc_or_pr 2"):
        return [sk.roc_auc_score(y, s), sk.average_precision_score(y, s)][: 1 + (name != "roc 1")]
    tn, fp, fn, tp = sk.confusion_matrix(y, flags).ravel()
    precision, recall = sk.precision_score(y, flags, zero_division=0), sk.recall_score(y, flags)
    true_negative = sk.recall_score(~y, ~flags)
    return {
        "accuracy 0": lambda: [sk.accuracy_score(y, flags), 1 - y.mean()],
        "matrix 0": lambda: [tp, fn, fp, tn],
        "matrix 1": lambda: [recall, true_negative, 1 - true_negative],
        "precision 0": lambda: [precision, recall, sk.f1_score(y, flags)],
        "roc 0": lambda: [1 - true_negative, recall],
        "roc_or_pr 0": lambda: [precision, recall],
        "costs 0": lambda: [n[0] * fn + n[1] * fp, n[0] * y.sum()],
        "trust 1": lambda: [sk.brier_score_loss(y, s)],
        "trust 2": lambda: [precision, recall],
    }.get(name, lambda: best_lengths(name, n, y))()


def best_lengths(name, n, y):
    tp, fp = np.cumsum(y), np.cumsum(~y)
    fn, flagged = y.sum() - tp, tp + fp
    merit, allowed = {
        "accuracy 2": lambda: (tp - fp, True),
        "matrix 2": lambda: (-flagged, fn <= n[0]),
        "precision 2": lambda: (tp, 100 * tp >= n[0] * flagged),
        "roc 2": lambda: (tp, 100 * fp <= n[0] * fp[-1]),
        "costs 2": lambda: (-n[0] * fn - n[1] * fp, flagged <= n[2]),
    }[name]()
    merit = np.where(allowed, merit, -np.inf)
    assert np.isfinite(merit.max())
    return list(flagged[merit == merit.max()])


def of_story(name, n):
    def bayes(share):
        return share * n[0] / (share * n[0] + (1 - share) * n[1])

    def matrix(tp, fp):
        return [tp, n[1] - tp, fp, n[0] - n[1] - fp]

    return {
        "accuracy 1": lambda: [1 - n[1] / n[0], 0],
        "precision 1": lambda: matrix(tp := n[1] * n[2] / 100, tp * (100 / n[3] - 1)),
        "baselines 0": lambda: matrix(n[1] * n[2] / 100, (n[0] - n[1]) * n[3] / 100),
        "baselines 1": lambda: [bayes(n[2] / 100), bayes(n[3] / 100)],
        "baselines 2": lambda: [0.5, n[1] / n[0]],
        "costs 1": lambda: [n[1] / (n[0] + n[1])],
        "trust 0": lambda: [n[0] * n[1], n[2] / n[0]],
    }[name]()


def test_the_answers_are_right_for_many_seeds_and_the_numbers_differ(go):
    page, _ = go("accuracy")
    for key in LESSONS:
        sheets = page.evaluate(EXERCISES, [key, [str(seed) for seed in range(30)]])
        assert len(set(map(str, sheets))) == 30
        for place, exercise in (pair for sheet in sheets for pair in enumerate(sheet)):
            blanks = exercise["blanks"]
            answers = blanks[0].get("lengths") or [blank["answer"] for blank in blanks]
            assert answers == pytest.approx(expected(f"{key} {place}", exercise)), exercise
            assert all(b["answer"] == int(b["answer"]) for b in blanks if b["kind"] == "count")


def test_a_sheet_and_its_key_print_the_exercises_of_a_seed(go):
    page, article = go("sheet/class%207b")
    [exercises] = page.evaluate(EXERCISES, ["costs", ["class 7b"]])

    def printed():
        pages = PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
        return "".join("".join(each.extract_text() for each in pages).split())

    working = "".join(exercises[0]["blanks"][0]["working"].split())
    sheet = printed()
    assert "".join(exercises[1]["question"].split()[:9]) in sheet
    assert "seedclass7b" in sheet
    assert working not in sheet
    assert "Print" not in sheet
    article.get_by_role("button", name="Answer key").click()
    assert working in printed()


def test_the_cheapest_threshold_is_that_of_brute_force(go):
    _, article = go("costs")
    rows = pd.read_csv(DEMOS["churn"].path)
    truth, scores = (rows["outcome"] == "churned").to_numpy(), rows["current model"].to_numpy()
    flags = scores >= np.arange(101)[:, None] / 100
    costs = 100 * (truth & ~flags).sum(axis=1) + 15 * (~truth & flags).sum(axis=1)
    sentence = article.locator(".cl-headline")
    assert (
        f"is {costs.argmin() / 100:.2f}. The usual 0.50 would cost ${costs[50] - costs.min():,}"
        in (sentence.inner_text())
    )
    article.get_by_label("Calls you can make").fill("3")
    limited = np.where(flags.sum(axis=1) <= 2000, costs, np.inf)
    assert f"is {limited.argmin() / 100:.2f}." in sentence.inner_text()


@pytest.mark.parametrize("counts", [(30, 10, 25, 935), (0, 7, 0, 9), (1, 40, 50, 2)])
def test_typed_counts_give_the_library_s_metrics(go, counts):
    _, article = go("matrix")
    for field, count in zip(article.locator(".cl-typed input").all(), counts, strict=True):
        field.fill(str(count))
    tp, fn, fp, tn = counts
    for key, estimate in of_counts(Confusion(tp, fp, fn, tn)).items():
        shown = article.locator(f'.cl-tile[data-metric="{key}"] .cl-value').inner_text()
        assert shown == format_value(CATALOGUE[key], estimate.value)


SEARCHES = {
    "ROC AUC": "AUC-ROC|ROC-AUC|auc|AUCROC|roc_auc_score|AUC score|area under curve|C statistic",
    "ROC curve": "ROC|roc curves|receiver-operating characteristic|what is a ROC curve?",
    "Average precision": "PR-AUC|AUC-PR|AP|average_precision_score",
    "Precision-recall curve": "PR curve|precision/recall curve|recall vs precision",
    "Confusion matrix": "confusion matrix|confusion_matrix|Confusion|2x2|confusion matrices",
    "Threshold": "threshold|cutoff|cut off|treshold",
    "False positive": "type 1 error|Type I|type-one|error of type 1|FP|false positives|\u03b1",
    "False negative": "type 2 error|type II error|type2|Type Ⅱ error|FN",
    "True positive": "TP|true positives",
    "True negative": "TN",
    "False positive rate": "FPR|type 1 error rate|false-positive rate",
    "F1": "F1 score|f1_score|F₁|F-1|f measure",
    "F-beta": "F-β|Fβ|fbeta|F beta score|F2|F0.5",
    "Recall": "Sensitivity|recall score|TPR|sensitivty",
    "Precision": "precision|PPV|precission",
    "Specificity": "specifity",
    "Cohen's kappa": "κ|Cohen’s κ|cohen kappa|cohen_kappa_score",
    "Matthews correlation": "Matthews correlation coefficient|Matthew's|φ coefficient",
    "Youden's J": "Youden’s J|youdens j statistic",
    "Positive likelihood ratio": "LR+",
    "Negative likelihood ratio": "LR-|lr −",
    "Log loss": "logloss|cross entropy",
    "Calibration": "calibration|reliability diagram",
    "95% interval": "interval|confidence intervals|95% CI",
    "Standardised partial AUC": "standardized partial AUC",
    "Macro, micro and weighted averages": "macro F1|micro-average|weighted recall",
    "One against the rest": "one vs rest|OvR",
    "Class imbalance": "imbalanced",
    "Score": "score",
    "p-value": "p value",
    "Prevalence": "base rate",
}
FIRST_FOUND = """(field, texts) => texts.map((text) => {
  field.value = text;
  field.dispatchEvent(new Event("input"));
  const titles = [...field.closest("article").querySelectorAll("h2")];
  return titles.find((title) => title.checkVisibility())?.textContent ?? null;
})"""


def test_the_glossary_finds_names_as_people_write_them(go):
    _, article = go("glossary")
    wanted = {text: name for name, texts in SEARCHES.items() for text in texts.split("|")}
    wanted |= {name: name for name in article.locator("h2").all_inner_texts()}
    wanted |= {"banana": None, "constructor": None}
    found = article.get_by_role("textbox").evaluate(FIRST_FOUND, list(wanted))
    assert dict(zip(wanted, found, strict=True)) == wanted


def test_the_third_lesson_shows_its_threshold(go):
    page, article = go("precision")
    article.get_by_role("slider", name="Threshold", exact=True).press("PageUp")
    shown = re.match(r"At (\S+) ", article.locator(".cl-headline").inner_text())
    assert float(shown[1]) == threshold(page) > 0.5


def test_each_step_of_the_walk_is_told_and_a_tie_goes_diagonally(go):
    _, article = go("roc")
    told = []
    for _ in range(4):
        article.get_by_role("button", name="Step").click()
        told += article.locator(".cl-headline").all_inner_texts()
    assert [text.split()[-1] for text in told] == ["right.", "up.", "right.", "diagonally."]
    assert "0.33 adds 1 positive and 1 negative, which tie" in told[-1]
    assert article.locator(".cl-pairs").inner_text().count("½") == 1
    article.get_by_role("slider").first.press("End")
    assert f"AUC {28.5 / 35:.3f}" in article.inner_text()


def test_swapping_two_positives_says_that_nothing_changes(go):
    _, article = go("roc_or_pr")
    article.get_by_role("button", name="Case B").press("ArrowRight")
    article.get_by_role("button", name="Swap the top two").click()
    assert "both positive" in article.inner_text()


def test_on_a_phone_the_slider_and_both_curves_share_the_screen(go):
    page, article = go("baselines")
    page.set_viewport_size({"width": 390, "height": 700})
    top = article.get_by_role("slider").first.bounding_box()["y"]
    curve = article.get_by_role("img", name="Precision-recall").bounding_box()
    assert curve["y"] + curve["height"] - top < 660


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_file_has_no_serious_fault_and_holds_at_every_width(go, scheme):
    for key in [*CHAPTERS, "sheet"]:
        page, _ = go(key)
        page.emulate_media(color_scheme=scheme)
        assert serious_faults(page, ["html"]) == []
        assert_holds_at_every_width(page)
        assert faults_on_a_phone(page) == []


def test_the_address_and_the_seed_agree(go):
    page, article = go("costs/Tom&Ann+1")
    expect(article.get_by_label("Seed")).to_have_value("Tom&Ann+1")
    article.get_by_role("button", name="New numbers").click()
    assert page.url.endswith(f"#costs/{article.get_by_label('Seed').input_value()}")


def test_back_returns_to_the_place_and_keeps_the_seed_and_the_answers(go):
    page, article = go("costs/7b")
    article.get_by_role("link", name="Next").click()
    seed = page.locator("#trust").get_by_label("Seed")
    seed.fill("Ada")
    seed.press("Enter")
    page.go_back()
    expect(article.get_by_role("link", name="Next")).to_be_in_viewport()
    assert article.get_by_label("Seed").input_value() == "Ada"
    assert page.url.endswith("#costs/Ada")

    answer = article.get_by_label("Cost of the model")
    answer.fill("12")
    go("costs/8c")
    expect(answer).to_have_value("")
    go("costs/ada")
    page.reload()
    expect(answer).to_have_value("12")


def of_counts(counts):
    return {k: m.estimate(counts) for k, m in CATALOGUE.items() if isinstance(m, CountMetric)}
