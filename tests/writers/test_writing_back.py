"""A file comes back with its decisions: every row, and every cell as it came."""

import codecs
import csv
import datetime as dt
import gzip
import io
import json
from decimal import Decimal

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from pyarrow import parquet

from cutline.metrics.errors import InputError
from cutline.readers import dialect, read_table
from cutline.readers.formats import pieces
from cutline.writers.with_column import write_with_column


def by_score(table):
    column = table.get("score") or table.get("score[1]") or table.get(table.names[-1])
    scores = np.where(np.isin(table.row_numbers, table.overlong), np.nan, column.numbers.values)
    return pa.array(np.where(scores >= 0.5, "flag", "pass"), mask=np.isnan(scores))


def written(source, decide=by_score, **how):
    source = source.encode() if isinstance(source, str) else source
    notes = write_with_column(source, decide, file := io.BytesIO(), **how)
    return file.getvalue(), {note.code: note.message for note in notes}


def as_parquet(source):
    return parquet.read_table(pa.BufferReader(written(source, suffix=".parquet")[0]))


def parquet_of(table):
    parquet.write_table(table, file := io.BytesIO())
    return file.getvalue()


@pytest.fixture(params=["whole", "streamed"])
def in_pieces(request, monkeypatch):
    if request.param == "streamed":
        for name, size in (("WHOLE_BYTES", 10), ("_PIECE_BYTES", 600), ("_PIECE_ROWS", 1)):
            monkeypatch.setattr(pieces, name, size)
        monkeypatch.setattr(dialect, "_CACHED_BYTES", 7)


# What is added stands «so».
TEXTS = {
    "decimal commas": "id;change;score«;decision»\r\n007;-0,5;0,70«;flag»\r\n8;+1 200,5;0,1«;pass»",
    "all quoted": '"id","score"«,decision»\n"a ""b""","0.7"«,flag»\n"c,,\nd",0.1«,pass»\n',
    "old line ends": "id\tscore«\tdecision»\ra\t0.7«\tflag»\r\t0.1«\tpass»\r",
    "no header": "a,0.7«,flag»\nb,0.1«,pass»\nc,0.2«,pass»\n",
    "odd names": ", score ,x,x«,decision»\n0,0.7,a,b«,flag»\n1,0.1,c,d«,pass»\n",
    "R's row names": '"y","score"«,decision»\n"1",1,0.7«,flag»\n"2",1,0.1«,pass»\n',
    "a delimiter at the end": "id,score«,,decision»\na,0.7,«,flag»\nb,0.1,«,pass»\n",
    "a declared delimiter": "sep=|\r\nid|score«|decision»\r\na|0.7«|flag»\r\nb|0.1«|pass»\r\n",
    "one column": "score«,decision»\n0.7«,flag»\n\n0.1«,pass»\n",
    "one column with commas": "score«;decision»\n0,7«;flag»\n0,1«;pass»\n",
    "spaces": '# id  score« decision»\r\n 1   0.7« flag»\r\n 2   nan« ""»\r\n 3   0.1« pass»\r\n',
    "a vector": 'id,score«,decision»\na,"[0.3, 0.7]"«,flag»\nb,"[0.9, 0.1]"«,pass»\n',
    "backslashes": 'id,score«,decision»\n"a \\"b\\", c",0.7«,flag»\n"d\\"\n",0.1«,pass»\n',
    "inches": 'id,score«,decision»\n5" disk,0.7«,flag»\n"a,b",0.1«,pass»\n3" pin,0.1«,pass»\n',
    "a decision": "Decision,score«,decision (2)»\nold,0.7«,flag»\nold,0.1«,pass»\n",
    "no decision yet": "decision.values,score«,decision»\n3,0.7«,flag»\n4,0.1«,pass»\n",
    "uneven rows": (
        "id,score,x«,decision»\na,0.7«,,flag»\nb,c,0.1«,»,d,«'»=e\n" + "f,0.1,g«,pass»\n" * 6
    ),
    "titles and totals": (
        "Scores for May\n\nid,score«,decision»\n1,0.7«,flag»\n,«,»\nid,score«,decision»\n"
        "2,0.1«,pass»\n3,0.1«,pass»\n4,«,»\nTotal,0.9«,»\nPrinted by Finance«,,»\n"
    ),
    "formulas": (
        "«'»=id,score«,decision»\n«'»=1+1,0.7«,flag»\n\"«'»@a,b\",0.1«,pass»\n«'» -A1,-inf«,pass»\n"
        '-,-1e-3«,pass»\n"a,=b",0.1«,pass»\n«\'»=5,0.1«,pass»\n'
    ),
}


def before_and_after(text):
    parts = text.replace("»", "«").split("«")
    return "".join(parts[::2]), "".join(parts)


@pytest.mark.parametrize("kind", TEXTS)
def test_text_only_gains_its_column(kind, in_pieces):
    before, after = before_and_after(TEXTS[kind])
    assert written(before)[0].decode() == after


@pytest.mark.parametrize(
    ("kind", "said"),
    [
        ("formulas", {"formulas_defused": "5 cells"}),
        ("titles and totals", {"footer_kept": "row 10, 11"}),
        ("uneven rows", {"cells_too_many": "1 row", "formulas_defused": "1 cell"}),
        ("a decision", {"column_renamed": "decision (2)"}),
        ("decimal commas", {}),
    ],
)
def test_what_is_not_as_it_came_is_said(kind, said):
    _, notes = written(before_and_after(TEXTS[kind])[0])
    assert notes.keys() == said.keys()
    assert all(words in notes[code] for code, words in said.items())


@pytest.mark.parametrize(
    ("codec", "mark", "named"),
    [
        ("utf-8", b"", None),
        ("utf-8", b"", "utf-8-sig"),
        ("utf-8", codecs.BOM_UTF8, None),
        ("utf-16-le", codecs.BOM_UTF16_LE, None),
        ("utf-16-be", codecs.BOM_UTF16_BE, None),
        ("utf-16-le", b"", "utf-16-le"),
        ("utf-32-le", codecs.BOM_UTF32_LE, "utf-32"),
        ("cp1252", b"", None),
        ("cp1250", b"", "cp1250"),
    ],
)
def test_the_encoding_is_kept(codec, mark, named, in_pieces):
    before, after = before_and_after("id;score«;decision»\r\n" + "a;0,1«;pass»\r\n" * 200)
    source = gzip.compress(mark + f"{before}Zoë;0,7\r\n".encode(codec))
    assert written(source, encoding=named)[0] == mark + f"{after}Zoë;0,7;flag\r\n".encode(codec)


def test_a_class_is_quoted_made_safe_or_refused():
    source = "id,score\nZoë,0.7\nb,0.1\n"
    content, notes = written(source, lambda _: pa.array(['a,"b"', "=c"]))
    assert content.decode().split()[1:] == ['Zoë,0.7,"a,""b"""', "b,0.1,'=c"]
    assert "1 cell" in notes["formulas_defused"]
    with pytest.raises(InputError, match="has no “猫”"):
        written(source.encode("cp1252"), lambda _: pa.array(["猫", "dog"]))


@pytest.mark.parametrize("seed", range(12))
def test_random_text_reads_back_with_its_decisions(seed, in_pieces):
    rng = np.random.default_rng(seed)
    how = {"delimiter": ",;\t|"[seed % 4], "lineterminator": "\r\n", "quoting": seed % 2}
    letters = [*'ab ,;|"é', "\na", "\r\nb"]
    rows = [
        [str(n), "x" + "".join(rng.choice(letters, rng.integers(5))), f"{rng.random():.3f}"]
        for n in range(150)
    ]
    csv.writer(text := io.StringIO(), **how).writerows([["id", "text", "score"], *rows])
    _, *found = csv.reader(io.StringIO(written(text.getvalue())[0].decode(), newline=""), **how)
    assert found == [[*row, "flag" if float(row[2]) >= 0.5 else "pass"] for row in rows]


def test_text_as_parquet_loses_no_cell_and_says_which_rows_go():
    source = "Scores for May\n\nid,score\n" + "007,0.7\n" * 6 + '8,a,"b",0.1\nTotal,4.2\n'
    assert as_parquet(source).slice(5).to_pydict() == {
        "id": ["007", "8", "Total"],
        "score": ["0.7", "a,b,0.1", "4.2"],
        "decision": ["flag", None, None],
    }
    assert "2 rows" in written(source, suffix=".parquet")[1]["rows_left_out"]


TYPED = pa.table(
    {
        "score": pa.array([0.7, None, 0.1], pa.float32()),
        "day": [dt.date(2025, 1, 2), None, dt.date(2025, 3, 4)],
        "paid": [True, None, False],
        "sum": [Decimal("-1.50"), None, Decimal("2.00")],
        "vector": [[0.25, 0.5], None, []],
        "record": [{"a": "é"}, None, {"a": None}],
        " name": ["=1", None, ""],
        "size": pa.DictionaryArray.from_arrays([1, None, 0], ["S", "M", "L"], ordered=True),
    },
    metadata={"made by": "us"},
)


def test_parquet_keeps_its_schema_and_nulls(in_pieces):
    found, given = as_parquet(source := parquet_of(TYPED)), parquet.read_table(io.BytesIO(source))
    assert found.drop_columns("decision").schema.equals(given.schema, check_metadata=True)
    assert found.to_pydict() == given.to_pydict() | {"decision": ["flag", None, "pass"]}


def test_parquet_as_text(in_pieces):
    content, notes = written(parquet_of(TYPED), suffix=".tsv")
    assert list(csv.reader(content.decode("utf-8-sig").splitlines(), delimiter="\t"))[:3] == [
        [*TYPED.column_names, "decision"],
        ["0.7", "2025-01-02", "true", "-1.50", "[0.25, 0.5]", '{"a": "é"}', "'=1", "M", "flag"],
        [""] * 9,
    ]
    assert "1 cell" in notes["formulas_defused"]


def test_long_texts_come_back_in_full():
    source = parquet_of(pa.table({"prompt": ["word " * 1000] * 250, "score": [0.7] * 250}))
    assert read_table(source).full_texts
    assert as_parquet(source)["prompt"].to_pylist() == ["word " * 1000] * 250


def test_spark_is_told_of_the_new_column():
    key, own = "org.apache.spark.sql.parquet.row.metadata", {"name": "score", "type": "double"}
    given = pa.table({"score": [0.7]}, metadata={key: json.dumps({"fields": [own]})})
    fields = json.loads(as_parquet(parquet_of(given)).schema.metadata[key.encode()])["fields"]
    assert (fields[0], fields[1]["name"]) == (own, "decision")


def folder_of(path, parts):
    for name, content in parts.items():
        (path / name).parent.mkdir(exist_ok=True)
        (path / name).write_bytes(content)
    return path


def test_a_folder_of_parquet(tmp_path, in_pieces):
    parts = {
        "area=N/a.parquet": pa.table({"score": [0.7, 0.1], "n": pa.nulls(2)}),
        "area=__HIVE_DEFAULT_PARTITION__/a.parquet": pa.table({"n": [1], "score": [0.1], "x": [2]}),
    }
    folder = folder_of(tmp_path, {name: parquet_of(part) for name, part in parts.items()})
    assert as_parquet(folder).to_pydict() == {
        "score": [0.7, 0.1, 0.1],
        "n": [None, None, 1],
        "x": [None, None, 2],
        "area": ["N", "N", None],
        "decision": ["flag", "pass", "pass"],
    }


def test_a_folder_of_text_has_one_header(tmp_path, in_pieces):
    parts = {
        "area=N/part-0": b"id;score\na;0,7\nb;0,1",
        "area=S/part-0": codecs.BOM_UTF8 + b"id;score\nc;0,1\nd;0,7\n",
    }
    expected = b"id;score;area;decision\na;0,7;N;flag\nb;0,1;N;pass\nc;0,1;S;pass\nd;0,7;S;flag\n"
    assert written(folder_of(tmp_path, parts))[0] == expected
    with pytest.raises(InputError, match="parts differ"):
        written(folder_of(tmp_path, {"area=S/part-1": b"score;id\n0,1;e\n0,2;f\n"}))


def test_a_workbook_keeps_its_types():
    book, noon = openpyxl.Workbook(), dt.datetime(2025, 1, 2, 12)
    rows = [["007", 1, 0.7, True, noon], ["8", 2, None, False, noon.date()], [9, 3, 0, None, None]]
    for row in (["Scores for May"], ["id", "n", "score", "paid", "at"], *rows):
        book.active.append(row)
    book.save(file := io.BytesIO())
    found = as_parquet(file.getvalue())
    assert found.schema.field("n").type == pa.int64()
    assert found.to_pydict() == {
        "id": ["007", "8", "9"],
        "n": [1, 2, 3],
        "score": [0.7, None, 0],
        "paid": [True, False, None],
        "at": [noon, noon.replace(hour=0), None],
        "decision": ["flag", None, "pass"],
    }


@pytest.mark.parametrize("form", ["lines", "document"])
def test_json_keeps_its_types(form):
    rows = [
        {"id": "007", "n": 1, "score": [0.3, 0.7], "about": {"paid": True}},
        {"id": "8", "n": None, "score": [0.9, 0.1], "about": None},
    ]
    source = "\n".join(map(json.dumps, rows)) if form == "lines" else json.dumps({"rows": rows})
    expected = [rows[0] | {"decision": "flag"}, rows[1] | {"decision": "pass"}]
    assert as_parquet(source).to_pylist() == expected


@pytest.mark.parametrize(
    "source",
    [
        "| id | score |\n|---|---|\n| a | 0.7 |\n| b | 0.1 |\n",
        '[["id", "score"], ["a", 0.7], ["b", 0.1]]',
        "@relation r\n@attribute id string\n@attribute score real\n@data\na,0.7\nb,0.1\n",
        read_table(b"id;score\na;0.7\nb;0.1\n"),
    ],
    ids=["Markdown", "lists", "ARFF", "a table in memory"],
)
def test_other_formats_become_csv(source):
    found = written(source)[0].decode("utf-8-sig").replace('"', "").split()
    assert found == ["id,score,decision", "a,0.7,flag", "b,0.1,pass"]
