import pytest
from axe_playwright_python.sync_playwright import Axe

from cutline.cli.main import run
from cutline.ui.navigation import ENTRIES
from scripts.driving import settle, upload

PATHS = [*(f"{name}?demo=churn" for name in ENTRIES), "?demo=digits"]
OWN_MARKUP = [".cl-view", ".cl-table", ".cl-metrics", ".cl-cards"]
# Charts take a moment to follow a new width.
SPILL = """async () => {
  const main = document.querySelector("[data-testid=stMain]") ?? document.documentElement;
  for (let tries = 0; tries < 100 && main.scrollWidth > main.clientWidth; tries++) {
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  return main.scrollWidth - main.clientWidth;
}"""


def serious_faults(page, within):
    if not page.locator(", ".join(within)).count():
        return []
    return [
        (fault["id"], node["html"][:120], node["failureSummary"])
        for fault in Axe().run(page, context={"include": within}).response["violations"]
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]


def assert_holds_at_every_width(page):
    for width in (390, 1920, 1280):
        page.set_viewport_size({"width": width, "height": 900})
        assert page.evaluate(SPILL) == 0, f"at {width} pixels"


# The lessons' views are also checked in both schemes where they stand alone.
DARK = [path for path in PATHS if "learn_" not in path or "matrix" in path]


@pytest.mark.parametrize(
    ("path", "scheme"), [*((path, "light") for path in PATHS), *((path, "dark") for path in DARK)]
)
def test_a_page_has_no_serious_fault_and_holds_at_every_width(visit, path, scheme):
    page = visit(path, color_scheme=scheme)
    assert serious_faults(page, OWN_MARKUP) == []
    assert_holds_at_every_width(page)


@pytest.mark.parametrize("demo", ["churn", "digits"])
def test_nor_has_the_report(open_file, tmp_path, demo):
    assert run(["report", "--demo", demo, "-o", str(tmp_path / "report.html")]) == 0
    page = open_file(tmp_path / "report.html")
    assert serious_faults(page, ["html"]) == []
    assert_holds_at_every_width(page)


def test_the_slider_announces_what_it_does(visit):
    slider = visit().get_by_role("slider", name="Threshold")
    before = slider.get_attribute("aria-valuetext")
    assert "94" in before
    slider.press("PageUp")
    assert slider.get_attribute("aria-valuetext") != before


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_code_has_enough_contrast(visit, scheme):
    page = visit("confirm?demo=imbalanced", color_scheme=scheme)
    page.get_by_text("Put it to work").click()
    for tab in ("SQL", "Python", "Commands"):
        page.get_by_role("tab", name=tab).click()
        page.locator("code:visible .token").first.wait_for()
        settle(page)
        assert serious_faults(page, ["pre code"]) == []


def test_a_field_is_named_as_its_label_reads(visit):
    names = ["0.5_mg (low)", "[a](b) <i> &lt; $5", "*very* `high`"]
    rows = "".join(f"{names[at % 3]},{at % 3}\n" for at in range(90))
    page = visit("data")
    upload(page, "coded.csv", f"actual,predicted\n{rows}".encode())
    assert page.get_by_role("radiogroup", name="Match the values.").count() == 1
    shown = page.get_by_test_id("stWidgetLabel").all_text_contents()
    assert {f"“{name}” is" for name in names} <= {text.replace("\u2060", "") for text in shown}
    named = page.locator("input[aria-label$=' is']").evaluate_all(
        "all => all.map(n => n.ariaLabel)"
    )
    assert {f"“{name}” is" for name in names[:2]} <= {n.replace("\u2060", "") for n in named}
