"""Frames a second while the thumb is held, and the size of what the browser is sent."""

import json
import tempfile
from pathlib import Path

import pandas as pd

from benchmarks.common import binormal, report
from metrics import evaluate
from metrics.live.payload import LiveData
from scripts.driving import chromium, cutline, server, settle

# Moves the thumb once a frame, as a pointer does, and counts the frames that get drawn.
_SWEEP = """async () => {
  const slider = document.querySelector('input[type=range][aria-label="Threshold"]');
  const frames = 300;
  const start = await new Promise(requestAnimationFrame);
  let now = start;
  for (let frame = 1; frame <= frames; frame++) {
    slider.value = frame / (frames + 1);
    slider.dispatchEvent(new Event("input"));
    now = await new Promise(requestAnimationFrame);
  }
  return 1000 * frames / (now - start);
}"""


def measure(rows: int, folder: Path) -> None:
    truth, scores = binormal(rows)
    model = evaluate(truth, scores)
    path = folder / "predictions.parquet"
    pd.DataFrame({"actual": truth.astype(int), "score": scores}).to_parquet(path)
    with server(cutline(str(path))) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        settle(page)
        rate = page.evaluate(_SWEEP)
        threshold = float(page.locator("[data-threshold]").get_attribute("data-threshold") or "")
        assert page.locator('[data-count="fp"]').text_content() == str(model.at(threshold).fp)
    kilobytes = len(json.dumps(LiveData(model, "actual").with_charts(0.5))) / 1000
    report(
        f"Dragging, {rows:,} rows",
        f"{rate:.1f} fps, {kilobytes:.0f} KB",
        "60 fps, under 300 KB",
        met=rate > 59 and kilobytes < 300,
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for rows in (10**6, 10**7):
            measure(rows, Path(folder))


if __name__ == "__main__":
    main()
