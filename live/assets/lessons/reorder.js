// A short ranking to reorder by hand, with what each order does to the three areas.

import { box, button, element, onDrag } from "../dom.js";
import { staged } from "../frame.js";
import { asSteps, filled, sketch } from "../sketch.js";
import { chartPanel, curvesOf, emphasised } from "./parts.js";

/** @import {Base, Counts, Figure} from "../types.js" */
/** @typedef {{walk: Counts[], areas: string[], changes: string[], sentence: string}} Order */
/** @typedef {Base & {truth: boolean[], orders: Record<string, Order>, top: number, roc: Figure, pr: Figure}} Data */

/** @param {string} title @param {Figure} axes */
function areaPanel(title, axes) {
  const curve = chartPanel(title, axes);
  const [band, draw] = [sketch(curve.plot, "band"), filled(curve.plot)];
  return {
    element: curve.element,
    /** @param {import("../sketch.js").Point[]} points @param {number} span @param {string} area @param {string} change */
    show(points, span, area, change) {
      draw(points);
      band([0, span, span, 0].map((x, corner) => [x, corner >> 1]));
      [curve.value.textContent, curve.aside.textContent] = [area, change];
    },
  };
}

export const mount = staged((stage, /** @type {Data} */ data) => {
  const sentence = element("p", { class: "cl-headline", role: "status" });
  const panels = [
    areaPanel("ROC AUC", data.roc),
    areaPanel("PR area, trapezoid", data.pr),
    areaPanel("Average precision", data.pr),
  ];
  const first = data.truth.map((positive, index) => {
    const letter = String.fromCharCode(65 + index);
    const name = `Case ${letter}, ${positive ? "positive" : "negative"}`;
    const node = element(
      "button",
      { type: "button", class: "cl-case", "data-cell": positive ? "tp" : "tn", "aria-label": name },
      element("strong", {}, positive ? "+" : "−"),
      letter,
    );
    node.addEventListener("keydown", (event) => {
      const way = ["ArrowLeft", "", "ArrowRight"].indexOf(event.key) - 1;
      if (Math.abs(way) !== 1) return;
      move(node, order.indexOf(node) + way);
      node.focus();
    });
    return node;
  });
  let order = [...first];
  const row = element("div", {
    class: "cl-cases cl-movable",
    role: "group",
    "aria-label": "The ranking. Arrow keys move a case.",
  });

  const rankAt = (/** @type {number} */ rank) => Math.min(Math.max(rank, 0), order.length - 1);

  /** @param {HTMLButtonElement} node @param {number} rank */
  function move(node, rank) {
    if (order[rankAt(rank)] === node) return;
    order = order.filter((other) => other !== node).toSpliced(rankAt(rank), 0, node);
    show();
  }

  function show() {
    row.replaceChildren(...order);
    const now = data.orders[order.map((node) => Number(node.dataset.cell === "tp")).join("")];
    const { roc, pr } = curvesOf(data, now.walk);
    const lines = [roc, pr.with(0, [0, 1]), asSteps(pr)];
    panels.forEach((each, index) => {
      each.show(
        lines[index],
        (index ? pr : roc)[data.top][0],
        now.areas[index],
        now.changes[index],
      );
    });
    sentence.replaceChildren(...emphasised(now.sentence));
  }

  /** @type {HTMLButtonElement | null} */
  let held = null;
  onDrag(
    row,
    (x) => {
      const rank = rankAt(Math.floor(x * order.length));
      held ??= order[rank];
      held.classList.add("cl-held");
      move(held, rank);
    },
    () => {
      held?.classList.remove("cl-held");
      held = null;
    },
  );
  const swap = button("Swap the top two", () => {
    const [top, second] = order.map((node) => node.dataset.cell);
    move(order[0], 1);
    if (top !== second) return;
    const kind = top === "tp" ? "positive" : "negative";
    sentence.textContent = `The top two are both ${kind}, so swapping them changes no area.`;
  });
  const reset = button("Reset", () => {
    order = [...first];
    show();
  });
  show();
  stage.root.append(
    box("cl-controls cl-wide-dial", row, box("cl-presets", swap, reset)),
    sentence,
    box("cl-thirds", ...panels.map((each) => each.element)),
  );
});
