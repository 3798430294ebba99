// The main metrics, each with the fraction that it comes from.

import { ratioOf, sum } from "./counts.js";
import { box, element, write } from "./dom.js";
import { formatCount, formatRatio } from "./format.js";
import { group } from "./frame.js";
import { intervalOf } from "./intervals.js";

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
  const ratio = view.data.ratios[key];
  const [value, fraction] = [box("cl-value"), box("cl-fraction")];
  const interval = element("small", { class: "cl-interval" });
  const node = element(
    "div",
    {
      class: "cl-tile",
      tabindex: "0",
      role: "group",
      "aria-label": ratio.name,
      "data-metric": key,
      title: ratio.formula,
    },
    box("cl-tile-head", element("strong", {}, ratio.name), element("small", {}, ratio.aside)),
    box("cl-tile-body", value, fraction),
    interval,
    element("small", {}, ratio.meaning),
  );
  lightsCells(view, node, ratio);
  return {
    element: node,
    show({ counts }) {
      const share = ratioOf(ratio, counts);
      const sums = [ratio.numerator, ratio.denominator].map((terms) => sum(terms, counts));
      write(value, formatRatio(ratio, share));
      const ends = intervalOf(view.data, key, counts).map((end) => formatRatio(ratio, end));
      write(interval, ends.length ? `95% interval ${ends.join(" to ")}` : "");
      value.classList.toggle("cl-undefined", Number.isNaN(share));
      write(
        fraction,
        Number.isNaN(share) ? ratio.undefinedWhen : sums.map(formatCount).join(" / "),
      );
    },
  };
}

/** @param {Context} view @returns {Part} */
export function tiles(view) {
  return group("cl-tiles", ...view.data.tiles.map((key) => tile(view, key)));
}
