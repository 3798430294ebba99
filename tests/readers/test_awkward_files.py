"""Wide, wordy and highly compressed files cost what they hold. benchmarks/ has the full sizes."""

import gzip
import io
import sys
import tracemalloc
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet
from sample_files import as_csv, as_rows, assert_reads, cases, load, notes, refusal

from cutline.metrics.errors import InputError
from cutline.readers import chunks, limits, read_table
from cutline.readers.formats import splitting

CASES = cases(rows=3000)
PROMPT = "Judge it. " * 2000


def with_prompts(wrap=lambda cells: cells, **options):
    prompts = pa.DictionaryArray.from_arrays(CASES.truth, [PROMPT + "a", PROMPT + "b"])
    table = pa.table(CASES.frame()).append_column("prompt", wrap(prompts))
    parquet.write_table(table, file := io.BytesIO(), store_schema=False, **options)
    return file.getvalue()


@pytest.mark.parametrize("rows", [3000, 700])
def test_a_repeated_text_is_held_once_and_given_back_whole(rows):
    found = load(with_prompts(row_group_size=rows))
    assert_reads(found, CASES.truth, CASES.p1)
    assert found.table.cells.nbytes < 10**6
    assert "texts_shortened" in notes(found)
    assert len(found.levels("prompt").names) == 2
    assert list(found.table.view(np.arange(9))["prompt"]) == [
        PROMPT + "ab"[y] for y in CASES.truth[:9]
    ]


def test_repeats_that_cannot_be_held_once_are_refused_before_they_are_paid_for(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES", 10**7)
    content = with_prompts(lambda cells: pa.ListArray.from_arrays(np.arange(3001), cells))
    asked = []
    with limits.memory_guard(asked.append):
        assert "once unpacked" in str(refusal(content))
    assert asked == []


@pytest.mark.parametrize(
    "options", [{}, {"use_dictionary": False, "column_encoding": {"z": "DELTA_LENGTH_BYTE_ARRAY"}}]
)
def test_text_that_is_no_dictionary_and_vectors_that_repeat(options):
    truth = np.arange(3000) * 7 % 60
    vectors = [str((0.005 + 0.7 * (np.arange(60) == y)).tolist()) for y in truth]
    table = pa.table([truth, vectors, *[["a"] * 3000] * 3], names=["y", "y_pred", "x", "x", "z"])
    parquet.write_table(table, file := io.BytesIO(), **options)
    np.testing.assert_array_equal(load(file.getvalue()).outputs[0].predicted, truth)


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("rows.csv", content)
    return file.getvalue()


@pytest.mark.parametrize("pack", [gzip.compress, zipped])
@pytest.mark.parametrize("end", [b"\n", b"\r"])
def test_an_archive_of_too_many_rows_is_refused_without_being_unpacked(pack, end, monkeypatch):
    monkeypatch.setattr(limits, "MOST_ROWS", 1000)
    content = pack(b"actual,score" + (end + b"1,0.9") * 10**7)
    tracemalloc.start()
    message, peak = str(refusal(content)), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "1,000 rows" in message
    assert peak < 3 * 10**7


def test_line_breaks_in_cells_need_one_reading_of_the_whole(monkeypatch):
    text = as_csv(CASES.frame().assign(text='He said, "no".\n' * 150)).encode()
    sizes, parse = [], splitting._parse
    monkeypatch.setattr(splitting, "_parse", lambda t, *a: sizes.append(len(t)) or parse(t, *a))
    monkeypatch.setattr(splitting, "_refuse_unclosed_quote", pytest.fail)
    assert_reads(load(text), CASES.truth, CASES.p1)
    assert sizes.count(len(text)) == 1


def test_a_long_row_is_read_up_to_its_limit(monkeypatch):
    frame = CASES.frame().assign(text="short")
    frame.loc[1500, "text"] = "long " * 10**6
    assert_reads(load(frame), CASES.truth, CASES.p1)
    monkeypatch.setattr(limits, "MOST_ROW_BYTES", 2 * 10**6)
    assert "longer than the limit of 2 MB" in str(refusal(frame))


def test_a_far_off_cell_is_named_and_spoils_only_its_own_sheet():
    book = openpyxl.Workbook()
    for sheet in (book.active, book.create_sheet("clean")):
        for row in as_rows(cases().frame()):
            sheet.append(row)
    book["Sheet"]["XFD1048576"] = "a remark"
    book["clean"]["XFD1048576"].number_format = "0.00"
    book.save(file := io.BytesIO())
    book.create_sheet("empty").merge_cells("A1:A5")
    assert "column XFD and row 1,048,576" in str(error := refusal(file.getvalue()))
    assert len(read_table(file.getvalue(), **dict(error.answers[0].options))) == 120
    del book["Sheet"]
    book.save(file := io.BytesIO())
    assert read_table(file.getvalue()).sheet == "clean"


def test_rows_are_taken_from_chunks_in_any_order():
    cells = pa.chunked_array(np.array_split(np.arange(200_000), 7))
    rows = np.random.default_rng(0).integers(200_000, size=500)
    assert chunks.take_rows(cells, rows).to_pylist() == rows.tolist()


def wide(kind, number):
    rng, truth = np.random.default_rng(0), np.arange(40) * 7 % 5 // 3
    if kind == "classes":
        names = np.array([f"kind {n}x" for n in range(number)])
        scores = pd.DataFrame(0.5 / number + np.eye(number)[np.arange(800) % number] / 2)
        return scores.set_axis(np.char.add("p_", names), axis=1).assign(y=np.resize(names, 800))
    values = {
        "gene": rng.random((40, number)).round(3),
        "score_": rng.random((40, number)).round(3),
        "has_": rng.integers(2, size=(40, number)),
        "label ": rng.integers(2, size=(40, number)),
        "colour": rng.choice(["red", "green"], (40, number)),
    }
    return pd.DataFrame(values[kind]).add_prefix(kind).assign(actual=truth, p=rng.random(40))


def calls_to_read(frame):
    """Python calls stand in for time, which would vary from run to run."""
    text, calls = as_csv(frame), [0]
    sys.setprofile(lambda *_: calls.__setitem__(0, calls[0] + 1))
    try:
        load(text)
    except InputError:
        pass
    finally:
        sys.setprofile(None)
    return calls[0]


@pytest.mark.parametrize("kind", ["classes", "gene", "score_", "has_", "label ", "colour"])
def test_the_work_grows_with_the_columns_and_not_with_their_square(kind):
    few, many = (100, 400) if kind == "classes" else (210, 840)
    assert calls_to_read(wide(kind, many)) < 5 * calls_to_read(wide(kind, few))
