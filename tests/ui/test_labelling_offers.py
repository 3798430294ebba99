"""Where the pages offer to label a sample, and what becomes of the sheet."""

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from using_pages import open_page, press, state, upload, words

from cutline.ui.state import arrivals
from cutline.writers.export import to_csv


def cases(seed):
    rng = np.random.default_rng(seed)
    scores = expit(rng.normal(-2, 2, 4000)).round(3)
    truth = np.where(rng.random(4000) < scores, "fraud", "fine")
    flagged = np.where(scores >= 0.5, "stopped", "let through")
    return pd.DataFrame({"truth": truth, "score": scores, "handling": flagged, "n": range(4000)})


@pytest.mark.parametrize("keeps_flagged", [False, True])
def test_a_later_file_that_lacks_labels_is_confirmed_on_a_sample(app, keeps_flagged):
    upload(app, cases(0).to_csv(index=False))
    state(app).threshold, later = 0.5, cases(1)
    known = later.truth.where(later.score >= 0.5)
    given = later.assign(truth=known) if keeps_flagged else later.drop(columns="truth")
    upload(open_page(app, "explore"), given.to_csv(index=False), "later.csv")
    press(open_page(app, "confirm" if keeps_flagged else "data"), "Label 300 cases")

    sheet = app.session_state["sheet_drawn"][2]
    assert [each["value"] for each in sheet["choices"]] == ["fraud", "fine"]
    assert [sheet["columns"][at] for at in sheet["shown"]] == ["n"]
    rows = pd.DataFrame(sheet["rows"], columns=sheet["columns"])
    assert (len(sheet["toLabel"]), (rows.label != "").sum()) == (300, known.count() * keeps_flagged)
    content = to_csv(rows.assign(label=later.truth[rows.n.astype(int)].to_numpy()))
    arrivals.receive_sheet(state(app), "sheet.csv", content, None, is_of_this_file=True)

    assert "estimates for all 4,000 rows" in words(open_page(app.run(), "confirm"))
    found = state(app).results.confirming["score"].confirmation
    assert found.held is not False
    assert found.changes["recall"].value.value is not None
    state(app).change(max_fall=0.05)
    # With every flagged case labelled, the verdict needs no more.
    for page in () if keeps_flagged else ("confirm", "explore"):
        assert "Those are cases to label" in words(open_page(app, page))


def test_cases_that_all_have_a_label_are_not_said_to_need_one(app):
    assert "would take about" in words(app)
    assert "cases to label" not in words(app)
