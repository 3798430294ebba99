"""An example of each saved format stays here for good, and must always open whole."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix

from cutline.analysis.dataset import Dataset, Provenance
from cutline.analysis.load import load
from cutline.analysis.saved import FORMAT_VERSION, open_analysis
from cutline.analysis.saved_rule import saved_rule
from cutline.analysis.spec import DEFAULTS
from cutline.production.deciding import decide_rows
from cutline.readers import read_table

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
        assert result.metrics["cost"].value == reference["cost"]["value"]


def test_counted_predictions_open_with_no_options(tmp_path):
    path = tmp_path / "counted.csv"
    path.write_text("label,score,cutline_count\n1,0.9,30\n1,0.2,10\n0,0.7,5\n0,0.1,55\n")
    counts = load(DEFAULTS, Dataset.from_path(str(path), DEFAULTS)).chosen.assessment.counts
    assert vars(counts) == {"tp": 30, "fp": 5, "fn": 10, "tn": 55}


def test_version_1_keeps_its_rule_and_does_not_vouch_for_reviews_that_it_left_out():
    saved = open_analysis((FOLDER / "version_1_reviews.json").read_bytes())
    rows = pd.read_csv(FOLDER / "customers.csv")
    words = np.select([rows["new"] >= 560, rows["new"] >= 480], ["flag", "review"], "pass")
    found = decide_rows(saved_rule(saved)[0], read_table(FOLDER / "customers.csv"))
    assert found.words.to_pylist() == np.where(rows["region"] == "Süd", words, None).tolist()
    later = Dataset(Provenance("later"), rows[10:].to_csv(index=False).encode())
    confirming = load(saved.spec, later, saved).confirming
    assert confirming["new"].confirmation.held is None
    assert "leave out the reviews" in confirming["new"].confirmation.reason
    assert confirming["old"].confirmation.changes
