// The confusion matrix as dots, each of which crosses over when the threshold passes its score.

import { box, element, svg } from "../dom.js";
import { groupedDigits } from "../matrix.js";

/** @import {Cell, Context, Part} from "../types.js" */
/** @typedef {{positives: number[], negatives: number[], remark: string}} Dots Scores, falling. */

const GAP = 2;

/**
 * @param {Context} view @param {number[]} scores @param {number} columns
 * @param {[Cell, Cell]} cells Where the flagged cases go, and where the others.
 * @param {Partial<Record<Cell, string>>} asides
 * @returns {Part}
 */
function classRow({ data }, scores, columns, cells, asides) {
  const circles = scores.map(() => svg("circle", { cx: "0.5", cy: "0.5", r: "0.42" }));
  const size = `0 0 ${2 * columns + GAP} ${Math.ceil(scores.length / columns)}`;
  const counts = cells.map((cell) => element("strong", { "data-count": cell }));
  const heads = cells.map((cell, side) =>
    element(
      "span",
      { class: "cl-key", "data-cell": cell },
      box("cl-swatch"),
      `${data.outcomes[cell].term} (${data.outcomes[cell].plain.toLowerCase()})`,
      box("", counts[side], " ", element("small", {}, asides[cell] ?? "")),
    ),
  );
  const sheet = svg("svg", { viewBox: size, "aria-hidden": "true" }, ...circles);
  return {
    element: box("cl-dot-row", box("cl-pair", ...heads), sheet),
    show(cut) {
      for (const [side, cell] of cells.entries()) {
        counts[side].replaceChildren(...groupedDigits(cut.counts[cell]));
      }
      circles.forEach((circle, rank) => {
        const side = scores[rank] >= cut.threshold ? 0 : 1;
        if (circle.dataset.dot === cells[side]) return;
        circle.dataset.dot = cells[side];
        // Each side fills from its surest case, so no dot moves but the ones that cross.
        const slot = side ? scores.length - 1 - rank : rank;
        const x = side * (columns + GAP) + (slot % columns);
        circle.style.translate = `${x}px ${Math.floor(slot / columns)}px`;
      });
    },
  };
}

/** @param {Context} view @param {Dots} dots @param {Partial<Record<Cell, string>>} asides @returns {Part} */
export function dotMatrix(view, { positives, negatives, remark }, asides) {
  const columns = Math.max(14, Math.ceil(1.35 * Math.sqrt(positives.length + negatives.length)));
  const rows = [
    classRow(view, positives, columns, ["tp", "fn"], asides),
    classRow(view, negatives, columns, ["fp", "tn"], asides),
  ];
  const actually = (/** @type {string} */ name) =>
    box("cl-actually", element("small", {}, "actually"), box("cl-class", name));
  const heads = ["Predicted positive", "Predicted negative"].map((text) =>
    element("strong", {}, text),
  );
  return {
    element: box(
      "cl-panel cl-dots",
      box("cl-pair", ...heads),
      actually(view.data.positive),
      rows[0].element,
      actually(view.data.negative),
      rows[1].element,
      element("small", {}, remark),
    ),
    show(cut) {
      for (const row of rows) row.show(cut);
    },
  };
}
