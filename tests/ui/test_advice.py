"""What a field advises after a refusal is what it then reads as meant."""

import re

import pytest
from using_pages import open_page, state, words


def unfolded(app):
    # AppTest does not send back that a fold is open.
    app.session_state["fold_Choose the metrics"] = True
    return app


def refusal(app, key, text):
    type_into(app, key, text)
    [error] = app.error
    return error.value.replace("\\", "")


def type_into(app, key, text):
    assert not unfolded(app).text_input(key=key).set_value(text).run().exception


def example_in(said):
    return re.search(r"such as ([\d.]*\d)", said)[1]


@pytest.mark.parametrize(
    ("page", "keys"),
    [
        ("decide", ("min_recall", "min_specificity", "success_rate", "prevalence")),
        ("explore", ("partial_auc", "interval_width")),
        ("confirm", ("max_fall",)),
    ],
)
def test_a_field_in_percent_advises_a_percentage(app, page, keys):
    if page == "confirm":
        state(app).open("churn")
        state(app).change(tune_on=("region", "North"))
    unfolded(open_page(app, page)).run()
    for key in keys:
        [example] = {example_in(refusal(app, key, text)) for text in ("120", "many")}
        type_into(app, key, example)
        assert not app.error
        assert getattr(state(app).spec, key) == float(example) / 100 > 0.01


def test_a_count_or_an_amount_is_offered_no_share_and_no_column(app):
    app.selectbox(key="source").set_value("churn").run()
    open_page(app, "decide")
    for key in ("max_flagged", "cost_review"):
        said = refusal(app, key, "5%")
        assert "column" not in said
        type_into(app, key, example_in(said))
        assert getattr(state(app).spec, key) == float(example_in(said))


def test_an_assumed_rate_is_advised_in_its_own_unit(app):
    type_into(unfolded(app).run(), "assumed_roc_auc", "85")
    share = example_in(refusal(app, "assumed_prevalence", "few"))
    assert float(share) > 1
    type_into(app, "assumed_roc_auc", example_in(refusal(app, "assumed_prevalence", share)))
    assert "if the assumed rates are right" in words(app)
