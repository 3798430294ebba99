// The scores of the positives above the axis and of the negatives below, cut by the threshold.

import { box, element, onDrag, percent, write } from "./dom.js";
import { formatCount, formatThreshold } from "./format.js";

/** @import {Cell, Context, Cut, Part, Scale} from "./types.js" */

/**
 * One class's bars, drawn twice: the flagged colour is clipped to the right of the threshold.
 * @param {Context} view @param {Scale} scale @param {number[]} cases
 * @param {Cell} passed @param {Cell} flagged
 */
function half({ data }, { bars }, cases, passed, flagged) {
  const tallest = Math.max(...cases);
  const layer = (/** @type {Cell} */ cell) => {
    const drawn = cases.flatMap((amount, index) => {
      if (amount <= 0) return [];
      const bar = box("cl-bar");
      bar.style.left = percent(bars.left[index]);
      bar.style.width = `calc(${percent(bars.right[index] - bars.left[index])} - 1px)`;
      bar.style.height = percent(amount / tallest);
      return [bar];
    });
    return element("div", { class: "cl-bars", "data-cell": cell }, ...drawn);
  };
  const key = (/** @type {Cell} */ cell) => {
    const count = element("strong");
    const text = [box("cl-swatch"), `${data.outcomes[cell].plain} `, count];
    return { count, element: element("span", { class: "cl-key", "data-cell": cell }, ...text) };
  };
  const [left, right] = [layer(passed), layer(flagged)];
  const [leftKey, rightKey] = [key(passed), key(flagged)];

  /** Where the colour changes: a bar wholly on one side of the cut keeps one colour. @param {Cut} cut */
  function split(cut) {
    const rounding = 1e-9 * tallest;
    let rest = cut.counts[flagged];
    for (let index = cases.length - 1; index >= 0; index--) {
      if (rest <= rounding) return bars.right[index];
      if (rest < cases[index] - rounding) return cut.position;
      rest -= cases[index];
    }
    return -1;
  }

  return {
    bars: box(`cl-half cl-half-${flagged}`, left, right),
    keys: box("cl-keys", leftKey.element, rightKey.element),
    /** @param {Cut} cut */
    show(cut) {
      const at = split(cut);
      left.style.clipPath = `inset(0 ${percent(1 - at)} 0 -5%)`;
      right.style.clipPath = `inset(0 -5% 0 ${percent(at)})`;
      write(leftKey.count, formatCount(cut.counts[passed]));
      write(rightKey.count, formatCount(cut.counts[flagged]));
    },
  };
}

/** @param {Context} view @param {Scale} scale @returns {Part} */
export function distribution(view, scale) {
  const above = half(view, scale, scale.bars.positives, "fn", "tp");
  const below = half(view, scale, scale.bars.negatives, "tn", "fp");
  const handle = box("cl-handle");
  const line = box("cl-line", handle);
  const plot = box("cl-plot", above.keys, above.bars, below.bars, below.keys, line);
  plot.title = "Drag to move the threshold.";
  onDrag(plot, (x) => view.hold(view.stops.near(x)), view.release);

  const side = (/** @type {string} */ name) =>
    element("div", { title: name }, element("small", {}, "actually"), box("cl-class", name));
  const sides = box("cl-sides", side(view.data.positive), side(view.data.negative));
  const label = "The scores of each class, on either side of the threshold";
  return {
    element: element("div", { class: "cl-scaled", role: "img", "aria-label": label }, sides, plot),
    show(cut) {
      above.show(cut);
      below.show(cut);
      line.style.left = percent(cut.position);
      write(handle, formatThreshold(cut.threshold));
      handle.style.translate = `${percent(-Math.min(Math.max(cut.position, 0.15), 0.85))} -50%`;
    },
  };
}
