// Walking down a sorted list, while the curves draw themselves and the pairs are counted.

import { totals } from "../counts.js";
import { box, button, choice, element } from "../dom.js";
import { formatCount, formatDecimal } from "../format.js";
import { staged } from "../frame.js";
import { asSteps, filled } from "../sketch.js";
import { chartPanel, curvesOf, dial, emphasised, panel } from "./parts.js";

/** @import {Base, Counts, Figure} from "../types.js" */
/** @typedef {{name: string, scores: string[], walk: Counts[], rocArea: number[], prArea: number[], pairs: number[][]}} Scale */
/** @typedef {Base & {truth: boolean[], scales: Scale[], roc: Figure, pr: Figure}} Data */

/** @param {string} title @param {Figure} axes */
function growingCurve(title, axes) {
  const curve = chartPanel(title, axes);
  const [draw, marker] = [filled(curve.plot), box("cl-marker")];
  curve.plot.layer.append(marker);
  return {
    element: curve.element,
    /** @param {import("../sketch.js").Point[]} points @param {string} name @param {number} area */
    show(points, name, area) {
      draw(points);
      curve.plot.place(marker, ...(points.at(-1) ?? [Number.NaN, 0]));
      curve.value.textContent = `${name} ${formatDecimal(area)}`;
    },
  };
}

function pairGrid() {
  const grid = element("div", { class: "cl-pairs", "aria-hidden": "true" });
  const key = element("small", {}, "A row for each positive, a column for each negative.");
  const pairs = panel("Pairs in order", grid, key);
  return {
    element: pairs.element,
    /** Only the columns of the negatives passed so far are judged. @param {number[][]} rows @param {number} passed */
    show(rows, passed) {
      grid.style.gridTemplateColumns = `repeat(${rows[0].length}, 1fr)`;
      const marks = /** @type {Record<number, string>} */ ({ 0: "✗", 0.5: "½", 1: "✓" });
      const judged = rows.toReversed().flatMap((row) => row.map((v, at) => (at < passed ? v : -1)));
      grid.replaceChildren(
        ...judged.map((v) => element("div", { "data-pair": `${v}` }, marks[v] ?? "")),
      );
      const right = judged.reduce((total, value) => total + Math.max(value, 0), 0);
      pairs.value.textContent = `${right} / ${judged.length} = ${formatDecimal(right / judged.length)}`;
    },
  };
}

/** @param {Counts} before @param {Counts} now @param {string} score */
function stepTold(before, now, score) {
  const [up, right] = [now.tp - before.tp, now.fp - before.fp];
  const named = (/** @type {number} */ cases, /** @type {string} */ noun) =>
    cases ? [`${cases} ${noun}${cases > 1 ? "s" : ""}`] : [];
  const added = [...named(up, "positive"), ...named(right, "negative")].join(" and ");
  const way = up && right ? "diagonally" : up ? "up" : "right";
  const tied = up + right > 1 ? ", which tie" : "";
  return `The threshold **${score}** adds ${added}${tied}: the ROC curve goes **${way}**.`;
}

export const mount = staged((stage, /** @type {Data} */ data) => {
  let scale = data.scales[0];
  const last = scale.walk.length - 1;
  const cases = box("cl-cases");
  const sentence = element("p", { class: "cl-headline", role: "status" });
  const roc = growingCurve("ROC curve", data.roc);
  const pr = growingCurve("Precision-recall", data.pr);
  const pairs = pairGrid();

  const labels = scale.walk.map((counts) => formatCount(totals(counts).flagged));
  const depth = dial("Cases flagged", labels, Math.min(4, last), () => go(depth.index()));

  /** @param {number} index */
  function go(index) {
    depth.set(index);
    const at = depth.index();
    const { flagged } = totals(scale.walk[at]);
    const longest = Math.max(...scale.scores.map((score) => score.length));
    cases.style.setProperty("--cl-characters", String(longest));
    cases.replaceChildren(
      ...data.truth.map((positive, rank) => {
        const cell = rank >= flagged ? "" : positive ? "tp" : "fp";
        const text = [element("strong", {}, positive ? "+" : "−"), scale.scores[rank]];
        return element("div", { class: "cl-case", "data-cell": cell }, ...text);
      }),
    );
    const step = at && stepTold(scale.walk[at - 1], scale.walk[at], scale.scores[flagged - 1]);
    sentence.replaceChildren(...emphasised(step || "No case is flagged yet."));
    const points = curvesOf(data, scale.walk.slice(0, at + 1));
    roc.show(points.roc, at === last ? "AUC" : "Area so far", scale.rocArea[at]);
    pr.show(asSteps(points.pr), at === last ? "AP" : "Area so far", scale.prArea[at]);
    pairs.show(scale.pairs, scale.walk[at].fp);
  }

  const names = data.scales.map(({ name }) => name);
  const scales = choice("Scores", names, (index) => {
    scale = data.scales[index];
    go(depth.index());
  });
  const next = button("Step", () => go((depth.index() + 1) % (last + 1)));
  go(depth.index());
  stage.root.append(
    box("cl-controls cl-wide-dial", box("cl-presets", next), depth.element, scales),
    cases,
    sentence,
    box("cl-thirds", roc.element, pairs.element, pr.element),
  );
});
