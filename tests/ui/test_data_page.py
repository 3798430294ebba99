import pytest
from using_pages import open_page, press, state, upload, words

from cutline.demos import DEMOS, EXAMPLE_FILE
from cutline.metrics import Confusion

CLEAN = "actual,score,other_score\nyes,0.9,0.1\nyes,0.4,0.2\nno,0.6,0.3\nno,0.1,0.4\nno,0.2,0.9\n"
UNCLEAR = "a,b,score\nx,p,0.9\nx,q,0.4\ny,p,0.6\ny,q,0.1\n"


@pytest.mark.parametrize("demo", DEMOS)
def test_each_demo_shows_its_story_and_credit(app, demo):
    app.selectbox(key="source").set_value(demo).run()
    assert DEMOS[demo].story in words(app)
    assert DEMOS[demo].credit in words(app)


def test_the_example_file_needs_no_choice(app):
    upload(app, EXAMPLE_FILE.read_bytes())
    assert "200 cases" in words(open_page(app, "data"))
    assert state(app).results.predictions.positive == "churned"


def test_roles_are_shown_and_can_be_corrected(app):
    open_page(upload(app, CLEAN), "data")
    assert app.selectbox(key="role_label").value == "actual"
    assert app.multiselect(key="role_scores").value == ["score", "other_score"]

    app.multiselect(key="role_scores").set_value(["other_score"]).run()
    app.selectbox(key="role_positive").set_value("no").run()
    assert state(app).result.model.at(0.35) == Confusion(tp=2, fp=0, fn=1, tn=2)


def test_unclear_roles_are_asked_about_while_the_old_data_stays(app):
    open_page(upload(app, UNCLEAR), "data")
    assert "Any of “b”, “a” could be the true labels" in words(app)
    assert state(app).selection.source == "imbalanced"
    app.selectbox(key="role_label").set_value("a").run()
    assert state(app).selection.source == "imbalanced"
    press(app, "Use this reading")
    assert state(app).results.predictions.roles.label == "a"


def test_a_choice_that_cannot_work_is_explained_and_can_be_cancelled(app):
    open_page(upload(app, CLEAN), "data")
    app.selectbox(key="role_label").set_value("score").run()
    assert "holds measurements, not classes" in words(app)
    next(button for button in app.button if button.label == "Cancel").click().run()
    assert app.selectbox(key="role_label").value == "actual"


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("actual,score\n1,0.9\n1,0.3\n", "Every case is “1”"),
        ("actual,score\n1,0.9\n0,\n0,inf\n0,0.3\n", "Left out 2 rows"),
    ],
)
def test_imperfect_files_load_with_a_note(app, content, said):
    assert said in words(upload(app, content))
    assert state(app).results.cases == 2


@pytest.mark.parametrize("content", [b"", b"%PDF-1.7", b"PK\x03\x04 cut short", b"actual,score\n"])
def test_unreadable_files_are_refused_and_the_data_stays(app, content):
    upload(upload(app, CLEAN), content, "bad.csv")
    assert "“bad.csv” was not loaded." in words(app)
    assert state(app).dataset.provenance.name == "mine.csv"
