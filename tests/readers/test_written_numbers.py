"""Numbers as people and spreadsheets write them."""

import pytest
from sample_files import as_csv, load, notes, refusal


def scores(cells, name="score", delimiter=","):
    table = {"actual": [row % 2 for row in range(len(cells))], name: cells}
    return load(as_csv(table, sep=delimiter)).outputs[0].scores.tolist()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["0,25", "1", "5,7e-3"], [0.25, 1, 0.0057]),
        (["29.09%", "7 %", "100%"], [0.2909, 0.07, 1]),
        (["29,09\u00a0%", "7,5%"], [0.2909, 0.075]),
        (["45%", "30", "0.5", "62"], [0.45, 0.3, 0.005, 0.62]),
        (["45%", "0.3", "0.5"], [0.45, 0.3, 0.5]),
        (["1,234.5", "12.25"], [1234.5, 12.25]),
        (["1.234,5", "12,25", "2.000"], [1234.5, 12.25, 2000]),
        (["1 234,5", "1'000"], [1234.5, 1000]),
        (["3,236", "850"], [3236, 850]),
        (["3.236", "850"], [3.236, 850]),
        (["3.236", "8"], [3.236, 8]),
        (["−0.5", "–1.5", "(2.5)", "+3"], [-0.5, -1.5, -2.5, 3]),
        (['="0.25"', " 0.5 "], [0.25, 0.5]),
        (["[0.25]", "[0.5]"], [0.25, 0.5]),
        (["tensor(0.25)", "tensor(0.5, device='cuda:0')"], [0.25, 0.5]),
    ],
)
def test_spellings(cells, expected):
    assert scores(cells) == expected


def test_a_percent_sign_in_the_name_scales_only_percentages():
    assert scores(["29.09", "0.5"], "score (%)") == [0.2909, 0.005]
    assert scores(["0.29", "0.5"], "score (%)") == [0.29, 0.5]


def test_a_comma_that_could_be_either_is_refused_with_its_row():
    message = str(refusal('actual,score\n0,"1,234"\n1,"2,500"\n'))
    assert "row 2" in message
    assert "“1,234”" in message


def test_between_semicolons_such_a_comma_is_the_decimal_mark():
    assert scores(["1,234", "2,500"], delimiter=";") == [1.234, 2.5]
    assert scores(["3.236", "850"], delimiter=";") == [3236, 850]


def test_a_conversion_is_reported():
    assert "decimal commas" in notes(load("actual;score\n0;0,25\n1;0,5"))["numbers_converted"]
