"""Rows that cannot be used are counted, explained and viewable."""

from sample_files import assert_reads, load, notes, refusal

DIRTY = """Report

actual,score,amount
1,0.9,#REF!
,0.8,1
0,,2

0,0.2,oops
1,about 0.7,3
1,inf,4
0,0.1,5,6
0,0.3,7
1,0.6,8
"""


def test_only_dirt_in_used_columns_drops_a_row():
    assert_reads(load(DIRTY), [1, 0, 0, 1], [0.9, 0.2, 0.3, 0.6])


def test_each_row_is_shown_as_written_under_its_number_in_the_file():
    view = load(DIRTY).dropped.view()
    assert view["Why it was left out"].to_dict() == {
        5: "“actual” is missing",
        6: "“score” is missing or not a number",
        9: "“score” is missing or not a number",
        10: "“score” is infinite",
        11: "more cells than the header has",
    }
    assert view.loc[9, "score"] == "about 0.7"


def test_the_note_counts_them_and_names_the_first_few():
    message = notes(load("y,p\n" + "1,\n" * 8 + "0,0.25\n"))["rows_dropped"]
    assert "Left out 8 rows" in message
    assert "rows 2, 3, 4, 5, 6 and 3 more" in message


def test_every_model_is_judged_on_the_same_rows():
    text = "y,score_a,score_b\n1,0.9,0.8\n0,,0.3\n0,0.2,\n0,0.1,0.4\n"
    assert_reads(load(text), [1, 0], [0.9, 0.1], [0.8, 0.4])


def test_a_file_without_a_usable_row_says_why():
    error = refusal("y,p\n1,high\n0,low\n", scores=("p",))
    assert "“p” is missing or not a number" in str(error)
