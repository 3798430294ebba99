import pytest
from axe_playwright_python.sync_playwright import Axe

from cutline.cli.main import run
from cutline.ui.navigation import ENTRIES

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
