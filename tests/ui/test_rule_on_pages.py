"""The rule that a page shows is the one that is pinned, applied and written as code."""

import io

import duckdb
import numpy as np
import pandas as pd
import pytest
from pptx import Presentation
from test_confirm_page import rows, send_later
from using_pages import markup, open_page, press, state, upload, words

from cutline.analysis.save import to_save
from cutline.analysis.saved import open_analysis
from cutline.present.to_json import to_dict


def two_models(seed):
    own = rows(seed)
    return own.assign(score_b=own["score"] ** 2, place=np.where(own.index % 3, "a", "b"))


def send(app, frame):
    return upload(app, frame.to_csv(index=False))


def flags(shown):
    return (pd.read_csv(io.BytesIO(shown.pop("decisions")()))["decision"] == "flag").tolist()


def typed(app, **fields):
    for key, text in fields.items():
        app.text_input(key=key).set_value(text).run()
    assert not app.exception
    return app


def test_a_pinned_band_outlasts_the_cost_of_a_review(app):
    open_page(send(app, rows(0)), "decide")
    press(typed(app, action_cost="20", loss="100", cost_review="4"), "Pin")
    [pinned] = to_dict(state(app).results)["options"]
    assert pinned["reviewed"] > 0
    typed(app, cost_review="")
    assert state(app).result.rule.review_from is None
    again = to_dict(state(app).results)["options"][0]
    assert (again["reviewed"], again["confusion"]) == (pinned["reviewed"], pinned["confusion"])
    assert "at no cost" in markup(app)
    app.segmented_control(key="option").set_value("A").run()
    assert to_dict(state(app).results)["models"][0]["confusion"] == pinned["confusion"]


def test_flagging_nobody_stays_so_when_it_is_selected_pinned_and_saved(app):
    frame = rows(0).assign(score=lambda own: 40 * own["score"])
    press(typed(open_page(send(app, frame), "decide"), action_cost="200", loss="100"), "Pin")
    nobody = state(app).result.rule
    state(app).threshold = state(app).threshold
    assert state(app).result.rule == nobody == state(app).results.choices.pinned[0].rule
    assert "with nobody flagged" in words(open_page(app, "confirm"))
    send_later(app, frame.assign(score=3 * frame["score"]))
    assert state(app).result.assessment.counts.flagged == 0


def test_undoing_the_tuning_takes_its_filter_along(app):
    send(app, rows(0).assign(split=["validation", "test", "later"] * 500))
    state(app).change(tune_on=("split", "validation"), only=(("Split", "test"),))
    assert state(press(open_page(app, "confirm"), "Tuned on")).results.cases == 1500


def test_the_decisions_name_their_rule_and_follow_the_other_pages(app, shown):
    new = two_models(1).drop(columns="y")
    state(send(app, two_models(0))).threshold = 0.31
    open_page(send_later(open_page(app, "confirm"), new), "data")
    assert "The rule is “score” at 0.31." in words(app)
    app.segmented_control(key="model_buttons").set_value("score_b").run()
    state(app).threshold = 0.2
    assert "The rule is “score_b” at 0.20." in words(app.run())
    assert flags(shown) == (new["score_b"] >= 0.2).tolist()


@pytest.mark.parametrize("is_later", [False, True])
def test_an_empty_outcome_column_gets_decisions(app, shown, is_later):
    state(send(app, rows(0))).threshold = 0.31
    new = rows(1).assign(y=None)
    (send_later if is_later else send)(open_page(app, "confirm"), new)
    open_page(app, "data")
    assert flags(shown) == (new["score"] >= 0.31).tolist()


def test_unlabelled_rows_may_come_before_their_analysis(app, shown):
    state(send(app, two_models(0))).threshold = 0.31
    saved, new = to_save(state(app).results).to_bytes(), two_models(1).drop(columns="y")
    press(open_page(app, "data"), "Remove my uploads")
    open_page(upload(open_page(send(app, new), "data"), saved, "a.json"), "data")
    assert flags(shown) == (new["score"] >= 0.31).tolist()
    app.selectbox(key="model_to_apply").set_value("score_b").run()
    assert flags(shown) == (new["score_b"] >= 0.31).tolist()


def test_a_missing_filter_column_is_named_and_can_be_waived(app, shown):
    state(send(app, two_models(0))).change(only=(("place", "a"),), threshold=0.31)
    new = two_models(1).drop(columns=["y", "place"])
    open_page(send_later(open_page(app, "confirm"), new), "data")
    assert "where “place” is “a”, and there is no such column" in words(app)
    press(app, "Decide on all")
    assert flags(shown) == (new["score"] >= 0.31).tolist()


def test_percentages_are_asked_about_with_outcomes_and_without(app, shown):
    state(send(app, rows(0))).threshold = 0.31
    later = rows(1).assign(score=lambda own: 100 * own["score"])
    open_page(send_later(open_page(app, "confirm"), later.drop(columns="y")), "data")
    press(app, "They are percentages")
    assert flags(shown) == (later["score"] >= 31).tolist()
    send_later(open_page(press(app, "Back to"), "confirm"), later)
    assert "on another scale" in words(open_page(app, "data"))
    press(app, "Use this reading")
    assert "The threshold of 31 held." in words(open_page(app, "confirm"))


def test_the_page_s_sql_is_the_rule_in_force(app):
    frame = two_models(0)
    state(send(app, frame)).change(model="score_b", only=(("place", "a"),), threshold=0.2)
    open_page(app, "confirm").selectbox(key="dialect").set_value("duckdb").run()
    [(flagged,)] = duckdb.sql(
        f"SELECT count(*) FROM frame WHERE {app.code[0].value} = 'flag'"
    ).fetchall()
    assert flagged == np.sum((frame["score_b"] >= 0.2) & (frame["place"] == "a"))


@pytest.mark.parametrize("download", ["save", "report", "one_page", "slide"])
def test_a_download_keeps_what_the_rule_was_confirmed_against(app, shown, download):
    state(send(app, rows(0))).threshold = 0.31
    send_later(open_page(app, "confirm"), rows(1, skill=0.5))
    open_page(app, "decide")
    made = shown[download]()
    if download == "save":
        assert open_analysis(made).spec.threshold == 0.31
    elif download == "slide":
        texts = [
            s.text_frame.text
            for s in Presentation(io.BytesIO(made)).slides[0].shapes
            if s.has_text_frame
        ]
        assert "did not hold" in " ".join(texts)
    else:
        assert "The threshold of 0.31 did not hold" in (
            made if isinstance(made, str) else made.decode()
        )


def test_rows_with_one_of_the_models_or_under_another_name_are_decided_on(app, shown):
    state(send(app, two_models(0))).threshold = 0.31
    new = two_models(1)[["score_b", "place"]]
    open_page(send_later(open_page(app, "confirm"), new), "data")
    assert flags(shown) == (new["score_b"] >= 0.31).tolist()
    send_later(open_page(press(app, "Back to"), "confirm"), new.rename(columns={"score_b": "p"}))
    open_page(app, "data").multiselect(key="role_scores").set_value(["p"]).run()
    assert flags(shown) == (new["score_b"] >= 0.31).tolist()
