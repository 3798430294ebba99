import subprocess
import sys
import tomllib

import numpy as np
import pandas as pd
import pytest

from cutline.cli.arguments import dashboard_parser
from cutline.cli.dashboard import streamlit_options
from cutline.demos import DEMOS
from scripts.driving import ROOT

FILE = "actual,first,second\nyes,0.9,0.2\nyes,0.4,0.3\nno,0.6,0.4\nno,0.1,0.5\nno,0.2,0.1\n"


def test_the_summary_opens_with_the_answer(cutline):
    out = " ".join(cutline("evaluate", "--demo", "imbalanced").out.split())
    assert "flags 144 of 1,000 cases: it catches 94 of the 100 “fraud” cases" in out
    assert "undefined (no case is flagged)" in out


def test_json_has_the_documented_shape(cutline):
    flags = ("--score", "second", "--score", "first", "--threshold", "0.4", "--json")
    result = cutline("evaluate", "a.csv", *flags, a=FILE).json
    expected = {"format_version": 1, "task": "binary", "rows": 5, "dropped": 0, "positives": 2}
    assert result.items() >= (expected | {"label": "actual", "positive": "yes"}).items()
    assert [model["name"] for model in result["models"]] == ["second", "first"]
    first = result["models"][1]
    assert first["confusion"] == {"tp": 2, "fp": 1, "fn": 0, "tn": 2}
    assert first["metrics"]["roc_auc"]["value"] == pytest.approx(5 / 6)
    assert first["metrics"]["roc_auc"].keys() == {"value", "low", "high", "se"}
    assert "worse_than_chance" in [note["code"] for note in result["notes"]]


def test_undefined_metrics_are_null_with_a_reason(cutline):
    result = cutline("evaluate", "a.csv", "--json", a="actual,score\n0,0.2\n0,0.3\n").json
    assert result["models"][0]["metrics"]["roc_auc"] == {
        "value": None,
        "low": None,
        "high": None,
        "reason": "there are no positive cases",
    }


def test_a_demo_judged_for_its_other_class_turns_its_scores_round(cutline):
    result = cutline("evaluate", "--demo", "ranking", "--positive", "irrelevant", "--json").json
    assert result["models"][0]["metrics"]["roc_auc"]["value"] == pytest.approx(10 / 12)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["missing.csv"], "Cannot open “missing.csv”"),
        (["."], "Parquet"),
        (["empty.csv"], "The file is empty"),
        (["a.csv", "--label", "truth"], "columns are “actual”, “first”, “second”. (--label)"),
        (["a.csv", "--positive", "maybe"], "Choose one of “no”, “yes”"),
        (["a.csv", "--threshold", "nan"], "not a finite number"),
        (["--demo", "nothing"], "“imbalanced”"),
        ([], "FILE --demo is required"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(cutline, arguments, said):
    outcome = cutline("evaluate", *arguments, a=FILE, empty="")
    assert (outcome.status, outcome.out) == (2, "")
    assert said in outcome.err


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_reader_that_stops_early_gets_no_traceback(unbuffered, monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    command = [sys.executable, "-m", "cutline", "evaluate", "--demo", "ranking"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0


def test_the_dashboard_refuses_an_unreadable_file_before_it_starts(cutline):
    outcome = cutline("empty.csv", empty="")
    assert outcome.status == 2
    assert "The file is empty" in outcome.err


def test_the_server_listens_on_loopback_unless_told_otherwise():
    config = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())
    assert config["server"]["address"] == "127.0.0.1"
    assert config["browser"]["gatherUsageStats"] is False
    assert streamlit_options(dashboard_parser().parse_args([])) == {}
    assert streamlit_options(dashboard_parser().parse_args(["--host", "team-server"])) == {
        "server.address": "team-server",
        "server.allowedHosts": ["team-server", "localhost"],
    }


@pytest.mark.parametrize("arguments", [["--help"], ["evaluate", "--demo", "imbalanced"]])
def test_commands_import_neither_streamlit_nor_plotly(arguments, tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "cutline", *arguments]
    imports = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True)
    packages = {line.rpartition("| ")[2].strip() for line in imports.stderr.splitlines()}
    assert "argparse" in packages
    assert not {"streamlit", "plotly"} & packages


def test_a_number_that_could_be_two_is_refused_and_a_count_groups_thousands(cutline):
    demo = ("evaluate", "--demo", "churn", "--score", "new model", "--json")
    for flag in ("--threshold", "--cutoff", "--cost-fn", "--min-recall"):
        assert "“1,000” could be a decimal mark" in cutline(*demo, flag, "1,000").err
    assert cutline(*demo, "--top", "1.000").json == cutline(*demo, "--top", "1000").json


@pytest.mark.parametrize("flags", ["churn", "churn --preset churn --optimize cost", "digits"])
def test_the_summary_fits_a_screen_and_is_plain_when_piped(cutline, flags):
    out = cutline("evaluate", "--demo", *flags.split()).out
    assert (
        len(out.splitlines())
        <= 36
        < len(cutline("evaluate", "--demo", *flags.split(), "--full").out.splitlines())
    )
    assert max(map(len, out.splitlines())) <= 100
    assert "\x1b" not in out


def test_models_are_compared_at_equal_workload_or_at_the_goal(cutline):
    rows = pd.read_csv(DEMOS["churn"].path)
    truth, old = rows["outcome"] == "churned", rows["current model"] >= 0.5
    found = cutline("evaluate", "--demo", "churn", "--json").json["comparisons"]
    [recall] = [each for each in found if each["metric"] == "recall"]
    new = rows["new model"] >= recall["threshold_b"]
    assert old.sum() - 2 <= new.sum() <= old.sum()
    assert recall["difference"] == pytest.approx(old[truth].mean() - new[truth].mean())
    said = " ".join(cutline("evaluate", "--demo", "churn").out.split())
    assert f"catches {new[truth].sum() - old[truth].sum()} more" in said

    priced = "evaluate", "--demo", "churn", "--preset", "churn"
    best = cutline(*priced, "--optimize", "cost", "--json").json["comparisons"]
    assert cutline(*priced, "--json").json["comparisons"] == best
    assert "For your goal, use “new model”" in cutline(*priced).out


@pytest.mark.parametrize(
    ("flags", "said"),
    [(("--top", "300"), "At this workload, use “B”"), (("--optimize", "f1"), " in F1 (95%")],
)
def test_the_verdict_is_at_the_users_goal(cutline, flags, said):
    rng = np.random.default_rng(0)
    truth = rng.random(4000) < 0.25
    # B is sure of a third of the positives, and knows little of the rest.
    sure = truth & (rng.random(4000) < 0.35)
    scores = {"A": rng.normal(0.9 * truth), "B": rng.normal(0.1 * truth + 5 * sure)}
    rows = pd.DataFrame({"y": truth * 1, **scores})
    roles = "--label", "y", "--score", "A", "--score", "B"
    assert said in " ".join(cutline("evaluate", "a.csv", *roles, *flags, a=rows).out.split())
