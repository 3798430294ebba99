"""`cutline plot`, `table` and `plan`, and the methods paragraph."""

from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader
from sklearn import metrics as sk

import cutline as library

RNG = np.random.default_rng(0)
TRUTH = RNG.random(400) < 0.3
ROWS = pd.DataFrame(
    {
        "label": np.where(TRUTH, "ill", "well"),
        "new": (1 / (1 + np.exp(1.5 - 1.5 * TRUTH - RNG.normal(size=400)))).round(3),
        "old": (1 / (1 + np.exp(1.5 - 1.3 * TRUTH - RNG.normal(size=400)))).round(2),
        "site": RNG.choice(["north", "south"], 400),
        "day": pd.date_range("2025-01-01", periods=400, freq="8h").astype(str),
        "fold": np.arange(400) % 3,
        "split": np.where(np.arange(400) % 2, "validation", "test"),
    }
)
BOTH = "rows.csv", "--positive", "ill", "--score", "new", "--score", "old"
ONE = *BOTH[:5], "--threshold", "0.3"
EVERYTHING = *BOTH[:5], "--cost-fn", "9", "--cost-fp", "1", "--optimize", "cost"
EVERYTHING += (
    "--segment",
    "site",
    "--time",
    "day",
    "--fold",
    "fold",
    "--tune-on",
    "split=validation",
)
FIGURES = [
    "roc",
    "pr",
    "matrix",
    "distribution",
    "threshold",
    "calibration",
    "recalibration",
    "cost",
    "workload",
    "gains",
    "lift",
    "decision_curve",
    "confirmation",
    "periods",
    "folds",
    "segment_roc_auc",
]
ODD = "Ωμέγα $x^2$ <b>&amp; نموذج | _a_ %1 " + "a_very_long_word_" * 6


@pytest.fixture
def made(cutline):
    def make(*arguments, name, rows=ROWS):
        outcome = cutline(*arguments, "-o", name, rows=rows)
        assert outcome.status == 0, outcome.err
        return Path(name)

    return make


def words_in(path):
    texts = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    return " ".join("".join(each.itertext()) for each in texts).replace("\u200e", "")


@pytest.mark.parametrize("name", FIGURES)
def test_every_figure_is_drawn_inside_its_page_and_has_its_numbers(made, name):
    picture = Image.open(made("plot", *EVERYTHING, "--figure", name, name="f.png")).convert("L")
    pixels = np.array(picture)
    assert picture.width == pytest.approx(85 / 25.4 * 300, abs=1)
    assert min(pixels[[0, -1]].min(), pixels[:, [0, -1]].min()) == 255
    assert pixels.min() < 50
    assert len(pd.read_csv(made("plot", *EVERYTHING, "--figure", name, name="f.csv"))) > 1


@pytest.mark.parametrize("name", ["matrix", "roc", "pr", "distribution", "threshold"])
def test_many_classes_have_their_figures(made, name):
    assert words_in(made("plot", "--demo", "digits", "--figure", name, name="f.svg"))


def test_the_curves_numbers_are_scikit_learns(made):
    found = pd.read_csv(made("plot", *BOTH, name="f.csv"))
    assert list(found.model.unique()) == ["new", "old"]
    expected = sk.roc_curve(TRUTH, ROWS.old, drop_intermediate=False)
    own = found[found.model == "old"]
    np.testing.assert_allclose([own.fpr, own.recall, own.threshold], expected)


def test_the_legend_and_the_table_give_the_numbers_of_the_json(cutline, made):
    asked = *BOTH, "--optimize", "youden", "--partial-auc", "0.8", "--beta", "2"
    legend = words_in(made("plot", *asked, name="f.svg"))
    table = pd.read_csv(made("table", *asked, name="t.csv"), index_col=0)
    for model in cutline("evaluate", *asked, "--json").json["models"]:
        name, auc = model["name"], model["metrics"]["roc_auc"]
        assert "{}: AUC {value:.3f} (95% CI {low:.3f} to {high:.3f})".format(name, **auc) in legend
        assert f"threshold {model['threshold']}" in legend
        assert table.loc["Threshold", name] == model["threshold"]
        for row, key in (("F2", "f_beta"), ("Positive likelihood ratio", "lr_positive")):
            own = table.loc[row, [name, f"{name}, 95% low", f"{name}, 95% high"]].tolist()
            assert own == pytest.approx([*model["metrics"][key].values()])


def test_the_size_is_exact_and_a_pdf_has_real_text(made):
    [page] = PdfReader(made("plot", *ONE, "--width", "180", name="f.pdf")).pages
    assert float(page.mediabox.width) == pytest.approx(180 / 25.4 * 72)
    assert "Threshold 0.30" in page.extract_text()
    with Image.open(made("plot", *ONE, "--width", "127", "--dpi", "100", name="f.png")) as picture:
        assert (picture.width, round(picture.info["dpi"][0])) == (500, 100)


def test_the_curves_options_reach_the_figure_and_the_saved_analysis(made):
    how = "--band", "--log-fpr", "--clinical-axes", "--zoom", "recall=50:100%"
    words = words_in(first := made("plot", *ONE, *how, "--save", "a.json", name="f.svg"))
    for part in (
        "0.1% 1% 10% 100% 1 − specificity",
        "specificity 60% 80% 100% Sensitivity",
        "confidence band",
    ):
        assert part in words
    again = made("plot", "rows.csv", "--analysis", "a.json", name="g.svg")
    assert again.read_bytes() == first.read_bytes()


@pytest.mark.parametrize("name", ["roc", "matrix", "distribution"])
def test_an_odd_name_is_whole_and_stays_text(made, name):
    rows = ROWS.assign(label=np.where(TRUTH, ODD, "well")).rename(columns={"new": ODD})
    asked = "plot", "rows.csv", "--positive", ODD, "--score", ODD, "--figure", name
    assert ODD.replace(" ", "") in words_in(made(*asked, name="f.svg", rows=rows)).replace(" ", "")
    pixels = np.array(Image.open(made(*asked, name="f.png", rows=rows)).convert("L"))
    assert min(pixels[[0, -1]].min(), pixels[:, [0, -1]].min()) == 255


def test_a_character_that_no_font_has_is_never_drawn_as_a_box(cutline, made, monkeypatch):
    monkeypatch.setattr("matplotlib.font_manager.findSystemFonts", list)
    rows = ROWS.rename(columns={"new": "\U00013000"})
    asked = "plot", "rows.csv", "--positive", "ill", "--score", "\U00013000"
    outcome = cutline(*asked, "-o", "f.png", rows=rows)
    assert (outcome.status, Path("f.png").exists()) == (2, False)
    assert ".svg" in outcome.err
    assert "\U00013000" in words_in(made(*asked, name="f.svg", rows=rows))


def test_a_tables_text_stays_text_in_every_format(made):
    names = ["=1+1", "{=A1}", "a|b & 5% _c_ \\x"]
    rows = ROWS.assign(site=np.resize(names, 400))
    asked = "table", *ONE, "--segment", "site", "--table", "segments"
    sheet = openpyxl.load_workbook(made(*asked, name="t.xlsx", rows=rows)).active
    assert {(cell.value, cell.data_type) for cell in sheet["A"][1:]} == {(n, "s") for n in names}
    assert isinstance(sheet["C2"].value, float)
    assert "'=1+1" in made(*asked, name="t.csv", rows=rows).read_text("utf-8")
    assert r"| a\|b & 5% \_c\_ \\x |" in made(*asked, name="t.md", rows=rows).read_text("utf-8")
    latex = made(*asked, name="t.tex", rows=rows).read_text("utf-8")
    assert r"a\textbar{}b \& 5\% \_c\_ \textbackslash{}x &" in latex


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["plot", "-o", "f.jpg"], ".svg, .png or .pdf"),
        (["plot", "-o", "rows.csv"], "overwrite"),
        (["plot", "-o", "f.png", "--figure", "pie"], "“roc”"),
        (["plot", "-o", "f.png", "--figure", "cost"], "needs costs"),
        (["plot", "-o", "f.png", "--width", "8.5"], "50 to 500 mm"),
        (["plot", "-o", "f.png", "--zoom", "fpr=0:10"], "0:10%"),
        (["plot", "-o", "f.png", "--zoom", "x=0:1"], "fpr, recall or precision"),
        (["table", "-o", "t.docx"], ".xlsx"),
        (["report", "-o", "figure.png"], "cutline plot"),
        (["report", "-o", "table.csv"], "cutline table"),
        (["evaluate", "--optimize", "f_beta"], "--beta"),
        (["evaluate", "--tile", "partial_auc"], "least specificity"),
        (["evaluate", "--partial-auc", "90"], "such as 0.9"),
    ],
)
def test_a_refusal_names_its_remedy(cutline, arguments, words):
    outcome = cutline(*arguments, *BOTH, rows=ROWS)
    assert (outcome.status, outcome.out) == (2, "")
    assert words in outcome.err


def test_a_view_gives_the_commands_files(made):
    figure = made("plot", *ONE, "--band", "--zoom", "fpr=0:0.2", name="f.svg")
    view = library.show("rows.csv", positive="ill", score="new")
    view.threshold = 0.3
    plot = view.plot("roc", "own.svg", band=True, zoom={"fpr": (0, 0.2)})
    assert Path("own.svg").read_bytes() == figure.read_bytes() == plot._repr_svg_().encode()
    assert "band" not in view.plot("roc")._repr_svg_()
    assert view.table().to_latex() == made("table", *ONE, name="t.tex").read_text("utf-8")
    assert view.plot("matrix").to_frame().iloc[0, 1] == view.counts.tp


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ([], "the model's default threshold"),
        (["--threshold", "0.3"], "0.30 or more. This threshold was set by the analyst"),
        (["--optimize", "youden"], "maximise Youden's J, on these same cases"),
        (["--optimize", "recall", "--min-specificity", "0.9"], "with at least 90% specificity"),
        (["--optimize", "f1", "--tune-on", "split=validation"], "on 200 other cases"),
        (["--group", "day"], "cluster"),
        (["--weight", "old"], "bootstrap"),
        (["--score", "old"], "DeLong's paired test"),
        (["--only", "site=north"], "where “site” was “north”"),
    ],
)
def test_the_methods_say_what_was_done(cutline, more, said):
    [paragraph] = cutline("evaluate", *BOTH[:5], *more, "--methods", rows=ROWS).out.splitlines()
    assert said in paragraph
    assert paragraph.endswith("Cutline 0.1.0.")


def test_a_wide_interval_and_an_open_verdict_say_what_they_would_take(cutline):
    said = " ".join(cutline("evaluate", *BOTH, rows=ROWS).out.split())
    needed = cutline("evaluate", *BOTH, "--json").json["models"][0]["cases_needed"]
    most = max(needed, key=lambda each: each["negatives"])
    assert "take about {positives:,} positives and {negatives:,} negatives".format(**most) in said
    assert "would show it four times in five" in said
    wide = cutline("evaluate", *BOTH, "--interval-width", "0.9", "--json").json
    assert wide["models"][0]["cases_needed"] == []
    gate = cutline("check", *ONE, "--require", "roc_auc>=0.82")
    assert "negatives would settle it" in gate.out


def test_a_plan_needs_no_data(cutline):
    found = cutline("plan", "--sensitivity", "90%", "--prevalence", "0.1", "--json").json
    assert found["cases_needed"] == [{"metric": "recall", "positives": 150, "negatives": 1300}]


def test_a_broken_floor_on_specificity_did_not_hold(cutline):
    asked = *BOTH[:5], "--optimize", "recall", "--min-specificity", "0.9", "--save", "a.json"
    assert cutline("evaluate", *asked, "--json", rows=ROWS).json["models"][0]["decision"]
    later = ROWS.assign(new=ROWS.new**0.5)
    found = cutline("evaluate", "later.csv", "--analysis", "a.json", "--json", later=later).json
    confirmation = found["models"][0]["confirmation"]
    assert confirmation["held"] is False
    assert "Specificity is" in confirmation["reason"]


@pytest.mark.parametrize("demo", ["churn", "digits"])
def test_the_report_is_under_a_megabyte(made, demo):
    assert made("report", "--demo", demo, name="r.html").stat().st_size < 1e6


REVIEWS = "--cost-fp", "5", "--cost-fn", "20", "--cost-review", "1", "--optimize", "cost"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ((*ONE, "--prevalence", "0.01"), "This is a what-if"),
        ((*BOTH[:5], *REVIEWS), "are reviewed"),
        ((*ONE, "--weight", "old"), "weighted by “old”"),
        (BOTH, "Model “new”"),
    ],
)
def test_a_caveat_leaves_with_the_file(made, options, said):
    assert said in words_in(made("plot", *options, "--figure", "distribution", name="f.svg"))
    for name in ("t.md", "t.csv"):
        text = made("table", *options, "--table", "post_test", name=name).read_text("utf-8")
        assert said in text


def test_a_what_if_names_the_cases_that_were_seen(made):
    figure = made("plot", *ONE, "--prevalence", "0.01", "--figure", "distribution", name="f.svg")
    assert f"ill (n = {TRUTH.sum()})" in words_in(figure)


def test_the_table_has_each_model_at_the_threshold_asked_for(made):
    table = pd.read_csv(made("table", *BOTH, "--threshold", "0.4", name="t.csv"), index_col=0)
    assert float(table.loc["Recall", "old"]) == pytest.approx(
        sk.recall_score(TRUTH, ROWS.old >= 0.4)
    )
    assert "flagging as many cases" in words_in(made("plot", *BOTH, name="f.svg"))


def test_adjusted_intervals_say_so(made):
    rows = ROWS.assign(third=(ROWS.new + ROWS.old) / 2)
    table = "table", *BOTH, "--table", "differences"
    assert "Holm" not in made(*table, name="t.md", rows=rows).read_text("utf-8")
    assert "Holm" in made(*table, "--score", "third", name="t.md", rows=rows).read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        (("--top", "50"), "and flags 50 cases", "default"),
        (("--volume", "10000"), "scaled to 10,000", "prevalence of"),
        (("--score", "old", "--group", "fold"), "cluster-robust test", "DeLong"),
        (("--optimize", "f1", "--fold", "fold"), "For each fold", "analyst"),
    ],
)
def test_the_methods_name_the_design(cutline, options, said, unsaid):
    paragraph = " ".join(
        cutline("evaluate", *BOTH[:5], *options, "--methods", rows=ROWS).out.split()
    )
    assert said in paragraph
    assert unsaid not in paragraph
