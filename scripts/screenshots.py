"""Writes the README's animation of a drag, and its exported figure: `make screenshots`."""

import io

import numpy as np
from PIL import Image

from cutline.cli.main import run
from scripts.driving import ROOT, chromium, hold_thumb, server, settle

ANIMATION = ROOT / "docs" / "drag.gif"
FIGURE = ROOT / "docs" / "roc.svg"
_FRAMES = 36


def main() -> None:
    run(["plot", "--demo", "churn", "--top=2000", "--band", "--width=110", "-o", str(FIGURE)])
    frames = []
    with server() as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(address)
        settle(page)
        for turn in np.arange(_FRAMES) / _FRAMES:
            hold_thumb(page, 0.5 + 0.33 * float(np.sin(2 * np.pi * turn)))
            image = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            frames.append(image.resize((1152, 720), Image.Resampling.LANCZOS))
    # With one palette for all frames, each needs to store only what moved.
    palette = frames[0].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [1200] + [140] * len(rest)
    first.save(ANIMATION, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main()
