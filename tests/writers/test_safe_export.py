"""Downloads stay text when a spreadsheet opens them."""

import csv
import io

import pandas as pd
import pytest
from sample_files import load

from cutline.writers.export import to_csv


def exported(frame):
    return list(csv.reader(io.StringIO(to_csv(frame).decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1+1", "\t=1", "-1+1"])
def test_a_formula_is_defused_in_names_and_cells(text):
    assert exported(pd.DataFrame({text: [text]})) == [[f"'{text}"], [f"'{text}"]]


@pytest.mark.parametrize("text", ["-0.5", "+3", "-1,5e-3", "-20%", "a=b", "<b>é</b>", "a\nb"])
def test_numbers_and_plain_text_are_kept(text):
    assert exported(pd.DataFrame({"cell": [text]}))[1] == [text]


def test_numeric_missing_and_repeated_columns():
    frame = pd.DataFrame([[-1.5, None, "x"]], columns=["a", "b", "b"])
    assert exported(frame) == [["a", "b", "b"], ["-1.5", "", "x"]]


def test_dropped_rows_export_safely():
    dropped = load("y,p\n1,0.5\n0,0.2\n0,=1/0\n").dropped.view()
    assert exported(dropped)[1][1:] == ["0", "'=1/0"]
