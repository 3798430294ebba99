// Lines and areas over a chart, for curves that change under the pointer.

import { svg } from "./dom.js";

/** @typedef {[number, number]} Point */

/**
 * Adds a shape to a chart, and gives the function that draws it through some points.
 * @param {ReturnType<typeof import("./chart.js").chart>} plot
 * @param {"line" | "guide" | "area" | "band"} kind
 * @param {string} [colour]
 * @param {string} [name] of a line, among the chart's numbers
 */
export function sketch(plot, kind, colour, name = "") {
  const shape = svg(kind === "line" || kind === "guide" ? "polyline" : "polygon");
  const sheet = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, shape);
  sheet.classList.add("cl-sketch", `cl-sketch-${kind}`);
  if (colour) sheet.style.setProperty("--cl-colour", colour);
  plot.layer.append(sheet);
  return (/** @type {Point[]} */ given) => {
    const points = given.filter(([x, y]) => !Number.isNaN(x + y));
    if (kind === "line") plot.sketches.set(shape, { name, points });
    if (kind === "area" && points.length) {
      points.push([points[points.length - 1][0], 0], [points[0][0], 0]);
    }
    shape.setAttribute("points", points.map(([x, y]) => plot.sharesOf(x, y).join()).join(" "));
  };
}

/** A line with the area under it. @param {Parameters<typeof sketch>[0]} plot @param {string} [colour] @param {string} [name] */
export function filled(plot, colour, name) {
  const shapes = [sketch(plot, "area", colour), sketch(plot, "line", colour, name)];
  return (/** @type {Point[]} */ points) => {
    for (const draw of shapes) draw(points);
  };
}

/** Each point's height held back to the point before it. @param {Point[]} points @returns {Point[]} */
export function asSteps(points) {
  return points.slice(1).flatMap(([x, y], index) => [
    [points[index][0], y],
    [x, y],
  ]);
}
