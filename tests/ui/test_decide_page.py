import json

import pytest
from using_pages import markup, open_page, press, state, words

from cutline.metrics import Costs, decide


@pytest.fixture
def page(shown, app):
    app.selectbox(key="source").set_value("churn").run()
    return open_page(app, "decide")


def type_into(page, **fields):
    for key, text in fields.items():
        assert not page.text_input(key=key).set_value(text).run().exception


def assert_all_at(page, shown, threshold):
    said = f"a score of {threshold} or more"
    assert said in words(page)
    assert shown["decide"]["threshold"] == threshold
    assert said in shown["report"]()
    assert said in shown["one_page"]()
    assert json.loads(shown["save"]())["settings"]["threshold"] == threshold


def test_without_costs_it_asks_and_advises_nothing(app):
    said = words(open_page(app, "decide"))
    assert "What matters here?" in said
    assert "F1" not in said
    assert state(app).threshold == 0.5


def test_a_capacity_alone_is_enough_for_an_answer(app):
    type_into(open_page(app, "decide"), max_flagged="60")
    assert (
        state(app).threshold == decide(state(app).result.model, "recall", max_flagged=60).threshold
    )
    type_into(app, max_flagged="")
    assert "What matters here?" in words(app)


def test_everything_follows_the_recommendation_as_the_costs_change(page, shown):
    model = state(page).result.rows.model
    first = decide(model, costs=Costs.of_action(15, 800, 0.25), max_flagged=2000)
    assert_all_at(page, shown, first.threshold)
    type_into(page, action_cost="$90")
    expected = decide(model, costs=Costs.of_action(90, 800, 0.25), max_flagged=2000).threshold
    assert expected != first.threshold
    assert_all_at(page, shown, expected)
    assert f"All metrics at {expected}" in words(open_page(page, "explore"))


def test_another_threshold_stays_selected_until_the_goal_changes(page, shown):
    state(page).threshold = 0.41
    type_into(page.run(), loss="900")
    assert_all_at(page, shown, 0.41)
    type_into(page, max_flagged="500")
    assert state(page).result.assessment.counts.flagged == pytest.approx(500, abs=2)


def test_options_of_two_models_are_pinned_named_selected_and_saved(page, shown):
    old = state(page).threshold
    type_into(press(page, "Pin this"), pin_name="As now", baseline="0.5")
    page.button_group(key="model_buttons").set_value("new model").run()
    press(page, "Pin this")
    assert [each["mark"] for each in shown["decide"]["markers"]] == ["T", "R", "A", "B"]
    assert "+777" in markup(page)
    page.button_group(key="option").set_value("A").run()
    assert state(page).results.chosen.name == "current model"
    assert_all_at(page, shown, old)
    pins = json.loads(shown["save"]())["settings"]["pins"]
    assert [pin[:2] for pin in pins] == [["As now", "current model"], ["Option 1", "new model"]]
    press(page, "Unpin")
    assert len(state(page).spec.pins) == 1


def test_a_cost_of_the_other_kind_replaces_those_in_force(page):
    page.button_group(key="kind_of_costs").set_value("By outcome").run()
    type_into(page, cost_fn="200", cost_fp="15")
    assert "Each missed churner costs $200, a false alarm costs $15" in words(page)


@pytest.mark.parametrize("text", ["region", "15%"])
def test_a_cost_that_is_no_amount_is_explained_and_the_old_one_stays(page, text):
    type_into(page, loss=text)
    assert "“Loss per positive” was not changed" in words(page)
    assert page.text_input(key="loss").value == "800"


def test_limits_that_one_model_cannot_keep_set_it_aside(page, shown):
    type_into(page, min_recall="35")
    assert "no recommendation yet for “current model”" in words(page)
    assert "“new model” can meet the limits" in words(page)
    page.button_group(key="model_buttons").set_value("new model").run()
    for said in (words(page), shown["report"](), words(open_page(page, "compare"))):
        assert "“current model” cannot meet the limits, so it is set aside" in said


def test_a_what_if_is_labelled_and_keeps_the_limit(page):
    type_into(page, prevalence="2,0", volume="1.000.000")
    assert "This is a what-if: 1,000,000 customers, 2.0% of them churners" in words(page)
    assert state(page).result.assessment.counts.flagged <= 2000


def test_every_page_with_an_auc_says_when_it_is_of_the_expected_gain(page):
    said = "the AUC is that of the expected gain"
    type_into(page, loss="value")
    assert said not in words(open_page(page, "compare"))
    open_page(page, "decide").button_group(key="rank_by").set_value("value").run()
    for name in ("explore", "compare", "segments", "calibration"):
        assert (said in words(open_page(page, name))) == (name != "calibration")


def test_minimums_are_folded_away_until_one_is_set(page):
    def is_open():
        return next(each for each in page.expander if "Minimum" in each.label).proto.expanded

    assert not is_open()
    type_into(page, min_recall="20")
    assert is_open()


def test_the_recommendation_is_offered_once_it_has_been_left(page):
    best = state(page).threshold
    assert "option" not in [each.key for each in page.button_group]
    state(page).threshold = 0.41
    page.run().button_group(key="option").set_value("R").run()
    assert state(page).threshold == best


def test_it_says_when_another_model_would_save_more(page):
    assert "Using “new model” would save about" in words(page)
    state(page).change(model="new model")
    assert "would save about" not in words(page.run())
