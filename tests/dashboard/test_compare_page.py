import re

import pandas as pd
import pytest
from using_pages import markup, open_page, state

from demos import DEMOS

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
