"""What a visitor sees and does, for the browser tests."""

import numpy as np
import pandas as pd

from cutline.metrics import Confusion
from scripts.driving import settle


def predictions(rows=3000, seed=0):
    rng = np.random.default_rng(seed)
    truth = rng.random(rows) < 0.2
    return pd.DataFrame(
        {
            "customer": [f"c{number}" for number in range(rows)],
            "actual": np.where(truth, "churned", "stayed"),
            "score": 1 / (1 + np.exp(-rng.normal(2 * truth - 1.5, 1.2))),
        }
    )


def as_csv(frame):
    return frame.to_csv(index=False).encode()


def threshold(page):
    return float(page.locator("[data-threshold]").get_attribute("data-threshold"))


def counts(page):
    cells = ("tp", "fp", "fn", "tn")
    return Confusion(*(int(page.locator(f'[data-count="{c}"]').text_content()) for c in cells))


def type_into(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.fill(text)
    field.press("Enter")
    settle(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    settle(page)


def go_to(page, title):
    page.get_by_test_id("stTopNavLink").filter(has_text=title).click()
    settle(page)


def pick(page, label, option):
    box = page.get_by_role("combobox", name=label).first
    # A list closes if the page scrolls while it opens.
    box.scroll_into_view_if_needed()
    settle(page)
    box.click()
    press(page, option, "option")


def text(page):
    """Without the invisible joiners that keep users' text from becoming links."""
    return page.get_by_test_id("stMain").inner_text().replace("\u2060", "")


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).first.click()
    return download.value.path().read_text("utf-8")
