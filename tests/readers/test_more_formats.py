"""Formats and layouts that are read by a library, or refused by name."""

import gzip
import io
import pickle

import numpy as np
import openpyxl
import pandas as pd
import pytest
from sample_files import as_csv, as_rows, as_workbook, assert_reads, cases, load, refusal, worded

from cutline.metrics import InputError
from cutline.readers import join_truth, prepare, read_table

CASES = cases()
Y, P0, P1 = CASES.truth, CASES.p0, CASES.p1


def npy(array, **options):
    np.save(file := io.BytesIO(), array, **options)
    return file.getvalue()


@pytest.mark.parametrize("scores", [P1, P1[:, None], np.c_[P0, P1], P1.astype(">f4")])
@pytest.mark.parametrize("labels", [Y, Y == 1, Y * 1.0, np.array(worded(Y)), np.eye(2)[Y]])
def test_two_numpy_arrays(scores, labels):
    tables = [read_table(npy(array)) for array in (scores, labels)]
    for step in (1, -1):
        assert_reads(prepare(join_truth(*tables[::step])), Y, P1)


def test_arrays_in_one_file():
    np.savez(file := io.BytesIO(), y_true=Y, y_prob=np.c_[P0, P1], classes=["no", "yes"])
    for content in (file.getvalue(), npy(np.c_[Y, P1]), npy(CASES.frame().to_records(index=False))):
        assert_reads(load(content), Y, P1)


class Tripwire:
    def __reduce__(self):
        return pytest.fail, ("A file was unpickled.",)


def test_nothing_is_unpickled():
    assert "could run code" in str(refusal(npy(np.array([Tripwire()]), allow_pickle=True)))
    assert "pickle" in str(refusal(pickle.dumps(Tripwire())))


def test_a_damaged_array_is_refused():
    whole = npy(P1)
    for content in (whole[:9], whole[:60], whole[:-8], npy(np.zeros((4, 2, 2))), npy(1.5)):
        assert "NumPy file cannot be read" in str(refusal(content))


ARFF = """% A comment
@RELATION run
@attribute row_id numeric
@attribute 'confidence.no' numeric
@attribute confidence.yes numeric
@attribute correct {}
@data
"""


def test_arff_is_read_or_refused_by_name():
    rows = as_csv({"id": np.arange(len(Y)), "a": P0, "b": P1, "c": worded(Y)}, header=False)
    assert_reads(load(ARFF.format("{no,yes}") + rows), Y, P1)
    assert_reads(load(ARFF.format("string") + rows), Y, P1)
    for row in ("{0 1, 3 yes}", "{0 1, 1 0.5, 2 0.5, 3 yes}", "1,0.5,0.5,yes,{2}", "1,0.5,yes"):
        assert "ARFF" in str(refusal(ARFF.format("{no,yes}") + rows + row))


def test_arff_is_quoted_with_either_mark():
    text = r"""@relation 'a run'
        @attribute "true class" {'not spam',"it's, spam",'d\'été'}
        @attribute 'a \'b\'' string
        @DATA
        plain,'?'
        % A comment
        'not spam', "it's, spam"
        'd\'été',?
        "say \"no\"",'50\%\n'
    """
    assert read_table(text.encode()).cells.to_pydict() == {
        "true class": ["plain", "not spam", "d'été", 'say "no"'],
        "a 'b'": ["?", "it's, spam", "", "50%\n"],
    }


@pytest.mark.parametrize("commas", [True, False])
@pytest.mark.parametrize("names", [["red", "green", "blue"], ["yes", "no"]])
def test_wekas_distribution_follows_its_numbering(names, commas):
    rng = np.random.default_rng(0)
    scores = rng.dirichlet(np.ones(len(names)), 60).round(6)
    lines = ["inst#,actual,predicted,error,distribution" + "," * (len(names) - 1) * commas]
    for number, row in enumerate(scores, 1):
        truth, best = number % len(names), row.argmax()
        cells = [f"{'*' * (k == int(best))}{p}" for k, p in enumerate(row)]
        classes = [f"{k + 1}:{names[k]}" for k in (truth, best)]
        lines.append(",".join([str(number), *classes, "+" * int(truth != best), *cells]))
    for index, name in enumerate(names):
        [output] = load("\n".join(lines), positive=name).outputs
        np.testing.assert_array_equal(output.scores, scores[:, index])


def test_sas_names_the_class_of_its_probability():
    for level, scores in ((0, P0), (1, P1)):
        assert_reads(load({"BAD": Y, "_LEVEL_": level, "phat": scores}), Y, P1)
    assert "PREDPROBS" in str(refusal({"BAD": Y, "_LEVEL_": np.arange(len(Y)) % 2, "phat": P1}))


@pytest.mark.parametrize("order", [[0, 1, 2], [1, 2, 0]])
@pytest.mark.parametrize("second", ["label", "label.1"])
def test_a_data_sets_label_beside_a_pipelines(order, second):
    columns = [Y, worded(CASES.predicted, "NEGATIVE", "POSITIVE"), CASES.confidence]
    frame = pd.DataFrame(dict(enumerate(columns)))[order]
    names = iter(["label", second])
    frame.columns = ["score" if index == 2 else next(names) for index in order]
    assert_reads(load(frame.to_csv(index=False)), Y, P1)


@pytest.mark.parametrize(
    "form",
    [
        '[{{"label": "yes", "prob": {1}}}, {{"label": "no", "prob": {0}}}]',
        "[{{'class': 'no', 'probability': {0}}}, {{'class': 'yes', 'probability': {1}}}]",
        "[('yes', {1}), ('no', {0})]",
    ],
)
def test_lists_of_labels_and_probabilities(form):
    listed = [form.format(*row) for row in zip(P0, P1, strict=True)]
    assert_reads(load({"left": worded(Y), "predicted_left_probs": listed}), Y, P1)


@pytest.mark.parametrize("model", ["kNN", "Stack", "My Learner"])
def test_columns_named_after_the_model(model):
    guess = worded(CASES.predicted, "well", "sick")
    columns = {model: guess, f"{model} (sick)": P1, f"{model} (well)": P0}
    assert_reads(load({"state": worded(Y, "well", "sick"), **columns}), Y, P1)


def test_a_merged_cell_holds_for_its_rows():
    book = openpyxl.load_workbook(
        io.BytesIO(as_workbook(a=as_rows(CASES.frame().assign(area="N"))))
    )
    book["a"]["C62"] = "S"
    for cells in ("C2:C61", "C62:C121"):
        book["a"].merge_cells(cells)
    book.save(file := io.BytesIO())
    assert_reads(load(file.getvalue(), only=("area", "S")), Y[60:], P1[60:])


def test_formulas_without_results_are_named():
    frame = CASES.frame().assign(age=np.arange(120) % 50, score=[f"=C{n}/99" for n in range(120)])
    for content in (as_workbook(a=as_rows(frame)), frame):
        assert "“score” holds formulas that have not been calculated" in str(refusal(content))
        assert load(content, scores=("age",)).total == 120


@pytest.mark.parametrize("write", ["|".join, ", ".join, " ".join, ";".join, str])
def test_sets_of_tags_are_never_classes(write):
    rng = np.random.default_rng(0)
    sets = [write(rng.permutation(["law", "tax", "art"])[: n % 2 + 1].tolist()) for n in range(60)]
    content = {"y_true": sets, "y_pred": sets[::-1]}
    assert load(content, labels=("y_true",)).classes == ("art", "law", "tax")
    if write == " ".join:
        assert "several labels" in str(refusal(content))
    else:
        assert load(content).classes == ("art", "law", "tax")


@pytest.mark.parametrize(
    "names", [["good", "very good", "bad", "very bad"], ["White, other", "Black, other", "n/a x"]]
)
def test_classes_of_several_words_are_not_tags(names):
    assert len(load({"y_true": names * 5, "y_pred": names * 5}).classes) == len(names)


@pytest.mark.parametrize("kind", ["parquet", "csv", "json"])
def test_a_small_folder_is_read_like_a_file(tmp_path, kind):
    folder, frame = tmp_path / "actual=test" / "out", CASES.frame().assign(other_score=P1 / 2)
    for area, part in (("N", frame[:50]), ("N/E", frame[50:]), ("W", frame[:0])):
        (place := folder / f"area={area.replace('/', '%2F')}").mkdir(parents=True)
        options = {"orient": "records", "lines": True} if kind == "json" else {"index": False}
        getattr(part, f"to_{kind}")(place / f"part-00000.{kind}", **options)
    (folder / "_SUCCESS").touch()
    found = prepare(read_table(folder))
    assert_reads(found, Y, P1, P1 / 2)
    assert found.levels("area").names == ("N", "N/E")


@pytest.mark.parametrize(
    ("mark", "name"), [("_delta_log/0.json", "Delta"), ("metadata/v1.metadata.json", "Iceberg")]
)
@pytest.mark.parametrize("given", ["", "table", "table/data", "table/data/day=1"])
def test_a_table_that_keeps_deleted_rows_is_refused_at_any_level(tmp_path, mark, name, given):
    for path in (mark, "data/day=1/a.parquet"):
        (tmp_path / "table" / path).parent.mkdir(parents=True)
        CASES.frame().to_parquet(tmp_path / "table" / path)
    with pytest.raises(InputError, match=name):
        read_table(tmp_path / given)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("header", ["", "actual,predicted\n"])
@pytest.mark.parametrize("no_yes", [("0", "1"), ("cat", "dog")])
def test_a_part_of_one_row_is_kept(tmp_path, pack, header, no_yes):
    rows = [[no_yes[y], no_yes[guess]] for y, guess in zip(Y, CASES.predicted, strict=True)]
    for number, part in enumerate([rows[:1], [], rows[1:3], rows[3:]]):
        text = header + "".join(",".join(row) + "\n" for row in part)
        (tmp_path / f"part-{number}").write_bytes(pack(text.encode()))
    table = read_table(tmp_path)
    assert table.view(np.arange(len(table))).to_numpy().tolist() == rows


def test_a_part_of_one_record_is_one_case(tmp_path):
    frame = pd.DataFrame({"actual": Y, "probabilities": np.c_[P0, P1].tolist()})
    for number, part in enumerate([frame[:1], frame[1:]]):
        part.to_json(tmp_path / f"part-{number}.json", orient="records", lines=True)
    assert_reads(prepare(read_table(tmp_path)), Y, P1)
