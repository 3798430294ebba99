"""Files as a real spreadsheet program saves them, and Cutline's files as it opens them."""

import json
import subprocess

import numpy as np
import openpyxl
import pandas as pd
import pytest
from pypdf import PdfReader

from cutline.cli.main import run
from cutline.metrics import evaluate
from cutline.writers.export import to_csv

RNG = np.random.default_rng(0)
SCORES = RNG.random(200).round(3)
TRUTH = RNG.random(200) < SCORES
DAYS = pd.date_range("2025-01-01", periods=200)


def saved_as(path, kind, *options):
    folder = path.parent / "saved"
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", kind, "--outdir", folder, path]
    subprocess.run([*command, *options], check=True, capture_output=True)
    return folder / f"{path.stem}.{kind.partition(':')[0]}"


@pytest.fixture(scope="module")
def typed(tmp_path_factory):
    """With a sheet of notes first, a title, percentages, dates, and formulas without results."""
    book = openpyxl.Workbook()
    book.active.title, book.active["A1"] = "Read me", "Scores of the spring model"
    sheet = book.create_sheet("Fälle")
    sheet.append(["Spring model"])
    sheet.merge_cells("A1:E1")
    sheet.append([])
    sheet.append(["id", "day", "visits", "actual", "score"])
    for row, (truth, score, day) in enumerate(zip(TRUTH, SCORES, DAYS, strict=True), 4):
        sheet.append(
            [f"00{row}", day.date(), int(truth) * 3, f"=C{row}>0", f"={score * 1000:.0f}/1000"]
        )
        sheet[f"B{row}"].number_format, sheet[f"E{row}"].number_format = "DD.MM.YYYY", "0.0%"
    book.save(path := tmp_path_factory.mktemp("workbook") / "typed.xlsx")
    return path


# The last is the second sheet as shown, with semicolons, in Windows-1252.
SEMICOLONS = "csv:Text - txt - csv (StarCalc):59,34,1,1,,0,false,true,true,false,false,2"


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods", SEMICOLONS], ids=lambda kind: kind[:4])
def test_a_saved_workbook_gives_the_numbers_of_its_cells(typed, kind, capsys):
    path = saved_as(typed, kind)
    path = next(path.parent.glob("*.csv")) if kind == SEMICOLONS else path
    order = ["--date-order=dmy"] * (kind == SEMICOLONS)
    assert run(["evaluate", str(path), "--time=day", "--every=month", *order, "--json"]) == 0
    [found] = json.loads(capsys.readouterr().out)["models"]
    model = evaluate(TRUTH, SCORES)
    assert found["confusion"] == vars(model.at(0.5))
    assert found["metrics"]["roc_auc"]["value"] == pytest.approx(model.roc_auc.value)
    assert [period["rows"] for period in found["periods"]] == [31, 28, 31, 30, 31, 30, 19]


def test_a_download_opens_as_text_and_runs_no_formula(tmp_path):
    (path := tmp_path / "rows.csv").write_bytes(to_csv(pd.DataFrame({"name": ["=1+1", "Zoë"]})))
    # What its dialog would settle: commas, quotation marks and UTF-8.
    sheet = openpyxl.load_workbook(saved_as(path, "xlsx", "--infilter=CSV:44,34,76")).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [
        ("'=1+1", "s"),
        ("Zoë", "s"),
    ]


def test_the_slide_opens_with_its_decision(tmp_path):
    flags = ["--demo=churn", "--preset=churn", "--threshold=0.2"]
    path = tmp_path / "slide.pptx"
    assert run(["report", *flags, "-o", str(path)]) == 0
    [page] = PdfReader(saved_as(path, "pdf")).pages
    assert "0.20" in page.extract_text()
