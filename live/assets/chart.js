// A figure from live/drawing.py, drawn once, under a layer for whatever moves.

import { box, element, percent, svg } from "./dom.js";

/** @import {Figure, FigureAxis, Line} from "./types.js" */

const toShare = (/** @type {FigureAxis} */ { range: [from, to] }, /** @type {number} */ value) =>
  (value - from) / (to - from);
const toValue = (/** @type {FigureAxis} */ { range: [from, to] }, /** @type {number} */ share) =>
  from + share * (to - from);

/** @param {Line} line */
function shapesOf({ path, colour, width, dashes, fill }) {
  const stroke = { stroke: colour, "stroke-width": String(width), "stroke-dasharray": dashes };
  const area = fill ? [svg("path", { d: path + fill.closing, fill: fill.colour })] : [];
  return [...area, svg("path", { d: path, fill: "none", ...stroke })];
}

/** @param {FigureAxis} axis @param {"left" | "bottom"} side */
function ticksOf(axis, side) {
  const ticks = axis.ticks.map(([value, label]) => {
    const tick = element("div", {}, element("span", {}, label));
    tick.style[side] = percent(toShare(axis, value));
    return tick;
  });
  const letters = axis.ticks.reduce((sum, [, label]) => sum + label.length + 2, 0);
  return box(`cl-rules cl-from-${side}${letters > 40 ? " cl-crowded" : ""}`, ...ticks);
}

/** What stands in brackets is left out where there is no room. @param {FigureAxis} axis @param {string} way */
function titleOf({ title }, way) {
  const [name, aside] = title.split(/(?= \()/);
  return box(`cl-${way}-title`, name, element("i", {}, aside ?? ""));
}

/** @param {Figure} figure @param {string} description */
export function chart({ x: xaxis, y: yaxis, lines, labels }, description) {
  const names = labels.map(({ text, x, y, anchor }) => {
    const name = element("span", { class: "cl-line-name", "data-anchor": anchor.join(" ") }, text);
    name.style.left = percent(toShare(xaxis, x));
    name.style.bottom = percent(toShare(yaxis, y));
    return name;
  });
  const sheet = { viewBox: "0 0 10000 10000", preserveAspectRatio: "none" };
  const area = box(
    "cl-graph",
    ticksOf(xaxis, "left"),
    ticksOf(yaxis, "bottom"),
    svg("svg", sheet, ...lines.flatMap(shapesOf)),
    ...names,
  );
  const titles = [titleOf(xaxis, "x"), titleOf(yaxis, "y")];
  const canvas = element("div", { class: "cl-canvas", "aria-hidden": "true" }, area, ...titles);
  const layer = box("cl-layer");
  const frame = element("div", { class: "cl-chart", role: "img", "aria-label": description });
  frame.append(canvas, layer);

  return {
    element: frame,
    layer,
    /** Puts a node at a point, or hides it if that is undefined. @param {HTMLElement} node @param {number} x @param {number} y */
    place(node, x, y) {
      node.hidden = Number.isNaN(x + y);
      node.style.left = percent(toShare(xaxis, x));
      node.style.top = percent(1 - toShare(yaxis, y));
    },
    /** A point's place, as shares of the layer from its top left. @param {number} x @param {number} y */
    sharesOf: (x, y) => [toShare(xaxis, x), 1 - toShare(yaxis, y)],
    /** The point at shares of the layer's width and height. @param {number} x @param {number} y */
    pointAt(x, y) {
      return [toValue(xaxis, x), toValue(yaxis, y)];
    },
  };
}
