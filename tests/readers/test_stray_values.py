"""Nothing falls into a class by default, and no stray value becomes a class of its own."""

import numpy as np
import pytest
from sample_files import accepted, answered, as_csv, assert_reads, cases, judged, load, notes

CASES = cases()
TEAMS = np.array(["billing", "delivery", "returns", "technical"], object)
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def some(rng, share=0.15):
    return rng.random(len(CASES.truth)) < share


@pytest.mark.parametrize("classes", [("no", "yes"), ("0", "1"), ("ham", "spam"), ("B", "A")])
@pytest.mark.parametrize("dress", ["{}.", "{}!", '"{}"', "**{}**", "({})", "'{}.'", "{}。", "wide"])
def test_punctuation_and_width_make_no_difference(classes, dress):
    rng = np.random.default_rng(len(dress))

    def written(flags):
        names = np.array(classes, object)[flags]
        odd = [n.translate(WIDE) if dress == "wide" else dress.format(n) for n in names]
        return np.where(some(rng), odd, names)

    content = {"label": written(CASES.truth), "prediction": written(CASES.predicted)}
    # Words that are dressed alike on both sides might be two classes, and are asked about.
    is_asked = classes[0] in ("ham", "B") and dress != '"{}"'
    found = (accepted if is_asked else judged)(content, positive=classes[1]).predictions
    assert_reads(found, CASES.truth, CASES.predicted)
    assert (found.negative, len(found.dropped)) == (classes[0], 0)


@pytest.mark.parametrize(
    "dress", [lambda t: f"{t}.", lambda t: f"{t};", lambda t: t.translate(WIDE)]
)
def test_nor_do_they_in_a_score(dress):
    scores = [dress(str(p)) if odd else p for p, odd in zip(CASES.p1, CASES.predicted, strict=True)]
    assert_reads(load({"label": CASES.truth, "score": scores}), CASES.truth, CASES.p1)


def test_signs_that_are_part_of_a_name_stay():
    names = ["A", "A*", "A+", "A-", "C", "C#", "C++", "(0,10]", "(0,10)"]
    assert len(load({"label": names * 3, "prediction": names * 3}).classes) == len(names)


@pytest.mark.parametrize("share", [0.04, 0.15, 0.4])
@pytest.mark.parametrize(
    ("classes", "stray"),
    [(("no", "yes"), "timed out"), (("A", "B"), "tie"), ((0, 1), -1), ((0, 1), "error")],
)
def test_an_answer_in_neither_class_is_wrong_or_left_out(classes, stray, share):
    failed, names = some(np.random.default_rng(3), share), np.array(classes, object)
    answers = np.where(failed, stray, names[CASES.predicted])
    content, positive = {"label": names[CASES.truth], "prediction": answers}, str(classes[1])
    strict = np.where(failed, 1 - CASES.truth, CASES.predicted)
    assert_reads(answered(content, 0, positive=positive), CASES.truth, strict)
    found = answered(content, 1, positive=positive)
    assert_reads(found, CASES.truth[~failed], CASES.predicted[~failed])
    assert f"“{stray}”" in notes(found)["answers_left_out"]


def test_with_one_true_class_the_other_is_its_opposite():
    found = load(
        {"label": ["yes"] * 6, "prediction": ["yes", "yes", "yes", "no", "error", "error"]},
        no_answer="skip",
    )
    assert (found.negative, len(found.dropped)) == ("no", 2)


def four_classes(form, names):
    rng = np.random.default_rng(0)
    truth = rng.integers(4, size=200)
    guess = np.where(rng.random(200) < 0.8, truth, rng.integers(4, size=200))
    scores = np.eye(4)[guess] * 0.6 + 0.1
    models = {
        "classes": {"predicted": names[guess]},
        "columns": {f"p_{name}": scores[:, k] for k, name in enumerate(names)},
        "affixes": {f"p_{name}_v2": scores[:, k] for k, name in enumerate(names)},
        "vector": {"proba": [str(row.tolist()) for row in scores]},
    }
    return truth, guess, models[form]


@pytest.mark.parametrize("form", ["classes", "columns", "affixes", "vector"])
@pytest.mark.parametrize(
    ("names", "strays"),
    [
        (TEAMS, ["N/A"]),
        (TEAMS, ["biling", "unknown", "tehcnical"]),
        (np.arange(4), [-100] * 50),
        (np.arange(4), [-1] * 20 + [255] * 5),
        (np.arange(1, 5), [999]),
    ],
)
def test_a_stray_truth_among_many_classes_is_left_out(form, names, strays):
    truth, guess, model = four_classes(form, names)
    content = {"actual": [*strays, *names[truth[len(strays) :]]], **model}
    # Only a column for each class shows that there is no other.
    is_asked = strays != ["N/A"] and (
        form == "classes" or (form == "vector" and "biling" in strays)
    )
    found = answered(content, -2) if is_asked else load(content)
    assert found.classes == tuple(map(str, names))
    np.testing.assert_array_equal(found.outputs[0].predicted, guess[len(strays) :])
    assert len(found.dropped) == len(strays)


@pytest.mark.parametrize(
    ("names", "rare"),
    [
        (TEAMS, "legal"),
        (np.array(["class a", "class b", "class c", "class d"]), "class e"),
        (np.array(["negative", "neutral", "positive", "mixed"]), "very negative"),
        (np.arange(4), 7),
        (np.arange(-1, 3), -2),
    ],
)
def test_a_rare_class_that_the_model_never_predicts_is_still_a_class(names, rare):
    truth, _, model = four_classes("classes", names)
    found = load({"actual": [rare, *names[truth[1:]]], **model})
    assert (len(found.classes), len(found.dropped)) == (5, 0)


def test_a_listed_label_is_a_class():
    truth, _, model = four_classes("classes", np.arange(4))
    found = load(
        {"actual": [-1] * 9 + list(truth[9:]), **model}, classes=("-1", "0", "1", "2", "3")
    )
    assert (len(found.classes), len(found.dropped)) == (5, 0)


def test_classes_in_a_guessed_code_page_are_shown():
    def saved(yes, encoding):
        labels = np.where(CASES.truth, yes, "ok")
        return as_csv({"label": labels, "score": CASES.p1, "note": "é"}).encode(encoding)

    found = load(saved("špatně", "cp1250"))
    assert_reads(found, CASES.truth, CASES.p1)
    assert "Windows-1252" in notes(found)["encoding"]
    assert load(saved("špatně", "cp1250"), encoding="cp1250").positive == "špatně"
