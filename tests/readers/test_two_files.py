import numpy as np
import pandas as pd
import pytest
from sample_files import accepted, as_csv, assert_reads, cases, judged, notes
from sklearn.metrics import roc_auc_score

from cutline.metrics import InputError
from cutline.readers import join_truth, prepare, read_table

CASES = cases()
IDS = np.array([f"c{number}" for number in range(len(CASES.truth))])
SCORES = pd.DataFrame({"id": IDS, "score": CASES.p1})
TRUTH = pd.DataFrame({"id": IDS, "actual": CASES.truth})
SHUFFLED = TRUTH.sample(frac=1, random_state=0)


def joined(scores, truth, key=None, index=False, **options):
    tables = (read_table(as_csv(frame, index=index).encode()) for frame in (scores, truth))
    return prepare(join_truth(*tables, key, **options))


@pytest.mark.parametrize(
    "truth",
    [SHUFFLED, SHUFFLED.rename(columns={"id": " ID "}), SHUFFLED.rename(columns={"id": "case_id"})],
    ids=["same name", "other case", "other name"],
)
def test_rows_are_matched_on_the_id_whatever_their_order(truth):
    assert_reads(joined(SCORES, truth), CASES.truth, CASES.p1)


def test_an_id_that_became_a_float_still_matches():
    numbers = np.arange(len(IDS)) + 100
    truth = TRUTH.assign(id=numbers * 1.0).sample(frac=1, random_state=0)
    assert_reads(joined(SCORES.assign(id=numbers), truth), CASES.truth, CASES.p1)


def test_without_an_id_the_order_decides_and_that_is_said():
    found = joined(SCORES[["score"]], TRUTH[["actual"]])
    assert_reads(found, CASES.truth, CASES.p1)
    assert "order of their rows" in notes(found)["joined"]


def test_unmatched_ids_are_reported_on_both_sides():
    found = joined(SCORES[:-2], TRUTH[3:])
    assert_reads(found, CASES.truth[3:-2], CASES.p1[3:-2])
    said = " ".join(note.message for note in found.notes)
    assert "no true label for 3 ids, such as “c0”" in said
    assert "no prediction for 2 ids" in said


@pytest.mark.parametrize(
    ("scores", "truth", "said"),
    [
        (SCORES, pd.concat([TRUTH, TRUTH[4:5]]), "“c4” appears more than once"),
        (pd.concat([SCORES, SCORES[:1]]), TRUTH, "“c0” appears more than once"),
        (SCORES[["score"]], TRUTH[["actual"]][1:], "120 rows but the true labels have 119"),
        (SCORES, TRUTH.assign(id=np.char.add("x", IDS)), "“id” differ between the files"),
    ],
)
def test_files_that_do_not_line_up_are_refused(scores, truth, said):
    with pytest.raises(InputError, match=said):
        joined(scores, truth)


FORMS = [
    lambda n: [f"C{n:05}" for n in n],
    lambda n: 7919 * n + 1_000_003,
    lambda n: [f"user.{n}@example.org" for n in n],
    lambda n: [f"images/{n}.png" for n in n],
    lambda n: n + 1,
]
NAMES = ["customer", "customer_id", "Kunde", "ref", "ID", "account no", "file"]


@pytest.mark.parametrize("seed", range(40))
def test_ids_are_found_whatever_their_names_their_form_and_the_files_order(seed):
    rng = np.random.default_rng(seed)
    ids, (own, other) = FORMS[seed % 5](rng.permutation(len(IDS))), rng.choice(NAMES, 2)
    features = {"age": rng.integers(18, 90, len(IDS)), "member": rng.integers(0, 2, len(IDS))}
    scores = pd.DataFrame({own: ids, "score": CASES.p1})
    truth = pd.DataFrame({**(features if seed % 3 else {}), other: ids, "label": CASES.truth})
    truth = truth.sample(frac=1, random_state=seed).reset_index(drop=True)
    found = joined(*[scores, truth][:: rng.choice([1, -1])], index=rng.random() < 0.5)
    assert_reads(found, CASES.truth, CASES.p1)
    assert not [note for note in found.notes if note.warning]


def test_ids_match_after_a_spreadsheet_has_dropped_their_zeros():
    numbers = np.random.default_rng(0).permutation(len(IDS))
    scores = SCORES.assign(id=[f"{number:05}" for number in numbers])
    found = joined(scores, TRUTH.assign(id=numbers)[::-1])
    assert_reads(found, CASES.truth, CASES.p1)
    assert "leading zeros" in notes(found)["joined"]


def test_two_columns_together_can_be_the_id():
    pairs = {"user_id": np.arange(len(IDS)) // 10, "item_id": np.arange(len(IDS)) % 10}
    scores, truth = (frame.drop(columns="id").assign(**pairs) for frame in (SCORES, TRUTH))
    assert_reads(joined(scores, truth.sample(frac=1, random_state=1)), CASES.truth, CASES.p1)


@pytest.mark.parametrize("first_number", [0, 1])
def test_row_numbers_are_no_id_beside_the_index_of_a_split(first_number):
    scores = SCORES[["score"]].set_axis(np.arange(len(IDS)) + first_number)
    for index in (np.arange(len(IDS)), np.random.default_rng(0).permutation(150)[: len(IDS)]):
        found = joined(scores, TRUTH[["actual"]].set_axis(index), index=True)
        assert_reads(found, CASES.truth, CASES.p1)


def answers_to(*frames, **options):
    with pytest.raises(InputError) as asked:
        joined(*frames, **options)
    assert asked.value.option == "key"
    return [dict(answer.options) for answer in asked.value.answers]


def test_an_index_that_the_data_contradicts_is_asked_about():
    truth = TRUTH[["actual"]].set_axis(np.random.default_rng(0).permutation(len(IDS)))
    by_order, _ = answers_to(SCORES[["score"]], truth, index=True)
    assert_reads(joined(SCORES[["score"]], truth, index=True, **by_order), CASES.truth, CASES.p1)


def test_an_order_that_the_data_contradicts_is_never_taken_quietly():
    strangers = SHUFFLED.assign(id="x" + SHUFFLED["id"]).rename(columns={"id": "person"})
    assert answers_to(SCORES, strangers) == [{"by_order": True}]
    assert answers_to(SCORES, SHUFFLED[["actual"]]) == [{"by_order": True}]
    assert joined(SCORES, SHUFFLED[["actual"]], by_order=True).total == len(IDS)


def test_ids_that_would_match_differently_are_asked_about():
    scores = SCORES.rename(columns={"id": "sender"}).assign(receiver=np.roll(IDS, 1))
    sender, _ = answers_to(scores, SHUFFLED)
    assert_reads(joined(scores, SHUFFLED, **sender), CASES.truth, CASES.p1)


def test_stacked_models_share_one_file_of_truth():
    stacked = pd.concat([SCORES.assign(model="a"), SCORES.assign(model="b", score=CASES.p1 / 2)])
    assert_reads(joined(stacked, SHUFFLED), CASES.truth, CASES.p1, CASES.p1 / 2)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("index", [False, True])
def test_whole_number_ids_under_two_names_with_a_few_unmatched(seed, index):
    rng, numbers = np.random.default_rng(seed), np.arange(len(IDS)) + [1, 2000][seed % 2]
    own, other = rng.choice(["customer_id", "cust_no", "Kunde", "ref", "number"], 2, replace=False)
    gone = rng.choice(len(IDS), 6, replace=False)
    scores = pd.DataFrame({own: numbers, "score": CASES.p1}).drop(gone[: seed % 4])
    truth = pd.DataFrame({other: numbers, "label": CASES.truth}).drop(gone[3:])
    truth = truth.sample(frac=1, random_state=seed) if seed % 3 else truth
    kept = scores.index.intersection(truth.index)
    found = joined(scores.reset_index(drop=True), truth.reset_index(drop=True), index=index)
    assert_reads(found, CASES.truth[kept], CASES.p1[kept])


@pytest.mark.parametrize("header", ["", "score\n"])
@pytest.mark.parametrize("step", [1, -1])
def test_one_file_of_scores_for_each_class(header, step):
    sides = [CASES.p1[CASES.truth == side] for side in (1, 0)]
    files = [header + "\n".join(map(str, side)) for side in sides]
    found = judged(*files[::step], names=("genuine.txt", "impostor.txt")[::step])
    assert found.positive == "genuine"
    assert found.chosen.model.roc_auc.value == pytest.approx(roc_auc_score(CASES.truth, CASES.p1))


def test_two_files_of_scores_that_might_be_paired_are_asked_about():
    files = ["\n".join(map(str, CASES.p1[CASES.truth == side][:40])) for side in (1, 0)]
    assert accepted(*files, names=("sick.txt", "well.txt")).positives == 40
