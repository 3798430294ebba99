import pytest

from cutline.metrics import InputError, evaluate


def judged(labels, **options):
    return evaluate(labels, range(len(labels)), **options)


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        (1, 0),
        (1, -1),
        (2, 1),
        (True, False),
        ("Yes", "No"),
        ("Y", "N"),
        ("positive", "negative"),
        ("sí", "no"),
        ("fraud", "not fraud"),
        ("spam", "non-spam"),
    ],
)
def test_convention_beats_rarity(yes, no):
    model = judged([no, yes, yes])
    assert (model.positive, model.negative) == (str(yes), str(no))


@pytest.mark.parametrize(("rare", "common"), [("ham", "spam"), ("m", "f"), ("c", "t"), (3, 7)])
def test_else_the_rarer_class(rare, common):
    assert judged([common, rare, common]).positive == str(rare)


def test_equally_common_classes_give_the_last_in_any_row_order():
    assert judged(["cat", "dog"]).positive == judged(["dog", "cat"]).positive == "dog"
    assert judged([10, 9]).positive == "10"


def test_rarity_follows_counts_but_not_weights():
    assert judged(["a", "a", "b"], counts=[1, 1, 9]).positive == "a"
    assert judged(["a", "a", "b"], weights=[1, 1, 9]).positive == "b"


@pytest.mark.parametrize(
    ("only", "positive", "prevalence"), [(0, "1", 0), ("no", "yes", 0), (1, "1", 1), ("a", "a", 1)]
)
def test_one_class(only, positive, prevalence):
    model = judged([only, only])
    assert (model.positive, model.prevalence) == (positive, prevalence)


def test_spellings_of_one_class_merge_under_the_commonest():
    model = judged(["Yes", " yes ", "YES\u200b", "Yes", "no"])
    assert (model.positive, model.prevalence) == ("Yes", 0.8)
    assert judged([1, "1.0", "1,0", "0"]).prevalence == 0.75


@pytest.mark.parametrize("requested", [0, 0.0, "0", False, "no"])
def test_a_request_beats_convention_however_it_is_spelled(requested):
    assert judged([0, 1, 1], positive=requested).positive == "0"


def test_one_class_against_the_rest():
    model = judged(["cat", "dog", "eel", "dog"], positive="Dog")
    assert (model.positive, model.negative, model.prevalence) == ("dog", "not dog", 0.5)


def test_an_unknown_class_is_refused_with_the_choices():
    with pytest.raises(InputError, match=r"no class “cow”. Choose one of “cat”, “dog”") as refusal:
        judged(["cat", "dog"], positive="cow")
    assert refusal.value.option == "positive"


def test_reversed_scores_are_not_flipped():
    assert judged([1, 1, 0, 0]).roc_auc.value == 0
