import shutil
import socket

import numpy as np
import pandas as pd
import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from cutline.cli.main import run
from cutline.metrics import evaluate
from cutline.metrics.formatting import format_threshold
from scripts import driving

RNG = np.random.default_rng(0)
SCORES = RNG.random(3000).round(2)
FRAME = pd.DataFrame(
    {"actual": np.where(RNG.random(3000) < SCORES**2, "late", "paid"), "p": SCORES}
)
MODEL = evaluate(FRAME["actual"], SCORES)
SLIDER = 'input[type=range][aria-label="Threshold"]'


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=shutil.which("firefox-esr") or shutil.which("firefox"),
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
        # It looks no name up, so Firefox cannot call home.
        prefs={"network.dns.disabled": True},
    )
    driver.start_session()
    driver.set_window_rect(width=1440, height=1000)
    driver.timeout.implicit = 60
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()


def find(firefox, selector):
    return firefox.find_element(By.CSS_SELECTOR, selector)


def wait_for(firefox, text):
    shown = "return document.body.innerText"
    Wait(firefox, timeout=90).until(lambda _: text in firefox.execute_script(shown))


def drag_and_check(firefox):
    """Gives the threshold. The counts must follow while the thumb is still held."""
    slider = find(firefox, SLIDER)
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [slider])
    mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    left = -round(0.2 * slider.rect["width"])
    mouse.pointer_move(0, 0, origin=slider).pointer_down()
    mouse.pointer_move(left, 0, duration=100, origin=slider).perform()
    threshold = float(find(firefox, "[data-threshold]").get_attribute("data-threshold"))
    assert threshold == pytest.approx(0.3, abs=0.02)
    for cell, count in vars(MODEL.at(threshold)).items():
        assert find(firefox, f'[data-count="{cell}"]').get_property("textContent") == str(count)
    firefox.actions.release()
    curve = find(firefox, ".cl-graph svg").rect
    assert min(curve["width"], curve["height"]) > 120
    return threshold


def test_an_upload_and_a_drag(firefox, tmp_path):
    FRAME.to_csv(path := tmp_path / "bills.csv", index=False)
    with driving.server() as address:
        firefox.navigate(address)
        wait_for(firefox, "All metrics at 0.50")
        find(firefox, "input[type=file]").send_keys(str(path))
        wait_for(firefox, "of 3,000 cases")
        threshold = drag_and_check(firefox)
        wait_for(firefox, f"All metrics at {format_threshold(threshold)}")


def test_the_printed_address_opens_the_file(firefox, tmp_path):
    FRAME.to_csv(path := tmp_path / "bills.csv", index=False)
    with driving.launched(str(path)) as address:
        firefox.navigate(address)
        wait_for(firefox, "of 3,000 cases")
        assert "token" not in firefox.get_url()


def test_the_report_and_the_lessons(firefox, tmp_path):
    FRAME.to_csv(path := tmp_path / "bills.csv", index=False)
    report, lessons = tmp_path / "report.html", tmp_path / "lessons.html"
    assert run(["report", str(path), "-o", str(report)]) == 0
    firefox.navigate(report.as_uri())
    drag_and_check(firefox)
    assert find(firefox, ".figure img").rect["height"] > 100

    assert run(["lessons", "-o", str(lessons)]) == 0
    firefox.navigate(f"{lessons.as_uri()}#costs/7b")
    wait_for(firefox, "The cheapest threshold is 0.13")
    wait_for(firefox, "Find the cheapest threshold")
