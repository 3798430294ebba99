// The confusion matrix: true classes in rows, the model's answers in columns.

import { CELLS, totals, whole as wholeCases } from "./counts.js";
import { box, element, write } from "./dom.js";
import { exported } from "./export.js";
import { formatCount, formatMoney, formatPercent } from "./format.js";

/** @import {Cell, Context, Cut, Part} from "./types.js" */
/** @typedef {keyof ReturnType<typeof totals>} Total */

/** @type {Record<"row" | "column", Record<Cell, Total>>} */
const WHOLE = {
  row: { tp: "positives", fn: "positives", fp: "negatives", tn: "negatives" },
  column: { tp: "flagged", fp: "flagged", fn: "passed", tn: "passed" },
};

/** The commas are drawn by CSS, so that a copied count is a plain number. @param {number} amount */
export function groupedDigits(amount) {
  const [first, ...groups] = formatCount(amount).split(",");
  return [first, ...groups.map((digits) => element("span", { class: "cl-thousands" }, digits))];
}

/** @param {HTMLElement} node @param {number} amount */
function writeGrouped(node, amount) {
  const [first, ...groups] = formatCount(amount).split(",");
  if (!(node.firstChild instanceof Text) || node.children.length !== groups.length) {
    return node.replaceChildren(...groupedDigits(amount));
  }
  node.firstChild.data = first;
  for (const [index, digits] of groups.entries()) write(node.children[index], digits);
}

/** @param {number} cost @param {string} currency */
function priced(cost, currency) {
  return cost
    ? `${cost > 0 ? "costs" : "gains"} ${formatMoney(Math.abs(cost), currency)}`
    : "no cost";
}

/** @param {Context} view @param {Cell} cell */
function cellButton({ data, host }, cell) {
  const { term, plain, name } = data.outcomes[cell];
  const count = element("span", { class: "cl-count", "data-count": cell });
  const share = element("small");
  const money = element("strong", { "data-money": cell });
  const gloss = element("small", { class: "cl-gloss" }, plain.toLowerCase());
  const title = element("span", {}, `${term} `, gloss);
  const button = element(
    host.showRows ? "button" : "div",
    { class: "cl-cell", "data-cell": cell, title: `${host.showRows ? "Show the " : ""}${name}` },
    element("span", { class: "cl-lines" }, title, count, share, money),
  );
  button.addEventListener("click", () => host.showRows?.(cell));
  return { element: element("td", {}, button), count, share, money };
}

/** @param {Context} view @returns {Part} */
export function matrix(view, inWholeCases = false) {
  const { data } = view;
  /** @type {"row" | "column"} */
  let shareOf = "row";
  const cells = Object.fromEntries(CELLS.map((cell) => [cell, cellButton(view, cell)]));
  const total = () => element("td", { class: "cl-total" });
  const sums = {
    positives: total(),
    negatives: total(),
    flagged: total(),
    passed: total(),
    total: total(),
  };
  const column = (/** @type {string} */ text) => element("th", { scope: "col" }, text);
  const actually = (/** @type {string} */ name) =>
    element(
      "th",
      { scope: "row", title: name },
      element("small", {}, "actually"),
      box("cl-class", name),
    );
  const row = (/** @type {Node[]} */ ...children) => element("tr", {}, ...children);
  const table = element(
    "table",
    { class: "cl-matrix" },
    element(
      "thead",
      {},
      row(
        element("td"),
        column("Predicted positive"),
        column("Predicted negative"),
        column("Total"),
      ),
    ),
    element(
      "tbody",
      {},
      row(actually(data.positive), cells.tp.element, cells.fn.element, sums.positives),
      row(actually(data.negative), cells.fp.element, cells.tn.element, sums.negatives),
    ),
    element(
      "tfoot",
      {},
      row(element("th", { scope: "row" }, "Total"), sums.flagged, sums.passed, sums.total),
    ),
  );
  table.style.setProperty(
    "--cl-characters",
    String(formatCount(data.positives + data.negatives).length),
  );

  const switches = /** @type {const} */ (["row", "column"]).map((whole) => {
    const button = element("button", { type: "button", value: whole }, `% of ${whole}`);
    button.addEventListener("click", () => {
      shareOf = whole;
      showSwitches();
      show(view.current());
    });
    return button;
  });

  /** @param {Cut} cut */
  function show({ counts: exact, money }) {
    const counts = inWholeCases ? wholeCases(exact) : exact;
    const amounts = totals(counts);
    for (const cell of CELLS) {
      const whole = amounts[WHOLE[shareOf][cell]];
      writeGrouped(cells[cell].count, counts[cell]);
      write(
        cells[cell].share,
        whole ? `${formatPercent(counts[cell] / whole)} of ${shareOf}` : `empty ${shareOf}`,
      );
      if (money) write(cells[cell].money, priced(money[cell], data.currency));
    }
    for (const [name, node] of Object.entries(sums)) {
      write(node, formatCount(amounts[/** @type {Total} */ (name)]));
    }
  }

  function showSwitches() {
    for (const button of switches) {
      button.setAttribute("aria-pressed", String(button.value === shareOf));
    }
  }
  showSwitches();

  function numbers() {
    const { tp, fn, fp, tn } = view.current().counts;
    const classes = [data.positive, data.negative];
    return [
      ["true \\ predicted", ...classes],
      [classes[0], tp, fn],
      [classes[1], fp, tn],
    ];
  }
  const title = "Confusion matrix";
  const head = box("cl-panel-head", element("h2", {}, title), box("cl-switch", ...switches));
  const looks = { caption: view.caption, switches: () => ({ share_of: shareOf }) };
  const panel = box("cl-panel cl-matrix-panel", head, table);
  return {
    element: exported(panel, { name: "matrix", title, numbers, ...looks }, view.host),
    show,
  };
}
