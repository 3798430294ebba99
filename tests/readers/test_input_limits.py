"""Past a limit, the refusal names it."""

import gzip
from pathlib import Path

import numpy as np
import pytest
from sample_files import as_csv, as_parquet, as_rows, as_workbook, cases, load, refusal

from cutline.readers import limits

TABLE = cases(rows=30).frame()
FILES = {
    "CSV": as_csv(TABLE),
    "Excel": as_workbook(cases=as_rows(TABLE)),
    "Parquet": as_parquet(TABLE),
    "JSON": TABLE.to_json(orient="records"),
    "JSON Lines": TABLE.to_json(orient="records", lines=True),
}
LONG_TEXT = TABLE.assign(**{c: [f"{row:02}{c}" * 10_000 for row in range(30)] for c in "ab"})


@pytest.mark.parametrize("form", FILES)
@pytest.mark.parametrize(("what", "size"), [("rows", 30), ("columns", 2), ("cells", 60)])
def test_shape(form, what, size, monkeypatch):
    monkeypatch.setattr(limits, f"MOST_{what.upper()}", size)
    load(FILES[form])
    monkeypatch.setattr(limits, f"MOST_{what.upper()}", size - 1)
    assert f"limit of {size - 1} {what}" in str(refusal(FILES[form]))


@pytest.mark.parametrize(
    ("save", "shown"),
    [
        (as_csv, "1 MB."),
        (lambda table: gzip.compress(as_csv(table).encode()), "1 MB once unpacked"),
        (lambda table: as_workbook(cases=as_rows(table.assign(n="c" * 32_000))), "once unpacked"),
        (as_parquet, "1 MB once unpacked"),
    ],
)
def test_size(save, shown, monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 10**6)
    assert shown in str(refusal(save(LONG_TEXT)))


def test_cells_in_a_sheet(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SHEET_CELLS", 50)
    assert "50 cells in a sheet" in str(refusal(FILES["Excel"]))


def test_classes(monkeypatch):
    monkeypatch.setattr("cutline.readers.column.MOST_CLASSES", 5)
    assert "5 classes" in str(refusal(TABLE.assign(actual=np.arange(30) % 6), label="actual"))


def test_models(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MODELS", 1)
    assert "1 models" in str(refusal(TABLE.assign(other_score=TABLE["score"] / 2)))


def test_the_docs_state_every_limit():
    page = (Path(__file__).parents[2] / "docs" / "input-files.md").read_text(encoding="utf-8")
    figures = {name: value for name, value in vars(limits).items() if name.startswith("MOST_")}
    figures = {name: n // 10**6 if "BYTES" in name else n for name, n in figures.items()}
    assert [name for name, value in figures.items() if f"| {value:,} " not in page] == []
