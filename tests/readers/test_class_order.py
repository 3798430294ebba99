"""Score columns reach their classes, or the reader asks, whatever the names and their order."""

import numpy as np
import pytest
from sample_files import as_csv, load, notes, refusal
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression

from cutline.metrics import InputError
from cutline.metrics.multiclass.evaluation import evaluate_classes

WORDS = ["DoS", "normal", "Probe", "u2r", "Éclair", "two words", "semi-final", "Zebra", "apple"]


def made(seed, size=None, rows=200, apart=2.5):
    """Classes in a random order, each row's true one, and a probability for each."""
    rng = np.random.default_rng(seed)
    classes = rng.permutation(WORDS)[: size or rng.integers(2, 7)]
    truth = rng.permutation(np.arange(rows) % len(classes))
    logits = rng.normal(size=(rows, len(classes))) + apart * np.eye(len(classes))[truth]
    return classes, classes[truth], softmax(logits, axis=1).round(6)


def vectors(scores):
    return [str(row.tolist()) for row in scores]


def assert_matched(content, classes, scores, /, **roles):
    for index, name in enumerate(classes):
        [output] = load(content, positive=name, **roles).outputs
        np.testing.assert_array_equal(output.scores, scores[:, index])


@pytest.mark.parametrize("seed", range(12))
def test_a_vector_is_in_the_order_of_a_fitted_models_classes(seed):
    _, truth, features = made(seed)
    fitted = LogisticRegression().fit(features, truth)
    scores = fitted.predict_proba(features).round(6)
    assert_matched({"label": truth, "proba": vectors(scores)}, fitted.classes_, scores)
    accuracy = evaluate_classes(truth, scores).metrics()["accuracy"].value
    assert accuracy == pytest.approx(fitted.score(features, truth))


@pytest.mark.parametrize("labels", [["1", "10", "2"], [1, 2, 10], ["B", "C", "a"]])
def test_the_library_sorts_labels_as_they_were_given(labels):
    model = evaluate_classes(labels[::-1], np.eye(3)[::-1])
    assert model.metrics()["accuracy"].value == 1


@pytest.mark.parametrize("seed", range(20))
def test_another_order_is_asked_about_and_the_first_answer_is_right(seed):
    classes, truth, scores = made(seed, rows=[24, 200][seed % 2], apart=[5, 2.5][seed % 2])
    if list(classes) == sorted(classes):
        classes, scores = classes[::-1], scores[:, ::-1]
    content = {"label": truth, "proba": vectors(scores)}
    asked = refusal(content)
    likelier, assumed = (dict(answer.options) for answer in asked.answers)
    assert (asked.option, assumed["classes"]) == ("classes", tuple(sorted(classes)))
    assert_matched(content, classes, scores, **likelier)
    assert load(content, **assumed, low_is_positive=False).class_order == tuple(sorted(classes))


@pytest.mark.parametrize("seed", range(12))
def test_the_files_own_predictions_give_the_order(seed):
    classes, truth, scores = made(seed)
    content = {"label": truth, "proba": vectors(scores), "prediction": classes[scores.argmax(1)]}
    assert_matched(content, classes, scores)
    assert "by the file's own predictions" in notes(load(content))["score_matched"]


def test_numbered_classes_that_were_sorted_as_text_are_asked_about():
    order = np.array(sorted(map(str, range(12))))
    truth = np.random.default_rng(0).integers(12, size=400)
    asked = refusal({"y": order[truth], "proba": vectors(0.01 + 0.88 * np.eye(12)[truth])})
    assert dict(asked.answers[0].options) == {"classes": tuple(order)}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("pattern", ["prob_{}_v2", "m1.{}.out", "p{}x", "{} (run 3)", "P({})_3"])
def test_a_class_is_found_anywhere_in_a_name(pattern, seed):
    classes, truth, scores = made(seed)
    names = [pattern.format(name.replace(" ", "_")) for name in classes]
    content = {"actual": truth, "age": np.arange(200) % 47 + 20}
    assert_matched(content | dict(zip(names, scores.T, strict=True)), classes, scores)


def test_models_that_differ_after_the_class_stay_apart():
    classes, truth, scores = made(0, size=3)
    content = {"team": truth}
    for version in range(3):
        own = np.roll(scores, version, axis=0)
        content |= {f"prob_{name}_v{version}": own[:, k] for k, name in enumerate(classes)}
    outputs = load(content).outputs
    assert [output.name for output in outputs] == ["prob_v0", "prob_v1", "prob_v2"]
    assert_matched(content, classes, scores, scores=tuple(content)[1:4])


def test_a_vector_with_a_class_that_has_no_case_needs_the_list():
    classes, truth, scores = made(1, size=4)
    kept = truth != classes[1]
    content = as_csv({"label": truth[kept], "proba": vectors(scores[kept])})
    assert refusal(content).option == "classes"
    found = load(content, classes=tuple(classes))
    assert (found.class_order, len(found.classes)) == (tuple(classes), 4)


@pytest.mark.parametrize(
    ("listed", "said"),
    [("ab", "2 classes in the list, but 3"), ("aab", "each once"), ("abx", "lacks “c”")],
)
def test_a_list_that_does_not_fit_is_refused(listed, said):
    content = {"label": list("abc") * 9, "proba": vectors(np.tile(np.eye(3) * 0.7 + 0.1, (9, 1)))}
    assert said in str(refusal(content, classes=tuple(listed)))


def test_noise_is_seldom_asked_about():
    asked = 0
    for seed in range(150):
        _, truth, scores = made(seed, rows=60, apart=0)
        try:
            load({"label": truth, "proba": vectors(scores)})
        except InputError:
            asked += 1
    assert asked <= 5
