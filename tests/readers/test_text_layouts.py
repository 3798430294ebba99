"""Finding the table in delimited text."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from sample_files import as_csv, assert_reads, cases, load, notes, refusal, worded

from cutline.readers import read_table

SAMPLE = cases()
CLEAN = as_csv(SAMPLE.frame())
HEADER, *LINES = CLEAN.splitlines()
BODY = "\n".join(LINES)
WITH_IDS = as_csv(SAMPLE.frame(), index=True, index_label="id")


def saved_by_numpy():
    file = io.StringIO()
    np.savetxt(file, SAMPLE.frame(), header="actual score")
    return file.getvalue()


def with_texts(texts, delimiter):
    lines = [f"{texts.get(row, 'plain')},{line}" for row, line in enumerate(LINES)]
    return "\n".join([f"text,{HEADER}", *lines]).replace(",", delimiter)


LAYOUTS = {
    "no header": BODY,
    "title and no header": f"My results\n{BODY}",
    "numeric details above": f"Threshold,0.5\nAUC,0.81\nSeed,1\n\n{CLEAN}",
    "comments above": "# a note, at length\n" * 80 + CLEAN,
    "header repeated": CLEAN.replace(LINES[50], f"{HEADER}\n{LINES[50]}"),
    "blank rows": CLEAN.replace("\n", "\n\n , \n"),
    "total": f"{CLEAN}Total,41.5\n",
    "trailing delimiters": f"{HEADER}\n" + "".join(f"{line},\n" for line in LINES),
    "short rows": f"{HEADER},remark\n{BODY}",
    "R's write.table": as_csv(SAMPLE.frame(), index=True, index_label=False, sep=" "),
    "numpy.savetxt": saved_by_numpy(),
    "printed frame": SAMPLE.frame().to_string(),
    "numbered columns": as_csv(SAMPLE.frame(), header=[0, 1]),
    "arrays side by side": as_csv(SAMPLE.frame(), header=[0, 0], index=True),
    "whole lines quoted": "".join(f'"{line}"\n' for line in [HEADER, *LINES]),
    "whole lines in a first column": CLEAN.replace("\n", ";;\n"),
    "unquoted TSV": with_texts({10: '"Great film', 20: 'a nail of 5"'}, "\t"),
    "unquoted TSV, never closed": with_texts({10: '"Great film'}, "\t"),
    "backslash escapes": with_texts({10: r'"say \"hi\", twice"'}, ","),
    "Markdown": re.sub("(?m)^(.+),(.+)$", r"| \1 | \2 |", f"{HEADER}\n---,---\n{BODY}"),
    "null character in a text": with_texts({3: "a\0b"}, ","),
    "last text like a total": with_texts({len(LINES) - 1: "Overall a fine film"}, ","),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_does_not_change_the_cases(layout):
    predictions = load(LAYOUTS[layout])
    assert_reads(predictions, SAMPLE.truth, SAMPLE.p1)
    assert len(predictions.dropped) == 0


@pytest.mark.parametrize(
    ("layout", "code"),
    [
        ("no header", "no_header"),
        ("comments above", "title_skipped"),
        ("total", "footer_skipped"),
        ("numbered columns", "numbered_header"),
    ],
)
def test_a_guess_about_the_layout_is_reported(layout, code):
    assert code in notes(load(LAYOUTS[layout]))


@pytest.mark.parametrize(
    ("text", "truth", "scores"),
    [
        ("y,p\n1,0.9", [1], [0.9]),
        ("1,0.9", [1], [0.9]),
        ("y;p\n1;0,9", [1], [0.9]),
        ("cat,0.9\ndog,0.1\ndog,.2", [1, 0, 0], [0.9, 0.1, 0.2]),
        ("1,9\n0,2\n1,7\n0,1", [1, 0, 1, 0], [9, 2, 7, 1]),
    ],
)
def test_tiny_files(text, truth, scores):
    assert_reads(load(text), truth, scores)


def test_free_text_with_role_words_is_not_a_header():
    scores = (SAMPLE.p1 * 1000).astype(int)
    texts = [f"the true score of {row}" for row in range(len(scores))]
    table = as_csv({"text": texts, "y": SAMPLE.truth, "score": scores}, header=False)
    assert_reads(load(table), SAMPLE.truth, scores)


@pytest.mark.parametrize("mark", [";", "|", "\t"])
def test_a_mark_in_only_some_cells_is_not_the_delimiter(mark):
    texts = [f"red{mark}blue" if row < 5 or row % 5 < 3 else "red" for row in range(len(LINES))]
    predictions = load(as_csv(SAMPLE.frame().assign(**{f"tag{mark}colour": texts})))
    assert_reads(predictions, SAMPLE.truth, SAMPLE.p1)


def test_repeated_names_are_told_apart():
    table = SAMPLE.frame().assign(other=SAMPLE.p1 / 2)
    predictions = load(as_csv(table, header=["actual", "score", "score"]))
    assert [output.name for output in predictions.outputs] == ["score", "score (2)"]


def test_an_accent_far_down_a_windows_file_is_read():
    rows = "no,0.25,Paris\nyes,0.75,Lyon\n" * 50_000
    predictions = load(f"actual,score,city\n{rows}yes,0.5,Málaga\n".encode("cp1252"))
    assert predictions.table.encoding == "Windows-1252"
    assert predictions.table.columns["city"].text(100_000) == "Málaga"


def test_another_code_page_can_be_named():
    table = pd.DataFrame({"actual": worded(SAMPLE.truth, "здоров", "болен"), "score": SAMPLE.p1})
    predictions = load(as_csv(table).encode("cp1251"), encoding="cp1251")
    assert predictions.positive == "болен"
    assert "cp1251" in notes(predictions)["encoding"]


@pytest.mark.parametrize("text", [CLEAN, WITH_IDS, WITH_IDS.replace("id,", "customer,")])
def test_unquoted_decimal_commas_do_not_shift_the_columns(text):
    assert "semicolons" in str(refusal(text.replace(".", ",")))


def test_empty_cells_between_spaces_are_refused():
    table = SAMPLE.frame()
    table.insert(1, "error", worded(SAMPLE.truth != SAMPLE.predicted, "", "+"))
    assert "commas or tabs" in str(refusal(table.to_string(index=False)))


IDS = {
    "numbers": str,
    "codes": "C{}".format,
    "firms": "Firm {}".format,
    "repeated": lambda row: f"patient {row // 4 if row < len(LINES) else row}",
    "hashes": lambda row: f"{hash((row, 7)):x}",
    "names": lambda row: f"{'ABCDEFGHIJKL'[row % 12]}ann {'abcdefghijkl'[row // 12]}son",
}


def with_ids(kind):
    return as_csv(SAMPLE.frame().rename(IDS[kind]), index=True, index_label="id")


@pytest.mark.parametrize("below", ["", "Total,40,41.5\n", "\nConfidential\n"])
@pytest.mark.parametrize("kind", IDS)
def test_last_rows_with_an_id_alone_are_rows_without_data(kind, below):
    tail = "".join(f"{IDS[kind](len(LINES) + row)},,\n" for row in range(4))
    predictions = load(with_ids(kind) + tail + below)
    assert_reads(predictions, SAMPLE.truth, SAMPLE.p1)
    assert len(predictions.dropped) == 4


@pytest.mark.parametrize(
    "below",
    ["Total,,41.5", "Mean,0.3,0.4\nSource: CRM", "This is the end of it", "\nInternal", "```"],
)
@pytest.mark.parametrize("kind", IDS)
def test_totals_and_remarks_under_ids_are_skipped(kind, below):
    assert len(read_table((with_ids(kind) + below).encode())) == len(LINES)


@pytest.mark.parametrize("last", ["Total Holdings,0.95", "Mean Street,"])
def test_a_name_that_starts_like_a_total_is_a_case(last):
    rows = "".join(f"Firm {number},0.5\n" for number in range(30))
    assert len(read_table(f"id,risk\n{rows}{last}\n".encode())) == 31
