// The confusion matrix of many classes. Only the cells that hold cases are drawn.

import { box, choice, element } from "./dom.js";
import { exported } from "./export.js";
import { formatCount, formatPercent } from "./format.js";
import { staged } from "./frame.js";

/** @import {Base} from "./types.js" */

/**
 * @typedef {object} Classes
 * @property {string[]} names
 * @property {[number, number, number][]} cells True class, predicted class and cases.
 * @property {number[]} actual
 * @property {number[]} predicted
 * @property {Record<string, number[]>} orders
 * @property {string} remark
 */

const MOST_WRITTEN = 22;

export const mount = staged(({ root, host }, /** @type {Base & Classes} */ data) => {
  const { names } = data;
  const orders = Object.values(data.orders);
  let [order, mode] = [orders[0], 0];
  const grid = element("div", { class: "cl-grid" });
  grid.style.setProperty("--cl-classes", String(names.length));
  grid.classList.toggle("cl-grid-dense", names.length > MOST_WRITTEN);
  grid.classList.toggle(
    "cl-grid-upright",
    names.some((name) => name.length * names.length > 60),
  );
  const invitation = host.showRows ? " Click one for its rows." : "";
  const resting = `Blue cells are right answers and orange ones mistakes.${invitation} ${data.remark}`;
  const reading = element("small", { class: "cl-reading" }, resting);

  /** @param {HTMLElement} node @param {number} row @param {number} column */
  function at(node, row, column) {
    node.style.gridArea = `${row + 2} / ${column + 2}`;
    return node;
  }

  function draw() {
    /** @type {number[]} */
    const place = [];
    for (const [index, code] of order.entries()) place[code] = index;
    const labels = order.flatMap((code, index) => [
      at(element("div", { class: "cl-grid-row", title: names[code] }, names[code]), index, -1),
      at(element("div", { class: "cl-grid-column", title: names[code] }, names[code]), -1, index),
    ]);
    const cells = data.cells.map(([row, column, cases]) => {
      const share = cases / (mode === 2 ? data.predicted[column] : data.actual[row]);
      const shown = mode ? formatPercent(share) : formatCount(cases);
      const words = `“${names[row]}” predicted as “${names[column]}”: ${formatCount(cases)}, or ${formatPercent(share)} of the ${mode === 2 ? "column" : "row"}.`;
      const node = element("div", {
        class: "cl-grid-cell",
        "data-cell": row === column ? "tp" : "fn",
        "data-pair": `${row} ${column}`,
      });
      if (names.length <= MOST_WRITTEN) node.textContent = shown;
      // The root keeps a few mistakes visible beside a full diagonal.
      node.style.setProperty("--cl-shade", `${24 + 36 * Math.sqrt(share)}%`);
      node.title = words;
      node.addEventListener("pointerenter", () => reading.replaceChildren(words));
      node.addEventListener("click", () => host.showRows?.([row, column]));
      return at(node, place[row], place[column]);
    });
    grid.replaceChildren(box("cl-grid-paper"), ...labels, ...cells);
  }

  grid.addEventListener("pointerleave", () => reading.replaceChildren(resting));
  grid.classList.toggle("cl-pickable", Boolean(host.showRows));
  const modes = choice("Show", ["Counts", "% of row", "% of column"], (index) => {
    mode = index;
    draw();
  });
  const sorting = choice("Order by", Object.keys(data.orders), (index) => {
    order = orders[index];
    draw();
  });
  draw();
  const label = "Confusion matrix, with true classes in rows and predicted classes in columns";
  const scroller = element(
    "div",
    { class: "cl-grid-frame", role: "img", tabindex: "0", "aria-label": label },
    grid,
  );
  const panel = box(
    "cl-panel cl-classes",
    box("cl-controls", modes, sorting),
    box(
      "cl-grid-axes",
      element("small", {}, "↓ True class"),
      element("small", {}, "Predicted class →"),
    ),
    scroller,
    reading,
  );
  const exhibit = {
    name: "matrix",
    title: "Confusion matrix",
    numbers: () => [
      ["true", "predicted", "cases"],
      ...data.cells.map(([row, column, cases]) => [names[row], names[column], cases]),
    ],
    switches: () => ({
      share_of: ["", "row", "column"][mode],
      order: Object.keys(data.orders)[orders.indexOf(order)].toLowerCase(),
    }),
  };
  root.append(exported(panel, exhibit, host));
});
