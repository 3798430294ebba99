"""An example of each saved format stays here for good, and must always open whole."""

import json
from pathlib import Path

import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from cutline.metrics.analysis.dataset import Dataset
from cutline.metrics.analysis.load import load
from cutline.metrics.analysis.saved import FORMAT_VERSION, open_analysis
from cutline.metrics.analysis.spec import DEFAULTS

FOLDER = Path(__file__).with_name("saved")


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_each_version_opens_whole_and_gives_its_numbers(version):
    content = (FOLDER / f"version_{version}.json").read_bytes()
    written, saved = json.loads(content), open_analysis(content)
    assert written["format_version"] == version
    assert json.loads(saved.to_bytes())["settings"] == written["settings"]

    results = load(saved.spec, Dataset.from_path(str(FOLDER / "customers.csv"), saved.spec), saved)
    assert (results.chosen.name, results.is_on_new_cases) == ("new", False)
    rows = pd.read_csv(FOLDER / "customers.csv").query("region == 'Süd'")
    for result, reference in zip(results.models, written["reference"], strict=True):
        flagged = rows[result.name] >= reference["counted_at"]
        cells = confusion_matrix(rows["outcome"] == "left", flagged, sample_weight=rows["w"])
        expected = dict(zip(("tn", "fp", "fn", "tp"), cells.ravel(), strict=True))
        assert vars(result.assessment.counts) == expected == reference["counts"]
        assert result.assessment.metrics["cost"].value == reference["cost"]["value"]


def test_counted_predictions_open_with_no_options(tmp_path):
    path = tmp_path / "counted.csv"
    path.write_text("label,score,cutline_count\n1,0.9,30\n1,0.2,10\n0,0.7,5\n0,0.1,55\n")
    counts = load(DEFAULTS, Dataset.from_path(str(path), DEFAULTS)).chosen.assessment.counts
    assert vars(counts) == {"tp": 30, "fp": 5, "fn": 10, "tn": 55}
