// What the lessons share: sliders over prepared frames, buttons, panels and ranked cases.

import { chart } from "../chart.js";
import { ratioOf } from "../counts.js";
import { box, element } from "../dom.js";
import { exported } from "../export.js";

/** @import {Point} from "../sketch.js" */
/** @import {Base, Counts, Figure} from "../types.js" */

/**
 * A slider whose positions have the given labels.
 * @param {string} name @param {string[]} labels @param {number} start @param {() => void} moved
 */
export function dial(name, labels, start, moved) {
  const range = { type: "range", min: "0", max: String(labels.length - 1), "aria-label": name };
  const [input, shown] = [element("input", range), element("strong")];
  /** @param {number} index */
  function set(index) {
    input.value = String(index);
    shown.textContent = labels[input.valueAsNumber];
    input.setAttribute("aria-valuetext", shown.textContent);
  }
  input.addEventListener("input", () => {
    set(input.valueAsNumber);
    moved();
  });
  set(start);
  return {
    element: box("cl-dial", element("span", {}, `${name} `, shown), box("cl-slider", input)),
    index: () => input.valueAsNumber,
    set,
  };
}

/** A titled panel with a figure in its corner. @param {string} title @param {...HTMLElement} body */
export function panel(title, ...body) {
  const [value, aside] = [element("strong"), element("small")];
  const head = box("cl-panel-head", element("h2", {}, title), box("cl-area", value, aside));
  return { element: box("cl-panel", head, ...body), value, aside };
}

/** @param {string} title @param {Figure} axes */
export function chartPanel(title, axes) {
  const plot = chart(axes, title);
  const framed = panel(title, plot.element);
  exported(framed.element, { name: "chart", title, numbers: plot.numbers });
  return { ...framed, plot };
}

/** The points of the ROC and precision-recall curves. @param {Base} data @param {Counts[]} walk */
export function curvesOf({ ratios: { fpr, recall, precision } }, walk) {
  return {
    roc: walk.map((at) => /** @type {Point} */ ([ratioOf(fpr, at), ratioOf(recall, at)])),
    pr: walk.map((at) => /** @type {Point} */ ([ratioOf(recall, at), ratioOf(precision, at)])),
  };
}

/** Text in which **this** is bold. Only Cutline's own sentences come here. @param {string} text */
export function emphasised(text) {
  return text.split("**").map((piece, index) => (index % 2 ? element("strong", {}, piece) : piece));
}
