// A figure from live/drawing.py, drawn once, under a layer for whatever moves.

import { box, element, percent, svg } from "./dom.js";

/** @import {Figure, FigureAxis, Line} from "./types.js" */

/** @param {FigureAxis} axis @param {number} value */
const toShare = ({ range: [from, to], isLog }, value) =>
  ((isLog ? Math.max(Math.log10(value), from - 1) : value) - from) / (to - from);

/** @param {FigureAxis} axis @param {number} share */
function toValue({ range: [from, to], isLog }, share) {
  const value = from + share * (to - from);
  return isLog ? 10 ** value : value;
}

const SIDE = 10_000;

/** A value that was read back from the sheet, without the digits that it lost there. @param {FigureAxis} axis @param {number} value */
function toShort({ range: [from, to], isLog }, value) {
  const digits = Math.max(0, 3 - Math.floor(Math.log10(Math.abs(to - from))));
  return +(isLog ? value.toPrecision(3) : value.toFixed(digits)) || 0;
}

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
    name.style.left = percent(toShare({ ...xaxis, isLog: false }, x));
    name.style.bottom = percent(toShare(yaxis, y));
    return name;
  });
  const sheet = { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none" };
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

  /** @type {Map<Element, {name: string, points: number[][]}>} */
  const sketches = new Map();

  /** The corners of a line, as exactly as they are drawn. @param {Line} line */
  function cornersOf({ path }) {
    let [x, y] = [0, 0];
    return [...path.matchAll(/([MLHV])(-?\d+) ?(-?\d*)/g)].map(([, step, first, second]) => {
      [x, y] = [step === "V" ? x : +first, step === "H" ? y : +(second || first)];
      const point = [toValue(xaxis, x / SIDE), toValue(yaxis, 1 - y / SIDE)];
      return [toShort(xaxis, point[0]), toShort(yaxis, point[1])];
    });
  }

  return {
    element: frame,
    layer,
    sketches,
    /** The points of every line, for a chart that has no exact counts behind it. */
    numbers() {
      const drawn = lines.map((line) => ({ name: line.name, points: cornersOf(line) }));
      const rows = [...drawn, ...sketches.values()].flatMap(({ name, points }, at) =>
        points.map((point) => [
          name || (at < lines.length ? `guide ${at + 1}` : yaxis.title),
          ...point,
        ]),
      );
      return [["line", xaxis.title, yaxis.title], ...rows];
    },
    /** Puts a node at a point, or hides it if that is undefined or out of range. @param {HTMLElement} node @param {number} x @param {number} y */
    place(node, x, y) {
      const [across, up] = [toShare(xaxis, x), toShare(yaxis, y)];
      node.hidden = !(Math.max(Math.abs(across - 0.5), Math.abs(up - 0.5)) <= 0.51);
      node.style.left = percent(across);
      node.style.top = percent(1 - up);
    },
    /** A point's place, as shares of the layer from its top left. @param {number} x @param {number} y */
    sharesOf: (x, y) => [toShare(xaxis, x), 1 - toShare(yaxis, y)],
    /** The point at shares of the layer's width and height. @param {number} x @param {number} y */
    pointAt(x, y) {
      return [toValue(xaxis, x), toValue(yaxis, y)];
    },
  };
}
