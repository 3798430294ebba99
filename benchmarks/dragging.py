"""Frames a second while the thumb is held, and the size of what the browser is sent."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import pandas as pd
from playwright.sync_api import Page

from benchmarks.common import binormal, report
from cutline.live.payload import LiveData
from cutline.metrics import Model, evaluate
from scripts.driving import chromium, launched, settle
from scripts.jupyter import jupyterlab, notebook, open_notebook, run_cell

FRAMES = 200
# Moves the thumb once a frame, as a pointer does, and counts the frames that get drawn.
_SWEEP = """async (frames) => {
  const slider = document.querySelector('input[type=range][aria-label="Threshold"]');
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (let frame = 1; frame <= frames; frame++) {
    slider.value = frame / (frames + 1);
    slider.dispatchEvent(new Event("input"));
    now = await new Promise(requestAnimationFrame);
  }
  return 1000 * frames / (now - start);
}"""


def sweep(page: Page, model: Model) -> tuple[float, float]:
    """Frames a second, and the milliseconds that the page's main thread is busy in each."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(each["value"] for each in metrics if each["name"] == "TaskDuration"))

    before, rate = busy(), page.evaluate(_SWEEP, FRAMES)
    milliseconds = 1000 * (busy() - before) / FRAMES
    threshold = float(page.locator("[data-threshold]").get_attribute("data-threshold") or "")
    assert page.locator('[data-count="fp"]').text_content() == str(model.at(threshold).fp)
    return rate, milliseconds


def measure(rows: int, folder: Path) -> None:
    truth, scores = binormal(rows)
    model = evaluate(truth, scores)
    path, written = folder / "predictions.parquet", folder / "report.html"
    pd.DataFrame({"actual": truth.astype(int), "score": scores}).to_parquet(path)
    command = [sys.executable, "-m", "cutline", "report", str(path), "-o", str(written)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    kilobytes = len(json.dumps(LiveData(model, "actual").with_charts(0.5))) / 1000
    with launched(str(path)) as address, chromium() as browser:
        for name, url in (("dashboard", address), ("report", written.as_uri())):
            with browser.new_page(viewport={"width": 1440, "height": 900}) as page:
                page.goto(url)
                page.locator(".cl-canvas svg").first.wait_for(timeout=120_000)
                if url == address:
                    settle(page)
                page.locator("input[type=range]").scroll_into_view_if_needed()
                rate, busy = map(median, zip(*(sweep(page, model) for _ in range(3)), strict=True))
            report(
                f"Dragging in the {name}, {rows:,} rows",
                f"{rate:.1f} fps, {busy:.1f} ms a frame, {kilobytes:.0f} KB",
                "60 fps, under 8 ms and 300 KB",
                met=rate > 59 and busy < 8 and kilobytes < 300,
            )
    if rows <= 10**6:
        in_jupyterlab(path, model)


def in_jupyterlab(path: Path, model: Model) -> None:
    (path.parent / "drag.ipynb").write_text(
        notebook(f"import cutline; cutline.show({path.name!r})")
    )
    with jupyterlab(path.parent) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        open_notebook(page, address, "drag.ipynb")
        run_cell(page, 0).locator(".cl-canvas svg").first.wait_for()
        # Until the widget has taken the place of the HTML.
        page.wait_for_timeout(3000)
        page.locator("input[type=range]").scroll_into_view_if_needed()
        rate, busy = map(median, zip(*(sweep(page, model) for _ in range(3)), strict=True))
    measured = f"{rate:.1f} fps, {busy:.1f} ms a frame"
    report("Dragging in JupyterLab, 1,000,000 rows", measured, "60 fps", met=rate > 59)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for rows in (10**6, 10**7):
            measure(rows, Path(folder))


if __name__ == "__main__":
    main()
