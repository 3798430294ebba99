// Two cuts: each class's cases that are flagged, reviewed and passed.

import { whole } from "./counts.js";
import { box, element, write } from "./dom.js";
import { exported } from "./export.js";
import { formatCount } from "./format.js";

/** @import {Context, Part} from "./types.js" */

const BANDS = { flag: "Flag", review: "Review", pass: "Pass" };
// A reviewed case ends up rightly decided, so two cells each make up the true outcomes.
const CELLS = /** @type {const} */ ([
  ["tp", "Caught at once"],
  ["tp", "Found"],
  ["fn", "False negatives"],
  ["fp", "False positives"],
  ["tn", "Cleared"],
  ["tn", "Never looked at"],
]);

/** @param {Context} view @returns {Part} */
export function bands({ data, caption, host }) {
  /** @type {number[][]} */
  let shown = [];
  const names = Object.keys(BANDS);
  const counts = CELLS.map((_, index) => {
    const band = `${names[index % 3]}-${index < 3 ? "positives" : "negatives"}`;
    return element("span", { class: "cl-count", "data-band": band });
  });
  const cells = CELLS.map(([cell, plain], index) => {
    const inner = [element("small", {}, plain), counts[index]];
    const lines = box("cl-lines", ...inner);
    const tag = host.showRows ? "button" : "div";
    const button = element(tag, { class: "cl-cell", "data-cell": cell }, lines);
    button.addEventListener("click", () => host.showRows?.(cell));
    return element("td", {}, button);
  });
  const sums = names.map((band) => element("td", { class: "cl-total", "data-band": band }));
  const actually = (/** @type {string} */ name) =>
    element("th", { scope: "row" }, element("small", {}, "actually"), box("cl-class", name));
  const row = (/** @type {Node[]} */ ...children) => element("tr", {}, ...children);
  const heads = Object.values(BANDS).map((name) => element("th", { scope: "col" }, name));
  const table = element(
    "table",
    { class: "cl-matrix cl-bands" },
    element("thead", {}, row(element("td"), ...heads)),
    element(
      "tbody",
      {},
      row(actually(data.positive), ...cells.slice(0, 3)),
      row(actually(data.negative), ...cells.slice(3)),
    ),
    element("tfoot", {}, row(element("th", { scope: "row" }, "Total"), ...sums)),
  );
  const widest = formatCount(Math.round(data.positives + data.negatives)).length;
  table.style.setProperty("--cl-characters", String(widest));
  const title = "Flag, review or pass";
  const panel = box(
    "cl-panel cl-matrix-panel",
    box("cl-panel-head", element("h2", {}, title)),
    table,
  );
  const numbers = () => [
    ["true class", ...names],
    ...[data.positive, data.negative].map((name, at) => [name, ...shown[at]]),
  ];
  return {
    element: exported(panel, { name: "bands", title, numbers, caption }),
    show(cut) {
      const [upper, lower] = [whole(cut.counts), whole((cut.lower ?? cut).counts)];
      const positives = [upper.tp, lower.tp - upper.tp, lower.fn];
      const negatives = [upper.fp, lower.fp - upper.fp, lower.tn];
      shown = [positives, negatives];
      for (const [index, amount] of [...positives, ...negatives].entries()) {
        write(counts[index], formatCount(amount));
      }
      for (const [index, sum] of sums.entries()) {
        write(sum, formatCount(positives[index] + negatives[index]));
      }
    },
  };
}
