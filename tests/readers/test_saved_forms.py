"""One table, saved in many forms, gives one result: scikit-learn's."""

import csv
import gzip
import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from sample_files import as_csv, as_parquet, as_rows, as_workbook, assert_reads, cases, load, worded
from sklearn import metrics as reference

from cutline.analysis.loaded import Loaded

CLASSES = [(0, 1), (0.0, 1.0), (-1, 1), (1, 2), (False, True), ("No", "Yes"), ("sano", "dañado")]
NAMES = [("actual", "score"), ("Y_TRUE", "Y_PROB"), ("True Label", "Predicted Probability")]
REMARKS = ["fine", "a, b; c", 'a "quoted" word', "two\nlines", "café", "", "NA", "1,5"]


def pick(rng, options):
    return options[rng.integers(len(options))]


def random_table(rng, sample):
    """The cases under random names and class spellings, among columns that do not matter."""
    rows, (label, score) = len(sample.truth), pick(rng, NAMES)
    extras = {
        "customer id": rng.permutation(10 * rows)[:rows],
        "amount": rng.gamma(2, 900, rows).round(2),
        "member": rng.integers(0, 2, rows),
        "remark": rng.choice(REMARKS, rows),
        "day": pd.date_range("2024-01-01", periods=rows).strftime("%d/%m/%Y"),
    }
    columns = {name: cells for name, cells in extras.items() if rng.random() < 0.5}
    columns |= {label: worded(sample.truth, *pick(rng, CLASSES)), score: sample.p1}
    return pd.DataFrame(columns)[rng.permutation(list(columns))]


def random_text(rng, table):
    delimiter, decimal = pick(rng, [",.", ",,", ";,", ";.", "\t.", "\t,", "|."])
    end = pick(rng, ["\n", "\r\n", "\r"])
    text = as_csv(
        table,
        sep=delimiter,
        decimal=decimal,
        lineterminator="\r\n",
        index=rng.random() < 0.3,
        quoting=pick(rng, [csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    above = ["", "", "\r\n", f"sep={delimiter}\r\n", "Results\r\n\r\n", f"By{delimiter}Ann\r\n\r\n"]
    below = ["", "", "\r\n\r\n", delimiter * (table.shape[1] - 1), "\r\nEnd of report"]
    text = (pick(rng, above) + text + pick(rng, below)).replace("\r\n", end)
    data = text.encode(pick(rng, ["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    return gzip.compress(data) if rng.random() < 0.2 else data


def zipped(table):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("predictions.csv", as_csv(table))
    return file.getvalue()


FORMATS = {
    "Excel": lambda table: as_workbook(cases=as_rows(table)),
    "Parquet": as_parquet,
    "zip": zipped,
    "JSON Lines": lambda table: table.to_json(orient="records", lines=True),
    "JSON lists": lambda table: json.dumps({"classes": ["a", "b"], **table.to_dict("list")}),
    "JSON wrapped": lambda table: json.dumps({"test": {"rows": table.to_dict("records")}}),
    "JSON indented": lambda table: "".join(
        json.dumps(row, indent=2) for row in table.to_dict("records")
    ),
    **{
        f"JSON {orient}": lambda table, orient=orient: table.to_json(orient=orient)
        for orient in ("records", "columns", "index", "split", "table")
    },
}


def assert_matches_scikit_learn(content, sample):
    predictions = load(content)
    assert_reads(predictions, sample.truth, sample.p1)
    assert len(predictions.dropped) == 0
    model = Loaded(predictions).models[0].model
    assert model.roc_auc.value == pytest.approx(reference.roc_auc_score(sample.truth, sample.p1))
    assert model.average_precision.value == pytest.approx(
        reference.average_precision_score(sample.truth, sample.p1)
    )
    cut = model.at(0.5)
    expected = reference.confusion_matrix(sample.truth, sample.predicted).tolist()
    assert [[cut.tn, cut.fp], [cut.fn, cut.tp]] == expected


@pytest.mark.parametrize("seed", range(150))
def test_any_text_form(seed):
    rng = np.random.default_rng(seed)
    sample = cases(seed, rows=pick(rng, [7, 30, 250]))
    assert_matches_scikit_learn(random_text(rng, random_table(rng, sample)), sample)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("form", FORMATS)
def test_any_other_format(form, seed):
    sample = cases(seed, rows=40)
    table = random_table(np.random.default_rng(seed), sample)
    assert_matches_scikit_learn(FORMATS[form](table), sample)


@pytest.mark.parametrize("options", [{}, {"sep": ";", "decimal": ","}])
def test_a_file_of_many_blocks(options, monkeypatch):
    for module in ("dialect", "formats.splitting"):
        monkeypatch.setattr(f"cutline.readers.{module}.BLOCK_BYTES", 4096)
    sample = cases(rows=5000)
    table = sample.frame().assign(remark=np.resize(REMARKS, 5000))
    assert_matches_scikit_learn(as_csv(table, **options), sample)
