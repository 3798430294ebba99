import pytest
from using_pages import open_page, press, state, words

from metrics import Costs, decide


@pytest.fixture
def page(app):
    app.selectbox(key="source").set_value("churn").run()
    return open_page(app, "decide")


def test_a_new_cost_gives_a_new_threshold_that_one_click_adopts(page):
    page.text_input(key="max_flagged").set_value("").run()
    page.text_input(key="cost_fp").set_value("$60").run()
    expected = decide(state(page).result.rows.model, costs=Costs(fp=60, fn=200)).threshold
    assert f"a score of {expected} or more" in words(page)
    assert state(page).threshold == 0.5
    press(page, "Use ")
    assert f"All metrics at {expected}" in words(open_page(page, "explore"))


def test_a_cost_that_is_no_number_is_explained_and_the_old_one_stays(page):
    page.text_input(key="cost_fn").set_value("region").run()
    assert "Cost of a miss was not changed" in words(page)
    assert page.text_input(key="cost_fn").value == "200"


def test_limits_that_clash_leave_the_controls_to_put_them_right(page):
    page.text_input(key="min_recall").set_value("99").run()
    assert "There is no recommendation yet" in words(page)
    page.text_input(key="min_recall").set_value("").run()
    assert "Call the customers" in words(page)


def test_a_what_if_is_labelled_and_keeps_the_limit(page):
    page.text_input(key="prevalence").set_value("2,0").run()
    page.text_input(key="volume").set_value("1.000.000").run()
    assert "This is a what-if: 1,000,000 customers, 2.0% of them churners" in words(page)
