"""A confusion matrix is read as counts, however it is written."""

import numpy as np
import pandas as pd
import pytest
from sample_files import as_workbook, judged, load, refusal

from cutline.readers import prepare, read_table

NAMES = [["no", "yes"], ["0", "1"], ["cat", "dog", "owl"], [str(n) for n in range(14)]]
NAMES += [["not spam", "spam"], ["stage 1", "stage 2", "stage 3"]]


def counts_for(names):
    rng = np.random.default_rng(len(names))
    off = rng.integers(0, 40, (len(names),) * 2) * (rng.random((len(names),) * 2) < 0.6)
    return off + np.diag(rng.integers(50, 2000, len(names)))


def framed(names, down="actual", across="predicted"):
    index, columns = pd.Index(names, name=down), pd.Index(names, name=across)
    return pd.DataFrame(counts_for(names), index, columns)


def with_totals(frame):
    frame = frame.assign(Total=frame.sum(axis=1))
    frame.loc["Total"] = frame.sum()
    return frame


def in_a_sheet(frame):
    rows = [[None, name, *row] for name, row in zip(frame.index, frame.to_numpy(), strict=True)]
    rows[0][0] = "Actual"
    return as_workbook(a=[["My model"], [None, None, "Predicted"], [None, None, *frame], *rows])


def as_markdown(frame):
    top, *body = (f"| {line.replace(',', ' | ')} |" for line in frame.to_csv().splitlines())
    return "\n".join([top, "|:--" * (len(frame) + 1) + "|", *body])


def long(frame, name):
    return frame.stack().rename(name).reset_index().sample(frac=1, random_state=0)


FORMS = {
    "crosstab": lambda f: f.to_csv(),
    "printed by pandas": lambda f: f.to_string(),
    "printed, with margins": lambda f: with_totals(f).to_string().replace("Total", "All").strip(),
    "as Markdown": as_markdown,
    "pasted, with totals": lambda f: with_totals(f).to_csv(sep="\t"),
    "predicted in the rows": lambda f: f.T.to_csv(),
    "both in the corner": lambda f: f.rename_axis("True \\ Pred").to_csv(sep=";"),
    "in each name": lambda f: (
        f.add_prefix("Predicted: ").rename_axis(None).rename("Actual: {}".format).to_csv()
    ),
    "columns in another order": lambda f: f.iloc[:, ::-1].to_csv(),
    "thousands and blanks": lambda f: f.map(lambda n: f"{n:,}" if n else "").to_csv(sep="\t"),
    "a sheet": in_a_sheet,
    "long": lambda f: long(f, "n").to_csv(index=False),
    "long, with an index and an odd name": lambda f: long(f, "Anzahl").to_csv(),
}


def matrix_of(found, names):
    [output] = found.outputs
    if hasattr(found, "positive"):
        order = [names.index(found.negative), names.index(found.positive)]
        cells = np.take(order, found.truth * 1), np.take(order, output.scores.astype(int))
    else:
        order = [names.index(name) for name in found.classes]
        cells = np.take(order, found.truth), np.take(order, output.predicted)
    counts = np.zeros((len(names),) * 2)
    np.add.at(counts, cells, found.counts)
    return counts


@pytest.mark.parametrize("names", NAMES, ids=len)
@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_counts(form, names):
    found = load(FORMS[form](framed(names)))
    np.testing.assert_array_equal(matrix_of(found, names), counts_for(names))
    assert not [note for note in found.notes if note.warning]


@pytest.mark.parametrize("names", [NAMES[1], NAMES[3]], ids=len)
@pytest.mark.parametrize("write", [lambda f: f.to_csv(), lambda f: str(f.to_numpy())])
def test_sides_without_a_name_are_asked_about(write, names):
    text, counts = write(framed(names, None, None)).encode(), counts_for(names)
    question = refusal(text)
    assert question.option == "matrix_rows"
    for answer, expected in zip(question.answers, (counts, counts.T), strict=True):
        found = prepare(read_table(text, **dict(answer.options)))
        np.testing.assert_array_equal(matrix_of(found, names), expected)
        assert not found.table.names_sides
        assert not [note for note in found.notes if note.warning]


def outcomes(text, **options):
    """TN, FP, FN and TP."""
    found = prepare(read_table(text.encode(), **options))
    return matrix_of(found, [found.negative, found.positive]).ravel().tolist()


@pytest.mark.parametrize(
    "corner",
    [
        "{across} → / {down} ↓",
        "{down} ↓ / {across} →",
        "↓ {down} → {across}",
        "{across} → {down} ↓",
        "{across} → \\ {down} ↓",
        "{across} -> / {down}",
        "{across} →",
        "{down} \\ {across}",
        "{across} (columns) / {down} (rows)",
        "{down}",
    ],
)
def test_a_corner_that_names_the_sides(corner):
    for down, across, expected in (
        ("Actual", "Predicted", [850, 50, 6, 94]),
        ("Predicted", "Actual", [850, 6, 50, 94]),
    ):
        text = f"{corner.format(down=down, across=across)},no,yes\nno,850,50\nyes,6,94"
        assert outcomes(text) == expected
        assert read_table(text.encode()).names_sides


@pytest.mark.parametrize(
    "top",
    [
        "Predicted / Actual,no,yes",
        "Actual vs predicted,no,yes",
        "Actual → Predicted,no,yes",
        "Actual ↓ / Predicted ↓,no,yes",
        ",Actual\nActual,no,yes",
        ",Predicted against actual\n,no,yes",
        ",col_0\ny_test,no,yes",
    ],
)
def test_a_corner_that_does_not_say_is_asked_about(top):
    assert refusal(f"{top}\nno,850,50\nyes,6,94").option == "matrix_rows"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[900   0]\n [100   0]]", [900, 0, 100, 0]),
        ("[[900 0] [100 0]]", [900, 0, 100, 0]),
        ("900\t0\n100\t0", [900, 0, 100, 0]),
        ("[[900 0] [0 1]]", [900, 0, 0, 1]),
        ("[[900, 0], [0, 1]]", [900, 0, 0, 1]),
        ("tensor([[850.,  50.],\n        [  6.,  94.]], device='cuda:0')", [850, 50, 6, 94]),
        ("array([[850, 50],\n [6, 94]], dtype=int64)", [850, 50, 6, 94]),
        ("tf.Tensor(\n[[850  50]\n [  6  94]], shape=(2, 2), dtype=int32)", [850, 50, 6, 94]),
        ("     0   1\n0  850  50\n1    6  94", [850, 50, 6, 94]),
        ("col_0    0   1\nrow_0\n0  850  50\n1    6  94", [850, 50, 6, 94]),
        ("predicted   no  yes\nno  850   50\nyes    6   94", [850, 50, 6, 94]),
        ("     \n      FALSE TRUE\n  FALSE 850   50\n  TRUE    6   94", [850, 50, 6, 94]),
    ],
)
def test_printed_without_sides(text, expected):
    assert refusal(text).option == "matrix_rows"
    assert outcomes(text, matrix_rows="true") == expected


CARET = """Confusion Matrix and Statistics

          Reference
Prediction  no yes
       no  850   6
       yes  50  94

               Accuracy : 0.944
                 95% CI : (0.9279, 0.9574)
"""


@pytest.mark.parametrize(
    "text",
    [
        CARET,
        "      pred\nactual FALSE TRUE\n     0   850   50\n     1     6   94",
        "          pred\nactual     not spam spam\n  not spam      850   50\n  spam   6   94",
        "> table(actual, pred)\n      pred\nactual   0   1\n     0 850  50\n     1   6  94",
        "            Predicted No  Predicted Yes\nActual No   850   50\nActual Yes   6   94",
        "Predicted No Predicted Yes\nActual No 850 50\nActual Yes 6 94",
        ",no (pred),yes (pred)\nno (true),850,50\nyes (true),6,94",
        "| | **Predicted 0** | **Predicted 1** |\r\n|-|-|-|\r\n| **Actual 0** | 850 | 50 |\r\n"
        "| **Actual 1** | 6 | 94 |\r\n",
        ",Disease present,Disease absent\nTest positive,94,50\nTest negative,6,850",
        ",Test negative,Test positive\nDisease absent,850,50\nDisease present,6,94",
        "\tDisease +\tDisease -\tTotal\nTest +\t94\t50\t144\nTest -\t6\t850\t856",
        "               Cancer  No cancer\nTest positive   94   50\nTest negative   6   850",
        ",,Disease\n,,Present,Absent\nTest,Positive,94,50\n,Negative,6,850",
        "Actual,Present,Absent\nPresent,94,6\nAbsent,50,850",
    ],
)
def test_printed_with_sides(text):
    assert outcomes(text) == [850, 50, 6, 94]


def test_the_disease_is_positive_even_where_it_is_common():
    text = ",Disease present,Disease absent\nTest positive,850,6\nTest negative,50,94"
    assert outcomes(text) == [94, 6, 50, 850]


def test_a_crosstab_of_a_model_that_never_flags():
    counts = pd.crosstab(pd.Series([0] * 9 + [1], name="actual"), pd.Series([0] * 10, name="pred"))
    assert outcomes(counts.to_string()) == [9, 0, 1, 0]


def test_sides_whose_words_cannot_be_matched_are_told_the_remedy():
    for text in (",Ill,Well\nRed,94,50\nBlue,6,850", ",Died,Not died\nSafe,6,850\nNot safe,94,50"):
        assert "same name on both sides" in str(refusal(text))


def test_shares_are_refused():
    assert "shares" in str(refusal(",no,yes\nno,0.9,0.1\nyes,0.2,0.8"))


def test_many_rows_of_numbered_scores_are_no_matrix():
    scores = pd.DataFrame(np.random.default_rng(0).random((700, 300)))
    assert len(read_table(scores.to_csv().encode())) == 700


def test_a_matrix_of_hundreds_of_classes():
    names = [f"kind {number}" for number in range(260)]
    found = load(framed(names).to_csv())
    np.testing.assert_array_equal(matrix_of(found, names), counts_for(names))


def test_inferred_counts_can_be_turned_off():
    assert load(long(framed(NAMES[2]), "n"), count="").total == 9


def test_grouped_scores_are_asked_about_and_capitals_make_no_difference():
    table = {"label": [0, 1, 0, 1], "score": [0.2, 0.2, 0.7, 0.7]}
    assert refusal(table | {"count": [50, 3, 8, 20]}).option == "count"
    assert load(table | {"CUTLINE_COUNT": [50, 3, 8, 20]}).total == 81


def test_cases_with_a_column_that_is_called_count_stay_cases():
    rng = np.random.default_rng(0)
    columns = {
        name: rng.integers(0, top, 80) for name, top in (("y", 2), ("pred", 2), ("count", 9))
    }
    assert load(columns).total == 80


def test_caret_s_own_positive_class_is_taken():
    text = "          Reference\nPrediction  no yes\n       no  850   6\n       yes  50  94\n\n"
    assert load(f"{text}  Accuracy : 0.944\n\n  'Positive' Class : no\n").positive == "no"


@pytest.mark.parametrize("text", ["TP,FP,FN,TN\n9,50,40,3\n", "tn\t3\nfp\t50\nfn\t40\ntp\t9\n"])
def test_four_named_counts_are_a_matrix_however_poor(text):
    counts = judged(text).chosen.assessment.counts
    assert (counts.tp, counts.fp, counts.fn, counts.tn) == (9, 50, 40, 3)
