// Scores that have no true labels: how they are spread, and how many a threshold flags.

import { controls } from "./controls.js";
import { box, onDrag, percent } from "./dom.js";
import { following, group } from "./frame.js";
import { headline } from "./headline.js";
import { slider } from "./slider.js";

/** @import {Context, Part, Scale} from "./types.js" */

/** @param {Context} view @param {Scale} scale @returns {Part} */
function histogram(view, { bars }) {
  const tallest = Math.max(...bars.negatives);
  const layer = (/** @type {string} */ side) => {
    const drawn = bars.negatives.flatMap((cases, at) => {
      const bar = box("cl-bar");
      bar.style.left = percent(bars.left[at]);
      bar.style.width = `calc(${percent(bars.right[at] - bars.left[at])} - 1px)`;
      bar.style.setProperty("--cl-height", percent(cases / tallest));
      return cases ? [bar] : [];
    });
    return box(`cl-bars cl-${side}`, ...drawn);
  };
  const [flagged, line] = [layer("flagged"), box("cl-line")];
  const plot = box("cl-plot", box("cl-half cl-half-tp", layer("passed"), flagged), line);
  plot.setAttribute("role", "img");
  plot.setAttribute("aria-label", "How the scores are spread");
  onDrag(plot, (x) => view.hold(view.stops.near(x)), view.release);
  return {
    element: box("cl-scaled", box("cl-axis-name", "cases"), plot),
    show({ position }) {
      flagged.style.clipPath = `inset(0 -5% 0 ${percent(position)})`;
      line.style.left = percent(position);
    },
  };
}

export const mount = following((view, { scale }) =>
  group(
    "cl-stack cl-unlabelled",
    headline(view),
    scale && histogram(view, scale),
    scale && slider(view, scale),
    controls(view),
  ),
);
