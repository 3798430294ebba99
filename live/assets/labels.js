// Several labels: one slider moves all their thresholds, and the averages and each row follow.

import { box, button, element, percent, svg, write } from "./dom.js";
import { menu, toCsv } from "./export.js";
import { formatCount, formatDecimal, formatPercent, formatThreshold } from "./format.js";
import { staged } from "./frame.js";

/** @import {Base, Host} from "./types.js" */

/**
 * What live/labels.py sends. Each list of numbers has one for each of the `stops`.
 * @typedef {{name: string, positives: number, isJudged: boolean, thresholds: number[], tp: number[], fp: number[], areas: string[], whyNone: string, curve: number[][]}} Label
 * @typedef {{key: string, name: string, meaning: string, values: string[], interval: string}} Average
 * @typedef {Base & {threshold: number, hasScores: boolean, isOne: boolean, stops: number[], positions: number[], ticks: [number, string][], headline: string[], totals: number[][], exact: number, averages: Average[], labels: Label[], unlisted: number}} Data
 */

const KEY_PAUSE_MS = 200;
const RATES = ["Precision", "Recall", "F1"];
/** @type {Record<string, number>} */
const STEPS = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 5,
  PageDown: -5,
  End: Infinity,
  Home: -Infinity,
};

/** Precision, recall and F1, NaN where undefined. @param {Label} label @param {number} stop */
function ratesOf({ tp, fp, positives, isJudged }, stop) {
  const flagged = tp[stop] + fp[stop];
  const known = isJudged && positives > 0;
  const f1 = (2 * tp[stop]) / (flagged + positives);
  return [
    isJudged ? tp[stop] / flagged : NaN,
    known ? tp[stop] / positives : NaN,
    known ? f1 : NaN,
  ];
}

/** @param {Label} label */
function smallCurve({ curve }) {
  const points = curve.map(([x, y], at) => `${at ? curve[at - 1][0] : 0},${1 - y} ${x},${1 - y}`);
  const line = svg("polyline", { points: points.join(" ") });
  const dot = box("cl-in-force");
  const sheet = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, line);
  return { dot, element: curve.length ? box("cl-small-curve", sheet, dot) : "" };
}

/** @param {Label} label @param {boolean} hasScores @param {Host} host */
function row(label, hasScores, { openLabel }) {
  const name = openLabel ? button(label.name, () => openLabel(label.name)) : label.name;
  const cell = (/** @type {Node | string} */ content = "") => element("td", {}, content);
  const [threshold, ...rates] = [cell(), ...RATES.map(() => cell())];
  const curve = smallCurve(label);
  const ranking = hasScores ? [...label.areas.map(cell), cell(curve.element)] : [];
  const why = label.whyNone ? element("small", {}, label.whyNone) : "";
  const node = element(
    "tr",
    { "data-label": label.name },
    element("th", { scope: "row" }, name, why),
    cell(formatCount(label.positives)),
    hasScores ? threshold : "",
    ...rates,
    ...ranking,
  );
  /** @param {number} stop */
  function show(stop) {
    const values = ratesOf(label, stop);
    write(threshold, formatThreshold(label.thresholds[stop]));
    for (const [at, value] of values.entries()) {
      const format = at < 2 ? formatPercent : formatDecimal;
      write(rates[at], Number.isNaN(value) ? "undefined" : format(value));
    }
    rates[2].style.setProperty("--cl-share", percent(values[2] || 0));
    curve.dot.hidden = Number.isNaN(values[0] + values[1]);
    curve.dot.style.left = percent(values[1] || 0);
    curve.dot.style.bottom = percent(values[0] || 0);
  }
  return { element: node, show };
}

/** @param {Data} data @param {Host} host @param {() => number} now */
function table(data, host, now) {
  const { hasScores, labels, unlisted } = data;
  const rows = labels.map((label) => row(label, hasScores, host));
  const heads = ["Label", "Positives", ...(hasScores ? ["Threshold"] : []), ...RATES];
  const ranking = hasScores ? ["ROC AUC", "Average precision", "PR curve"] : [];
  const top = [...heads, ...ranking].map((head) => element("th", { scope: "col" }, head));
  const whole = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...top)),
    element("tbody", {}, ...rows.map((each) => each.element)),
  );
  const numbers = () =>
    labels.map((label) => [
      label.name,
      label.positives,
      ...(hasScores ? [label.thresholds[now()]] : []),
      ...ratesOf(label, now()),
    ]);
  const file = () => new Blob([toCsv([heads, ...numbers()])], { type: "text/csv" });
  const about = [
    "The weakest come first, by F1.",
    host.openLabel ? "Click a label to judge it on its own, on every page." : "",
    unlisted ? `${formatCount(unlisted)} stronger labels are not listed here.` : "",
  ];
  const frame = element("div", { tabindex: "0", role: "group", "aria-label": "The labels" }, whole);
  const saving = menu("labels", "the labels", [["CSV", "csv", file]]);
  const head = box("cl-labels-head", element("small", {}, about.join(" ")), saving);
  return { element: box("cl-labels", head, frame), rows };
}

/** @param {Average} average */
function tile({ key, name, meaning }) {
  const [value, interval] = [box("cl-value"), element("small", { class: "cl-interval" })];
  const node = element(
    "div",
    { class: "cl-tile", role: "group", "aria-label": name, "data-metric": key },
    element("strong", {}, name),
    box("cl-tile-body", value, interval),
    element("small", {}, meaning),
  );
  return { element: node, value, interval };
}

export const mount = staged(({ root, host, removed }, /** @type {Data} */ opening) => {
  let data = opening;
  let stop = data.stops.indexOf(data.threshold);
  let [isHeld, pending] = [false, 0];
  const slots = data.headline.slice(1).map(() => element("strong"));
  slots[0]?.setAttribute("data-slot", "tp");
  slots[1]?.setAttribute("data-slot", "fp");
  const words = data.headline.flatMap((text, at) => [text, slots[at] ?? ""]);
  const headline = element("p", { class: "cl-headline" }, ...words);
  const range = { type: "range", min: "0", max: "1", step: "any", "aria-label": "Threshold" };
  const [input, value] = [element("input", range), element("strong")];
  const ticks = data.ticks.map(([position, text]) => {
    const tick = element("span", {}, text);
    tick.style.left = percent(position);
    return tick;
  });
  const axis = element("div", { class: "cl-ticks", "aria-hidden": "true" }, ...ticks);
  const name = element("span");
  const slider = box("cl-scaled", box("cl-axis-name", name, value), box("cl-slider", input, axis));
  const tiles = data.averages.map(tile);
  let listed = table(data, host, () => stop);
  const parts = [data.hasScores ? slider : "", box("cl-tiles", ...tiles.map((t) => t.element))];
  root.append(box("cl-stack cl-of-labels", headline, ...parts, listed.element));

  /** @param {number} at */
  function show(at) {
    stop = Math.max(0, Math.min(at, data.stops.length - 1));
    const counts = data.totals.map((each) => formatCount(each[stop]));
    const numbers = [...counts, data.averages[data.exact].values[stop]];
    for (const [index, slot] of slots.entries()) write(slot, numbers[index]);
    for (const [index, { values, interval }] of data.averages.entries()) {
      write(tiles[index].value, values[stop]);
      // Only Python can resample the cases.
      write(tiles[index].interval, data.stops[stop] === data.threshold ? interval : "");
    }
    for (const each of listed.rows) each.show(stop);
    write(name, data.isOne ? "Threshold" : "Middle threshold");
    write(value, formatThreshold(data.stops[stop]));
    input.value = String(data.positions[stop]);
    input.setAttribute("aria-valuetext", `${value.textContent}. ${headline.textContent}`);
    root.dataset.threshold = String(data.stops[stop]);
  }

  /** The stop that is nearest to a value. @param {number[]} values @param {number} wanted */
  function nearest(values, wanted) {
    const gaps = values.map((each) => Math.abs(each - wanted));
    return gaps.indexOf(Math.min(...gaps));
  }

  function commit() {
    clearTimeout(pending);
    [isHeld, pending] = [false, 0];
    delete root.dataset.moving;
    host.commit?.(data.stops[stop]);
  }

  input.addEventListener("input", () => {
    isHeld = true;
    root.dataset.moving = "";
    show(nearest(data.positions, input.valueAsNumber));
  });
  for (const type of ["change", "pointerup", "pointercancel"]) {
    input.addEventListener(type, () => isHeld && commit());
  }
  input.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    root.dataset.moving = "";
    show(stop + STEPS[event.key] * (event.shiftKey ? 5 : 1));
    clearTimeout(pending);
    pending = setTimeout(commit, KEY_PAUSE_MS);
  });
  input.addEventListener("focusout", () => pending && commit());
  removed.addEventListener("abort", () => clearTimeout(pending));
  show(stop < 0 ? nearest(data.stops, data.threshold) : stop);

  // Takes the counts around the thresholds that are now in force. The thumb stays where it is.
  return (/** @type {Data} */ answer) => {
    const [at, old] = [data.stops[stop], listed.element];
    data = answer;
    listed = table(data, host, () => stop);
    old.replaceWith(listed.element);
    show(nearest(data.stops, at));
  };
});
