import re

import pandas as pd
import pytest
from using_pages import markup, open_page, open_rows, state, upload, words

from cutline.demos import DEMOS

CHURN = pd.read_csv(DEMOS["churn"].path)


def flagged(page):
    return [int(n.replace(",", "")) for n in re.findall(r"([\d,]+) flagged</small>", markup(page))]


@pytest.mark.parametrize("threshold", [0.2, 0.3])
def test_the_same_number_flagged_is_the_number_at_the_threshold_in_force(app, threshold):
    app.selectbox(key="source").set_value("churn").run()
    state(app).threshold = threshold
    open_page(app, "compare").button_group(key="operating_point").set_value("flagged").run()
    wanted = (CHURN["current model"] >= threshold).sum()
    # Ties stay together, so the other model may flag a few fewer.
    reachable = CHURN["new model"].rank(ascending=False, method="max")
    assert flagged(app) == [wanted, reachable[reachable <= wanted].max()]


def test_the_cases_that_go_to_a_person_are_listed(app):
    app.selectbox(key="source").set_value("digits").run()
    state(app).threshold = 0.9
    scores = pd.read_csv(DEMOS["digits"].path).filter(like="logistic regression")
    listed = open_rows(app).expander[0].dataframe[0].value
    assert listed["Confidence"].tolist() == pytest.approx(
        sorted(scores.max(axis=1)[lambda top: top < 0.9])[:500], abs=1e-3
    )


def test_models_of_many_classes_are_compared_in_all_and_by_class(app):
    truth = pd.Series(list("abcd") * 50)
    rows = pd.DataFrame(
        {"label": truth, "pred_good": truth.shift(fill_value="a").where(truth.index < 8, truth)}
    )
    rows["pred_poor"] = truth.mask((truth == "c") & (truth.index < 160), "d")
    open_page(upload(app, rows.to_csv(index=False)), "compare")
    assert words(app).startswith("Use “pred_good”.")
    assert "Macro F1" in markup(app)
    assert "<small>of c</small>" in markup(app)
