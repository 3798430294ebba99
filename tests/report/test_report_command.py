import html
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

_rng = np.random.default_rng(0)
_truth = _rng.random(5000) < 0.3
FRAME = pd.DataFrame(
    {
        "customer": [f"secret-{number}" for number in range(5000)],
        "diagnosis": _rng.choice(["secret-a", "secret-b"], 5000),
        "actual": np.where(_truth, "it's -gone", "kept"),
        "first score": _rng.normal(_truth, 1),
        "second score": _rng.normal(2 * _truth, 1),
        "n": _rng.integers(1, 5, 5000),
        "w": _rng.lognormal(size=5000),
    }
)


def written(cutline, *arguments, **files):
    outcome = cutline(*arguments, **files)
    assert outcome.status == 0, outcome.err
    return Path("report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "flags",
    [
        "a.csv --threshold=-0.25 --model 'second score'",
        "a.csv --optimize cost --cost-tp=-40 --cost-fp 5 --min-precision 0.5 --prevalence 0.1",
        "--demo churn --preset churn --optimize cost --max-flagged 2000 --only region=North",
        "a.csv --weight w",
        "a.csv --count n",
        "a.csv --scores-for kept --no-low-is-positive",
        "--demo housing --top 20",
        "--demo digits --threshold 0.8",
        "--demo digits --positive 8",
    ],
)
def test_the_command_in_a_report_makes_that_report(cutline, flags):
    report = written(cutline, "report", *shlex.split(flags), a=FRAME)
    assert len(report.encode()) < 6_000_000
    command = html.unescape(re.search("<pre>(cutline .*?)</pre>", report)[1])
    again = written(cutline, *shlex.split(command)[1:])
    assert again == report


def test_a_report_holds_nothing_of_the_other_columns(cutline):
    report = written(cutline, "report", "a.csv", "--optimize", "f1", a=FRAME)
    assert "second score" in report
    assert "secret-" not in report
    assert "diagnosis" not in report


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (["-o", "a.csv"], "would overwrite its own data"),
        (["-o", "nowhere/report.html"], "Cannot write"),
        (["--model", "third"], "“first score”, “second score”"),
    ],
)
def test_a_report_that_cannot_be_made_is_refused(cutline, flags, said):
    outcome = cutline("report", "a.csv", *flags, a=FRAME)
    assert outcome.status == 2
    assert said in outcome.err


def test_on_new_cases_the_command_in_a_report_tests_its_threshold(cutline):
    report = written(cutline, "report", "a.csv", "--optimize", "f1", a=FRAME)
    command = html.unescape(re.search("<pre>(cutline .*?)</pre>", report)[1])
    shifted = FRAME.assign(**{"first score": FRAME["first score"] + 1})
    again = written(cutline, *shlex.split(command)[1:], a=shifted)
    said = r'(?s)"lead">Flag (\S+) .*? a score of (\S+) or more'
    before, now = (re.search(said, text) for text in (report, again))
    assert now[2] == before[2]
    assert now[1] == f"{(shifted['first score'] >= float(now[2])).sum():,}"
    assert "on other cases, and not searched for here" in again
