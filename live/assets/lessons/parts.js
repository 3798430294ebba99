// What the lessons share: sliders over prepared frames, buttons, panels and ranked cases.

import { chart } from "../chart.js";
import { ratioOf } from "../counts.js";
import { box, element } from "../dom.js";
import { exported } from "../export.js";

/** @import {Point} from "../sketch.js" */
/** @import {Base, Counts, Figure} from "../types.js" */
/** @typedef {{name: string, colour: string, dash: string}} Key */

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

/** @param {string} name @returns {Key} */
export const guideKey = (name) => ({ name, colour: "var(--cl-muted)", dash: "dash" });

/**
 * A chart under its key. That names the guides too, since a moving line would cross a label.
 * @param {string} title @param {Figure} figure @param {Key[]} keys @param {...HTMLElement} facts
 */
export function chartPanel(title, figure, keys = [], ...facts) {
  const guides = figure.labels.map(({ text }) => guideKey(text));
  const legends = [...keys, ...guides].map(({ name, colour, dash }) => {
    const legend = element("small", { class: "cl-legend", "data-dash": dash }, name);
    legend.style.setProperty("--cl-colour", colour);
    return legend;
  });
  const plot = chart({ ...figure, labels: [] }, title);
  const key = box("cl-legends", ...legends);
  const framed = panel(title, ...facts, key, plot.element);
  key.append(framed.aside);
  framed.element.classList.add("cl-keyed");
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
