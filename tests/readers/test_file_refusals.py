"""Input that cannot be used is refused with its cause and a remedy, and never with a traceback."""

import gzip
from contextlib import suppress

import numpy as np
import pytest
from sample_files import as_csv, as_parquet, as_rows, as_workbook, cases, load, refusal

from cutline.metrics.errors import InputError
from cutline.readers import read_table

TABLE = cases(rows=20).frame()
CLEAN = as_csv(TABLE)
FILES = {
    "text": as_csv(TABLE.assign(remark='a, "b"')).encode(),
    "gzip": gzip.compress(CLEAN.encode(), mtime=0),
    "JSON": TABLE.to_json(orient="records").encode(),
    "Parquet": as_parquet(TABLE),
}


@pytest.mark.parametrize(
    ("content", "cause", "remedy"),
    [
        (b"", "empty", "Give one row"),
        (b"actual,score\n", "no rows", "Give one row"),
        (b"[[]]", "No column", "Choose"),
        (b"%PDF-1.7 and so on", "not in a format", "Save it as"),
        (bytes(range(256)), "not in a format", "Save it as"),
        (b"y,p\n\x81\x8d,0.5\n", "not in UTF-8", "Name its encoding"),
        (FILES["gzip"][:-20], "damaged", "again"),
        (FILES["Parquet"][:-20], "damaged", "again"),
        (as_workbook(cases=as_rows(TABLE))[:900], "damaged", "again"),
        (b'{"y": 1, "p": 0.5}\n{"y": 0, "p": }', "line 2", "Correct it"),
        (b'{"y": [1, 0, 1], "p": [0.5, 0.2]}', "differ in length", "one value for each"),
        (b'y,p,t\n1,0.5,"a, b"\n0,0.2,"c\n1,0.7,d\n0,0.1,e\n', "line 3", "close it"),
        (b"y,colour\n1,red\n0,blue\n", "which is the model", "Choose among “colour”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files(content, cause, remedy):
    message = str(refusal(content))
    assert cause in message
    assert remedy in message


@pytest.mark.parametrize(
    ("choice", "option", "shown"),
    [
        ({"label": "truth"}, "label", "“actual”, “score”"),
        ({"scores": ("proba",)}, "score", "“actual”, “score”"),
        ({"label": "score"}, "cutoff", "measurements"),
        ({"predictions": ("score",)}, "prediction", "as a score instead"),
        ({"label": "actual", "scores": ("actual",)}, "label", "two roles"),
        ({"positive": "spam"}, "positive", "“0”, “1”"),
        ({"encoding": "klingon"}, "encoding", "cp1250"),
    ],
)
def test_bad_choices_point_to_their_option(choice, option, shown):
    error = refusal(CLEAN, **choice)
    assert error.option == option
    assert shown in str(error)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match="Cannot open"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize("form", FILES)
def test_a_damaged_file_is_read_or_refused(form):
    rng = np.random.default_rng(0)
    for _ in range(60):
        data = bytearray(FILES[form])
        at = rng.integers(len(data))
        data[at : at + rng.integers(4)] = rng.choice(list(b'",;\n[{ 9\xe9'), 2).tolist()
        with suppress(InputError):
            load(bytes(data))
