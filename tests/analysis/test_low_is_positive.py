"""Where low means positive, every threshold stays on the file's own scale."""

import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from cutline.metrics import Costs, evaluate, plots
from cutline.metrics.decision.decision import decide
from cutline.metrics.decision.gains import threshold_table

LOW = "--low-is-positive"


def credit(seed, rows=400):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < 0.25
    scores = {
        f"score_{name}": rng.normal(700 - apart * truth, 50).round(seed % 2 - 1)
        for name, apart in (("a", 90), ("b", 50))
    }
    others = {"w": rng.lognormal(size=rows), "region": rng.choice(list("NS"), rows)}
    return pd.DataFrame({"actual": truth * 1, **scores, **others})


def flipped(node, key=""):
    """The JSON with the sign of each threshold turned."""
    if isinstance(node, dict):
        if key == "other_ranking":
            # Its threshold is an expected gain, which has one sign on either scale.
            return node
        return {name: flipped(value, name) for name, value in node.items()}
    if isinstance(node, list):
        is_range = key in ("chosen", "as_good")
        return [-end for end in node[::-1]] if is_range else [flipped(each) for each in node]
    return -node if key.startswith("threshold") else node


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--threshold=T --segment region",
        "--top 70 --compare-at flagged --weight w",
        "--optimize cost --cost-fp 1 --cost-fn w --max-flagged 60",
        "--optimize youden --min-recall 0.8 --prevalence 0.1 --cost-fn 4",
    ],
)
def test_it_is_the_analysis_of_the_negated_scores(cutline, seed, flags):
    own = credit(seed)
    negated = own.assign(score_a=-own["score_a"], score_b=-own["score_b"])
    run = ("--json", "--save", "a.json")
    usual = cutline("evaluate", "n.csv", *flags.replace("T", "-650").split(), *run, n=negated).json
    low = cutline("evaluate", "o.csv", LOW, *flags.replace("T", "650").split(), *run, o=own).json
    assert low == flipped(usual)
    for model in low["models"]:
        flagged = (own[model["name"]] <= model["threshold"]) & (own["actual"] == 1)
        assert "--weight" in flags or "--prev" in flags or model["confusion"]["tp"] == flagged.sum()
    assert (
        cutline("evaluate", "o.csv", "--analysis", "a.json", "--json").json["models"]
        == low["models"]
    )


def test_sentences_and_the_report_use_the_files_scale(cutline):
    assert (
        "At 650 or less," in cutline("evaluate", "o.csv", LOW, "--threshold=650", o=credit(0)).out
    )
    cutline("report", "o.csv", LOW, "--optimize", "f1")
    report = Path("report.html").read_text("utf-8")
    assert re.search(r"every case with a score of \d+ or less", report)
    assert f"o.csv {LOW} --threshold 6" in report


def test_a_model_worse_than_chance_offers_it(cutline):
    asked = cutline("evaluate", "o.csv", o=credit(0))
    assert (asked.status, asked.out) == (2, "")
    assert asked.err.endswith(f"    cutline evaluate o.csv {LOW}\n")


@pytest.mark.parametrize("flags", [(LOW,), ("--scores-for", "0")])
def test_tiny_probabilities_keep_their_order(cutline, flags):
    own = credit(1)
    p = 10.0 ** ((own["score_a"] - 900) / 6)
    file = pd.DataFrame({"actual": own["actual"], "p": p.clip(upper=1)})
    [model] = cutline("evaluate", "p.csv", *flags, "--json", p=file).json["models"]
    for key, judge in (("roc_auc", roc_auc_score), ("average_precision", average_precision_score)):
        assert model["metrics"][key]["value"] == pytest.approx(judge(own["actual"], -file["p"]))


def test_the_library_takes_it_too():
    own = credit(0)
    scores = own["score_a"]
    model = evaluate(own["actual"], scores, low_is_positive=True)
    table = threshold_table(model)
    assert list(table["threshold"]) == sorted(set(scores)) == list(model.pr_curve().thresholds)
    assert list(table["flagged"]) == [(scores <= cut).sum() for cut in table["threshold"]]
    decision = decide(model, costs=Costs(fp=1, fn=3))
    assert decision.value == (table["fp"] + 3 * table["fn"]).min()
    figure = plots.threshold_figure(model)
    assert (np.diff(np.array(figure.layout.xaxis.ticktext, float)) < 0).all()
    assert (np.diff(figure.data[1].y) <= 0).all()


@pytest.mark.parametrize("cut", [("--top", "30"), ("--threshold", "0.999999999999999")])
def test_a_cut_that_one_minus_cannot_keep_moves_to_the_column(cutline, cut):
    own = credit(1)
    file = pd.DataFrame({"actual": own["actual"], "p": 10.0 ** ((own["score_a"] - 1000) / 6)})
    flags = (*cut, "--baseline", "0.999", "--save", "a.json")
    asked = cutline("evaluate", "p.csv", "--scores-for", "0", *flags, p=file)
    assert (asked.status, asked.out) == (2, "")
    command = shlex.split(asked.err.splitlines()[-1])[1:]
    found = cutline(*command, "--json").json
    counts, today = found["models"][0]["confusion"], found["options"][0]["confusion"]
    assert today["tp"] + today["fp"] == (file["p"] <= 0.001).sum()
    applied = cutline("apply", "p.csv", "--analysis", "a.json", "-o", "out.csv", "--json").json
    last = file["p"].sort_values().iloc[30]
    expected = (file["p"] < last).sum() if "--top" in cut else (file["p"] <= 1e-15).sum()
    assert applied["flagged"] == counts["tp"] + counts["fp"] == expected
