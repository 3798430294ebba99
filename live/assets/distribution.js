// The scores of the positives above the axis and of the negatives below, cut by the threshold.

import { reviewed, whole } from "./counts.js";
import { box, element, onDrag, percent, write } from "./dom.js";
import { exporter } from "./export.js";
import { formatCount, formatThreshold } from "./format.js";

/** @import {Cell, Context, Counts, Cut, Part, Scale} from "./types.js" */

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
      bar.style.setProperty("--cl-height", percent(amount / tallest));
      return [bar];
    });
    return element("div", { class: "cl-bars", "data-cell": cell }, ...drawn);
  };
  const key = (/** @type {Cell} */ cell) => {
    const count = element("strong");
    const { term, plain } = data.outcomes[cell];
    const gloss = element("small", { class: "cl-gloss" }, plain && `(${plain.toLowerCase()}) `);
    const text = [box("cl-swatch"), `${term} `, gloss, count];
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
    tallest,
    /** @param {Cut} cut @param {Counts} counts */
    show(cut, counts) {
      const at = split(cut);
      left.style.clipPath = `inset(0 ${percent(1 - at)} 0 -5%)`;
      right.style.clipPath = `inset(0 -5% 0 ${percent(at)})`;
      write(leftKey.count, formatCount(counts[passed]));
      write(rightKey.count, formatCount(counts[flagged]));
    },
  };
}

/** @param {Context} view @param {Scale} scale @returns {Part} */
export function distribution(view, scale) {
  const above = half(view, scale, scale.bars.positives, "fn", "tp");
  const below = half(view, scale, scale.bars.negatives, "tn", "fp");
  const handle = box("cl-handle");
  const line = box("cl-line", handle);
  const band = box("cl-band", box("cl-handle"));
  band.hidden = !view.lower;
  const plot = box("cl-plot", above.keys, above.bars, below.bars, band, line, below.keys);
  plot.title = "Drag to move the threshold.";
  onDrag(plot, (x) => view.hold(view.stops.near(x)), view.release);

  const side = (/** @type {string} */ name) =>
    element("div", { title: name }, element("small", {}, "actually"), box("cl-class", name));
  const sides = box("cl-sides", side(view.data.positive), side(view.data.negative));
  const label = "The scores of each class, on either side of the threshold";
  plot.setAttribute("role", "img");
  plot.setAttribute("aria-label", label);
  const figure = box("cl-scaled", sides, plot);
  const { start, positives, negatives } = scale.bars;
  const exhibit = {
    name: "distribution",
    title: "The scores of each class",
    // The axis is the slider's.
    parts: () => [figure, figure.nextElementSibling ?? figure],
    numbers: () => [
      ["from", "positives", "negatives"],
      ...start.map((from, at) => [from, positives[at], negatives[at]]),
    ],
    caption: view.caption,
    switches: () => ({ one_scale: view.root.classList.contains("cl-one-scale") }),
  };
  figure.append(exporter(exhibit, view.host));
  below.keys.children[0].append(element("small", { class: "cl-cut-short" }, "tall bars cut short"));
  const tallest = Math.max(above.tallest, below.tallest);
  let ceiling = 0;

  /**
   * One scale fits every positive and every false alarm. Only the negatives that are passed can
   * outgrow it, and would otherwise flatten all the rest.
   * @param {Cut} cut
   */
  function fitScale(cut) {
    const flagged = scale.bars.negatives.filter((_, at) => scale.bars.right[at] > cut.position);
    const needed = Math.max(above.tallest, ...flagged) || 1;
    // In steps, so that a drag seldom moves the bars.
    const next = Math.min(1.25 ** Math.ceil(Math.log(needed) / Math.log(1.25)), tallest || 1);
    if (next === ceiling) return;
    ceiling = next;
    for (const { bars, tallest: own } of [above, below]) {
      bars.style.setProperty("--cl-shared", String(own / ceiling));
    }
    plot.toggleAttribute("data-cut-short", below.tallest > ceiling);
  }
  view.root.classList.toggle("cl-one-scale", Boolean(view.data.oneScale));
  return {
    element: figure,
    show(cut) {
      const counts = whole(reviewed(cut.counts, cut.lower?.counts));
      fitScale(cut);
      above.show(cut.lower ?? cut, counts);
      below.show(cut, counts);
      if (cut.lower) {
        band.style.left = percent(cut.lower.position);
        band.style.width = percent(cut.position - cut.lower.position);
        band.toggleAttribute("data-at-start", cut.lower.position < 0.15);
        write(band.children[0], formatThreshold(cut.lower.threshold));
      }
      line.style.left = percent(cut.position);
      write(handle, formatThreshold(cut.threshold));
      handle.style.translate = `${percent(-Math.min(Math.max(cut.position, 0.15), 0.85))} -50%`;
    },
  };
}
