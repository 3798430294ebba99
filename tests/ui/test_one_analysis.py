"""Random settings give the same numbers by every way in, and by every way out."""

import html
import json
import re
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from using_pages import markup, open_page, state, upload, words

from cutline.cli.main import run
from cutline.metrics import CATALOGUE
from cutline.metrics.formatting import format_count, format_value

MODELS = ["score a", "-b=1 score", "margin score"]
SCORES = [f"--score={name}" for name in MODELS]


def data(rng, rows=400):
    truth = rng.random(rows) < rng.choice([0.12, 0.4])
    first, second = (1 / (1 + np.exp(1 - rng.normal(apart * truth))) for apart in (2, 1.2))
    scores = [first.round(rng.choice([1, 5])), second, rng.normal(600 + 40 * truth, 30).round()]
    others = {
        "actual": np.where(truth, "it's gone", "kept"),
        "region": rng.choice(["North", "South"], rows),
        "age>=65": rng.choice(["yes", "no"], rows),
        "n": rng.integers(1, 4, rows),
        "w": rng.lognormal(0, 0.5, rows).round(2),
        "value": rng.integers(50, 300, rows),
    }
    return pd.DataFrame(dict(zip(MODELS, scores, strict=True)) | others)


def settings(rng):
    def one_of(*choices):
        return choices[rng.integers(len(choices))]

    return {
        **one_of({}, {"count": "n"}, {"weight": "w"}),
        **one_of({}, {}, {"positive": "kept", "scores-for": "it's gone"}),
        **one_of({}, {}, {"only": "age>=65=yes"}),
        **one_of({}, {"segment": "region"}),
        **one_of({}, {"cost-fp": "12.5", "cost-fn": "value"}, {"cost-tp": "-40", "cost-fp": "9"}),
        **one_of({}, {}, {"prevalence": "0.05", "volume": "20000"}),
        **one_of({}, {"case-word": "person/people", "currency": "CHF"}),
        **one_of(
            {}, {"threshold": "0.31"}, {"optimize": "mcc", "max-flagged": "90"}, {"top": "60"}
        ),
        "model": one_of(*MODELS),
        "compare-at": one_of("own", "flagged", "best"),
    }


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        assert run(arguments) == 0, capsys.readouterr().err
        printed = capsys.readouterr().out
        return (
            json.loads(printed) if "--json" in arguments else Path("report.html").read_text("utf-8")
        )

    return call


def said(report):
    """All that a report says and draws, without the analysis that it carries."""
    return re.sub(
        r'href="data:[^"]*"', "", report[report.index("<header>") : report.index("</main>")]
    )


def closing_command(report):
    return shlex.split(html.unescape(re.search("<pre>cutline (.*?)</pre>", report)[1]))


def tables(text):
    return {" ".join(table.split()) for table in re.findall("<table>.*?</table>", text, re.S)}


def counts_in(payload):
    stops = payload["stops"]
    at = stops["thresholds"].index(payload["threshold"])
    tp, fp = stops["tp"][at], stops["fp"][at]
    return {"tp": tp, "fp": fp, "fn": payload["positives"] - tp, "tn": payload["negatives"] - fp}


def assert_pages_agree(app, shown, result, report, options):
    [model] = [each for each in result["models"] if each["name"] == options["model"]]
    currency, in_report = options.get("currency", ""), tables(report)
    explore = html.unescape(markup(open_page(app, "explore")))
    view = json.loads(re.search(r'data-module="view".*?json">(.*?)</script>', report, re.S)[1])
    for payload in (shown["view"], view):
        assert payload["threshold"] == model["threshold"]
        assert counts_in(payload) == pytest.approx(model["confusion"])
    for key, estimate in model["metrics"].items():
        if estimate["value"] is not None:
            value = re.escape(format_value(CATALOGUE[key], estimate["value"], currency))
            row = re.search(f'data-metric="{key}">.*?<td>(.*?)</td>', explore)
            assert re.fullmatch(value, row[1]), key

    compared = tables(markup(open_page(app, "compare")))
    assert len(compared) == 2
    assert compared <= in_report
    at = {each["b"]: each["threshold_b"] for each in result["comparisons"]}
    for name, threshold in at.items():
        cell = re.search(f">{name}</th> <td>([^<]*)<small>", " ".join(compared))
        assert float(cell[1]) == threshold

    calibration = tables(markup(open_page(app, "calibration")))
    assert len(calibration & in_report) == (0 if model["calibration"] is None else 2)
    if "segment" in options:
        on_page = tables(markup(open_page(app, "segments")))
        assert on_page
        assert on_page <= in_report
        segments = " ".join(on_page)
        assert all(f"<td>{format_count(s['rows'])}</td>" in segments for s in model["segments"])


@pytest.mark.parametrize("seed", range(10))
def test_flags_the_saved_file_and_the_pages_agree(app, shown, command, seed):
    rng = np.random.default_rng(seed)
    data(rng).to_csv("mine.csv", index=False)
    options = settings(rng)
    flags = SCORES + [f"--{name}={value}" for name, value in options.items()]
    result = command("evaluate", "mine.csv", *flags, "--save", "flags.json", "--json")
    report = command("report", "mine.csv", *flags)

    assert not {"--optimize", "--top"} & set(closing_command(report))
    assert said(command(*closing_command(report))) == said(report)

    files = [
        ("mine.csv", Path("mine.csv").read_bytes()),
        ("a.json", Path("flags.json").read_bytes()),
    ]
    for name, content in files[:: 1 if seed % 2 else -1]:
        upload(app, content, name)
    assert_pages_agree(app, shown, result, report, options)
    assert shown["save"]() == Path("flags.json").read_bytes()
    for saved in ("flags.json", "report.html"):
        again = command("evaluate", "mine.csv", "--analysis", saved, "--json")
        assert again | {"notes": []} == result | {"notes": []}


@pytest.mark.parametrize("seed", range(10, 16))
def test_the_controls_and_the_flags_agree(app, shown, command, seed):
    rng = np.random.default_rng(seed)
    data(rng).to_csv("mine.csv", index=False)
    options = settings(rng)
    for name in ("only", "threshold", "top", "optimize", "max-flagged"):
        options.pop(name, None)
    open_page(upload(app, Path("mine.csv").read_bytes()), "data")
    app.multiselect(key="role_scores").set_value(MODELS).run()
    for name in options.keys() & {"count", "weight", "positive", "scores-for"}:
        app.selectbox(key=f"role_{name.replace('-', '_')}").set_value(options[name]).run()
    app.button_group(key="model_buttons").set_value(options["model"]).run()
    open_page(app, "segments").selectbox(key="segment_column").set_value("region").run()
    app.toggle(key="segments_in_report").set_value("segment" in options).run()

    open_page(app, "decide").text_input(key="max_flagged").set_value("90").run()
    app.button_group(key="kind_of_costs").set_value("By outcome").run()
    for name in options.keys() & {"cost-tp", "cost-fp", "cost-fn", "case-word", "currency"}:
        app.text_input(key=name.replace("-", "_")).set_value(options[name]).run()
    app.selectbox(key="objective").set_value("mcc").run()
    if "volume" in options:
        app.text_input(key="prevalence").set_value("5 %").run()
        app.text_input(key="volume").set_value("20,000").run()
    # After the goal, since the choice follows that until the user changes it.
    open_page(app, "compare").button_group(key="operating_point").set_value(options["compare-at"])
    open_page(app.run(), "decide")
    options |= {"optimize": "mcc", "max-flagged": "90"}
    flags = SCORES + [f"--{name}={value}" for name, value in options.items()]
    result, report = (
        command("evaluate", "mine.csv", *flags, "--json"),
        command("report", "mine.csv", *flags),
    )

    flagged = re.search(r" or (?:more|less): ([\d,]+) of the", words(app))[1]
    assert f"Flag {flagged} of the " in report
    from_page = shown["report"]()
    assert said(from_page).partition("<pre>")[0] == said(report).partition("<pre>")[0]
    assert said(command(*closing_command(from_page))) == said(from_page)
    assert state(app).spec.optimize is None
    assert_pages_agree(app, shown, result, report, options)
    Path("page.json").write_bytes(shown["save"]())
    again = command("evaluate", "mine.csv", "--analysis", "page.json", "--json")
    assert again | {"notes": []} == result | {"notes": []}
