import numpy as np
import pytest
from sample_files import judged, load, notes, refusal
from scipy.special import softmax

NAMES = np.array(["bird", "cat", "dog"])
_rng = np.random.default_rng(0)
CODES = _rng.integers(3, size=150)
LOGITS = _rng.normal(size=(150, 3)) + 2 * np.eye(3)[CODES]
SHARES = softmax(LOGITS, axis=1)
TRUTH = {"actual": NAMES[CODES]}


def named(pattern, values, order=(2, 0, 1)):
    return {pattern.format(NAMES[index]): values[:, index] for index in order}


@pytest.mark.parametrize(
    "columns",
    [
        named("{}", SHARES),
        named("prob_{}", SHARES),
        named(".pred_{}", SHARES),
        named("P({})", 100 * SHARES),
        named("logit_{}", LOGITS),
        {f"p{index}": SHARES[:, index] for index in range(3)},
        {"probability": [str(row) for row in SHARES.tolist()]},
    ],
    ids=["bare", "prefix", "tidymodels", "per cent", "logits", "numbered", "vector"],
)
def test_every_layout_gives_the_same_probabilities(columns):
    found = load(TRUTH | columns)
    assert found.classes == tuple(NAMES)
    np.testing.assert_array_equal(found.truth, CODES)
    np.testing.assert_allclose(found.outputs[0].probabilities.T, SHARES)


def test_matching_by_position_is_said():
    found = load(TRUTH | {f"p{index}": SHARES[:, index] for index in range(3)})
    assert "by position" in notes(found)["score_matched"]


def test_a_predicted_class_with_its_confidence():
    answers = {"predicted": NAMES[SHARES.argmax(axis=1)], "confidence": SHARES.max(axis=1)}
    [output] = load(TRUTH | answers).outputs
    np.testing.assert_array_equal(output.predicted, SHARES.argmax(axis=1))
    np.testing.assert_array_equal(output.confidence, SHARES.max(axis=1))


def test_a_chosen_class_stands_against_the_rest():
    found = load(TRUTH | named("prob_{}", SHARES), positive="cat")
    np.testing.assert_array_equal(found.truth, CODES == 1)
    np.testing.assert_array_equal(found.outputs[0].scores, SHARES[:, 1])


def test_rows_that_do_not_add_up_get_a_note():
    content = TRUTH | named("prob_{}", 0.8 * SHARES)
    assert "rows_not_normalised" in notes(load(content))
    metrics = judged(content).chosen.estimates
    assert "do not add up" in metrics["log_loss"].reason
    assert metrics["accuracy"].value == np.mean(SHARES.argmax(axis=1) == CODES)


def test_a_measured_truth_is_offered_a_cutoff_and_takes_one():
    columns = {"actual": LOGITS[:, 0], "score": SHARES[:, 0]}
    assert refusal(columns).option == "cutoff"
    np.testing.assert_array_equal(load(columns, cutoff=0.5).truth, LOGITS[:, 0] >= 0.5)
