// The main metrics, each with the fraction that it comes from.

import { sum } from "./counts.js";
import { box, element, write } from "./dom.js";
import { formatCount } from "./format.js";
import { group } from "./frame.js";
import { readingOf } from "./measures.js";

/** @import {Context, Part, Ratio} from "./types.js" */

/** Pointing at `node` lights the cells of `ratio`. @param {Context} view @param {HTMLElement} node @param {Ratio} ratio */
export function lightsCells(view, node, ratio) {
  for (const type of ["pointerenter", "focus"]) {
    node.addEventListener(type, () => view.highlight(ratio));
  }
  for (const type of ["pointerleave", "blur"]) {
    node.addEventListener(type, () => view.highlight(null));
  }
}

/** @param {Context} view @param {string} key @returns {Part} */
function tile(view, key) {
  const { data } = view;
  /** @type {Ratio | undefined} */
  const ratio = data.ratios[key];
  const { name, formula, meaning } = data.measures?.[key] ?? ratio;
  const [value, fraction] = [box("cl-value"), box("cl-fraction")];
  const interval = element("small", { class: "cl-interval" });
  const node = element(
    "div",
    {
      class: "cl-tile",
      tabindex: "0",
      role: "group",
      "aria-label": name,
      "data-metric": key,
      title: formula,
    },
    box("cl-tile-head", element("strong", {}, name), element("small", {}, ratio?.aside ?? "")),
    box("cl-tile-body", value, fraction),
    interval,
    element("small", {}, meaning),
  );
  if (ratio) lightsCells(view, node, ratio);
  return {
    element: node,
    show({ counts }) {
      const reading = readingOf(data, key, counts, data.intervals);
      const sums = ratio ? [ratio.numerator, ratio.denominator].map((of) => sum(of, counts)) : [];
      write(value, reading.value);
      write(interval, reading.interval);
      value.classList.toggle("cl-undefined", Boolean(reading.why));
      write(fraction, reading.why || sums.map(formatCount).join(" / "));
    },
  };
}

/** @param {Context} view @returns {Part} */
export function tiles(view) {
  return group("cl-tiles", ...view.data.tiles.map((key) => tile(view, key)));
}
