"""A confusion matrix is read as counts, however it is written."""

import numpy as np
import pandas as pd
import pytest
from sample_files import as_workbook, load, refusal

from cutline.readers import prepare, read_table

NAMES = [["no", "yes"], ["0", "1"], ["cat", "dog", "owl"], [str(n) for n in range(14)]]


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


def long(frame, name):
    return frame.stack().rename(name).reset_index().sample(frac=1, random_state=0)


FORMS = {
    "crosstab": lambda f: f.to_csv(),
    "printed by pandas": lambda f: f.to_string(),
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
def test_sides_without_a_name_are_doubted_and_can_be_turned(write, names):
    text = write(framed(names, None, None)).encode()
    [doubt] = [note for note in load(text).notes if note.warning]
    np.testing.assert_array_equal(matrix_of(load(text), names), counts_for(names))
    turned = prepare(read_table(text, **dict(doubt.answers[1].options)))
    np.testing.assert_array_equal(matrix_of(turned, names), counts_for(names).T)
    assert not [note for note in turned.notes if note.warning]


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
