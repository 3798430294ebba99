"""Text gives the same table whether it is held whole, streamed or counted in DuckDB."""

import gzip

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from cutline.metrics import InputError
from cutline.readers import Roles, prepare, read_table
from cutline.readers.formats import pieces
from cutline.readers.formats.header import usable_names
from cutline.readers.large.engine import opened
from cutline.readers.large.files import count_file

ROWS = 900
RNG = np.random.default_rng(0)
TRUTH = RNG.integers(2, size=ROWS)
FRAME = pd.DataFrame({"actual": TRUTH, "score": ((TRUTH + 2 * RNG.random(ROWS)) / 3).round(3)})
CLEAN = FRAME.to_csv(index=False)
LINES = CLEAN.splitlines()
CITIES = FRAME.assign(city=["Paris"] * (ROWS - 1) + ["Málaga €"]).to_csv(index=False)


def with_text(text, delimiter=",", first=0):
    cells = ["text", *["plain"] * first, *[text] * (ROWS - first)]
    rows = zip(cells, LINES, strict=True)
    return "".join(f"{cell}{delimiter}{line.replace(',', delimiter)}\n" for cell, line in rows)


FILES = {
    "no header": "\n".join(LINES[1:]),
    "a title, a blank row and a total": f"My results\n\n{CLEAN}\nTotal,412.5\n",
    "semicolons and decimal commas": "sep=;\r\n" + FRAME.to_csv(sep=";", decimal=","),
    "repeated names": FRAME.assign(a="x", b="y").to_csv(header=["actual", "score", "n", "n"]),
    "names that differ in case": FRAME.assign(Actual="x", SCORE="y").to_csv(index=False),
    "appended runs": CLEAN + CLEAN,
    "short and long rows": CLEAN.replace(LINES[700], f"1\n{LINES[700]},9", 1),
    "spaces": FRAME.to_string(),
    "whole lines quoted": "".join(f'"{line}"\n' for line in LINES),
    "old line ends": CLEAN.replace("\n", "\r"),
    "line breaks in cells": with_text('"one\n""two"",\nthree\n"'),
    "Spark": with_text(r'"say \"hi\", twice"'),
    "Spark, far down": with_text('"say \\"hi,\nthere"', first=800),
    "stray marks": with_text('a nail of 5"', "\t"),
    "JSON Lines": FRAME.to_json(orient="records", lines=True),
    "JSON": FRAME.to_json(orient="records", indent=1),
    "UTF-8": CITIES.encode("utf-8-sig"),
    "UTF-16": CITIES.encode("utf-16"),
    "UTF-16, big-endian": f"\ufeff{CITIES}".encode("utf-16-be"),
    "Windows-1252": CITIES.encode("cp1252"),
    "gzip": gzip.compress(CITIES.encode("cp1252")),
}


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setattr(pieces, "WHOLE_BYTES", 100)
    monkeypatch.setattr(pieces, "_PIECE_BYTES", 1500)

    def save(content):
        (path := tmp_path / "rows.csv").write_bytes(
            content.encode() if isinstance(content, str) else content
        )
        return path

    return save


def cases_in(predictions):
    counts = 1 if predictions.counts is None else predictions.counts
    cases = pd.DataFrame({"y": predictions.truth, "p": predictions.outputs[0].scores, "n": counts})
    return cases.groupby(["y", "p"])["n"].sum().to_dict()


@pytest.mark.parametrize("form", FILES)
def test_streamed(saved, form):
    small, streamed = read_table(path := saved(FILES[form])), list(pieces.pieces(path))
    assert len(streamed) > 1 or form == "JSON"
    assert pa.concat_tables([piece.cells for piece in streamed]).equals(small.cells)
    assert tuple(row for piece in streamed for row in piece.overlong) == small.overlong
    assert streamed[-1].encoding == small.encoding


@pytest.mark.parametrize("form", FILES)
def test_counted(saved, form):
    small = read_table(path := saved(FILES[form]))
    with opened(path) as (_, rows, _):
        assert (usable_names(rows.columns), len(rows)) == (small.names, len(small))
    roles = Roles() if form == "no header" else Roles(label="actual", scores=("score",))
    assert cases_in(prepare(*count_file(path, roles))) == cases_in(prepare(small, roles))


@pytest.mark.parametrize(
    ("written", "cell"),
    [
        (r'"say \"hi\""', 'say "hi"'),
        (r'"say \"hi\", twice"', 'say "hi", twice'),
        ('"C:\\dir\\"', "C:\\dir\\"),
        (r'"{""a"": ""\""b\""""}"', r'{"a": "\"b\""}'),
    ],
)
def test_a_backslash_escapes_only_where_spark_wrote_it(written, cell):
    assert read_table(with_text(written).encode()).cells["text"].to_pylist() == [cell] * ROWS


def test_another_encoding_is_named(saved):
    frame = FRAME.assign(actual=np.where(TRUTH, "病気", "健康"))
    path = saved(frame.to_csv(index=False).encode("shift_jis"))
    first, *_ = pieces.pieces(path, encoding="shift_jis")
    assert set(first.cells["actual"].to_pylist()) == {"病気", "健康"}
    assert set(
        prepare(*count_file(path, Roles(positive="病気"), encoding="shift_jis")).classes
    ) == {
        "病気",
        "健康",
    }
    with pytest.raises(InputError) as refusal:
        count_file(path, Roles(), encoding="utf-8")
    assert refusal.value.option == "encoding"


@pytest.mark.parametrize("kind", ["csv", "parquet"])
@pytest.mark.parametrize(("label", "score"), [("actual", "score"), ("SCORE", "Score")])
def test_names_that_differ_only_in_case_are_kept_apart(tmp_path, kind, label, score):
    frame = FRAME.assign(Score=FRAME.score**2, SCORE=TRUTH).iloc[:, ::-1]
    getattr(frame, f"to_{kind}")(path := tmp_path / f"rows.{kind}", index=False)
    found = prepare(*count_file(path, Roles(label=label, scores=(score,))))
    assert cases_in(found) == frame.groupby([label, score]).size().to_dict()
