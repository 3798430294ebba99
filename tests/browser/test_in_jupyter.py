import json
import shutil
import subprocess
import sys
from functools import partial

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect
from reading_pages import counts

from cutline.metrics import evaluate
from cutline.notebook.calls import show
from scripts.driving import ROOT
from scripts.jupyter import jupyterlab, notebook, open_notebook, run_cell

SETUP = """
import numpy as np, cutline
truth, scores = (np.load(f"{name}.npy") for name in ("truth", "scores"))
"""
SLIDER = 'input[type=range][aria-label="Threshold"]'


def made(rows, folder):
    rng = np.random.default_rng(0)
    scores = rng.uniform(size=rows)
    truth = np.where(rng.uniform(size=rows) < scores**3, "$<b>a</b>$", "$b$")
    np.save(folder / "truth.npy", truth)
    np.save(folder / "scores.npy", scores)
    return truth, scores


def drag(page, cell, position):
    cell.locator(SLIDER).scroll_into_view_if_needed()
    track = cell.locator(SLIDER).bounding_box()
    for share, press in ((0.5, page.mouse.down), (position, page.mouse.up)):
        page.mouse.move(track["x"] + share * track["width"], track["y"] + 10, steps=3)
        press()
    return float(cell.locator("[data-threshold]").get_attribute("data-threshold"))


def queue_cell(page, index):
    """Gives the cell's output once the kernel has been asked, without waiting for its answer."""
    page.evaluate(
        """(index) => {
          window.jupyterapp.shell.currentWidget.content.activeCellIndex = index;
          window.jupyterapp.commands.execute("notebook:run-cell");
        }""",
        index,
    )
    cell = page.locator(".jp-Cell").nth(index)
    expect(cell.locator(".jp-InputPrompt")).to_contain_text("*")
    return cell.locator(".jp-OutputArea")


def test_the_slider_and_the_threshold_follow_each_other_in_jupyterlab(browser, tmp_path):
    cells = [
        "view = cutline.show(truth, {'first': scores, 'second': scores.round(1)})\nview",
        "print(view.threshold, view.counts.flagged, view.model.name)",
        "view.threshold = 0.123456",
    ]
    (tmp_path / "work.ipynb").write_text(notebook(SETUP, *cells))
    truth, scores = made(5000, tmp_path)
    model, asked = evaluate(truth, scores), []
    size = {"width": 1400, "height": 1900}
    with jupyterlab(tmp_path) as address, browser.new_context(viewport=size) as context:
        page = context.new_page()
        page.on("request", lambda request: asked.append(request.url))
        open_notebook(page, address, "work.ipynb")
        run_cell(page, 0)
        cell = run_cell(page, 1)
        cell.get_by_role("button", name="second").wait_for()

        def assert_printed(text):
            # A release and a cell reach the kernel on different threads.
            for _ in range(40):
                if (printed := run_cell(page, 2).inner_text().strip()) == text:
                    break
                page.wait_for_timeout(250)
            assert printed == text

        threshold = drag(page, cell, 0.2)
        assert 0.15 < threshold < 0.25
        assert counts(cell) == model.at(threshold)
        assert_printed(f"{threshold} {model.at(threshold).flagged} first")

        run_cell(page, 3)
        cell.locator('[data-threshold="0.123456"]').wait_for()
        assert counts(cell) == model.at(0.123456)

        cell.get_by_label("Number of cases to flag").fill("777")
        page.keyboard.press("Tab")
        assert_printed(f"{model.threshold_for_top(777)} 777 first")
        expect(cell.locator('[data-slot="flagged"]')).to_have_text("777", timeout=30_000)

        cell.locator(SLIDER).press("End")
        assert_printed("1.0 0 first")
        cell.get_by_role("button", name="second").click()
        assert_printed(f"1.0 {(scores.round(1) == 1).sum()} second")

        assert "$<b>a</b>$" in cell.inner_text()
        ink = "getComputedStyle(document.querySelector('.cl-headline:not(:empty)')).color"
        assert page.evaluate(ink).startswith(("rgba(0, 0, 0", "rgb(0, 0, 0"))
        dark = "{theme: 'JupyterLab Dark'}"
        page.evaluate(f"window.jupyterapp.commands.execute('apputils:change-theme', {dark})")
        page.wait_for_function(f"{ink}.includes('255, 255, 255')")
    assert [url for url in asked if not url.startswith((address, "blob:", "data:"))] == []


def test_the_next_cell_reads_the_last_of_several_changes_on_a_busy_kernel(browser, tmp_path):
    busy = "import os, time\nprint('busy')\nwhile not os.path.exists('go'): time.sleep(0.05)"
    cells = ["view = cutline.show(truth, scores)\nview", f"{busy}\nos.remove('go')"]
    (tmp_path / "work.ipynb").write_text(notebook(SETUP, *cells, "print(view.threshold)"))
    made(5000, tmp_path)
    size = {"width": 1400, "height": 1900}
    with jupyterlab(tmp_path) as address, browser.new_context(viewport=size) as context:
        page = context.new_page()
        open_notebook(page, address, "work.ipynb")
        run_cell(page, 0)
        cell = run_cell(page, 1)
        page.wait_for_function("window.cutlineLinked?.size")

        def type_in(threshold):
            cell.get_by_label("Type a threshold").fill(str(threshold))
            page.keyboard.press("Enter")
            return threshold

        for change, values in (
            (partial(drag, page, cell), (0.2, 0.8)),
            (type_in, (0.123456, 0.654321)),
        ):
            expect(queue_cell(page, 2)).to_contain_text("busy", timeout=60_000)
            *_, last = map(change, values)
            printed = queue_cell(page, 3)
            (tmp_path / "go").touch()
            expect(printed).to_have_text(str(last), timeout=60_000)
            run_cell(page, 3)
            expect(cell.locator("[data-threshold]")).to_have_attribute("data-threshold", str(last))


@pytest.mark.parametrize("has_anywidget", [True, False])
def test_ten_views_stay_small_and_independent_in_an_export(has_anywidget, browser, tmp_path):
    hiding = "" if has_anywidget else "import sys; sys.modules['anywidget'] = None"
    calls = [f"cutline.show(truth, scores, threshold=0.{n}5)" for n in range(10)]
    calls[-1] = calls[-1].replace(")", ", cost_fn=9, cost_fp=1)")
    model, book = (
        evaluate(*made(100_000, tmp_path)),
        nbformat.reads(notebook(SETUP, hiding, *calls), 4),
    )
    NotebookClient(book, resources={"metadata": {"path": tmp_path}}).execute()
    assert ("widgets" in book.metadata) == has_anywidget
    assert len(json.dumps(book, indent=1).encode()) < 6_000_000
    (path := tmp_path / "export.html").write_text(HTMLExporter().from_notebook_node(book)[0])

    # The exporter's own template names scripts at outside hosts.
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.goto(path.as_uri())
        views = page.locator(".cl-notebook")
        expect(views).to_have_count(10, timeout=30_000)
        threshold = drag(page, views.nth(3), 0.7)
        assert counts(views.nth(3)) == model.at(threshold)
        for other in (2, 4, 9):
            assert counts(views.nth(other)) == model.at(float(f"0.{other}5"))
        said = views.nth(9).locator(".cl-at-threshold")
        expect(said).to_contain_text("0.95")
        drag(page, views.nth(9), 0.3)
        expect(said).to_be_hidden()


def test_the_example_notebook_runs(tmp_path):
    shutil.copy(ROOT / "docs" / "example.ipynb", tmp_path)
    command = ["-m", "nbconvert", "--execute", "--to=notebook", "--inplace", "example.ipynb"]
    subprocess.run([sys.executable, *command], cwd=tmp_path, check=True)
    cells = nbformat.read(tmp_path / "example.ipynb", 4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.output_type == "stream"] == []
    assert sum("data-cutline-cell" in o.data.get("text/html", "") for o in outputs) == 2
    assert (tmp_path / "screening.html").exists()


def test_the_full_dashboard_opens_on_the_same_data(visit, tmp_path):
    view = show(*made(500, tmp_path), count=np.full(500, 2))
    view.threshold = 0.37
    dashboard = view.dashboard(open_browser=False)
    try:
        assert counts(visit(at=dashboard.url)) == view.counts
        assert counts(visit(at=dashboard.url.partition("?")[0])) != view.counts
    finally:
        dashboard.stop()
