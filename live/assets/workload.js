// The cost, or else the catches, against the number acted on, with a marker for each option.

import { chart } from "./chart.js";
import { costOf, reviewed, totals } from "./counts.js";
import { box, element, onDrag, write } from "./dom.js";
import { exported } from "./export.js";
import { formatMoney } from "./format.js";

/** @import {Context, Deciding, Part} from "./types.js" */

/** @param {Context} view @param {Deciding} data @returns {Part} */
export function workload(view, { figure, markers, reviewCost }) {
  const hasCosts = view.data.stops.money !== null;
  const title = hasCosts ? "Cost against workload" : "Catches against workload";
  const plot = chart(figure, title);
  const own = element("div", { class: "cl-marker cl-own", "data-marker": "cost" });
  plot.layer.append(own);
  for (const { mark, name, x, y } of markers) {
    // Options that come to the same thing would hide each other.
    const marks = markers.filter((each) => each.x === x && each.y === y).map((each) => each.mark);
    const looks = { class: "cl-option", "data-option": mark, title: name };
    const marker = element("div", looks, marks.join(" "));
    plot.layer.append(marker);
    plot.place(marker, x, y);
  }
  if (view.data.scale && !view.lower) {
    plot.layer.classList.add("cl-draggable");
    const nearest = (/** @type {number} */ cases) =>
      view.stops.closest((counts) => Math.abs(totals(counts).flagged - cases));
    onDrag(plot.layer, (x, y) => view.hold(nearest(plot.pointAt(x, y)[0])), view.release);
  }
  const value = element("strong", { "data-cost": "" });
  const named = markers.map(({ mark, name }) =>
    element("span", {}, element("strong", {}, mark), ` ${name}`),
  );
  const head = box("cl-panel-head", element("h2", {}, title), box("cl-area", value));
  const numbers = () => view.stops.table(hasCosts ? { cost: (cut) => costOf(cut, 0) } : {});
  const panel = box("cl-panel", head, plot.element, box("cl-options", ...named));
  return {
    element: exported(
      panel,
      { name: "workload", title, numbers, caption: view.caption },
      view.host,
    ),
    show(cut) {
      const counts = reviewed(cut.counts, cut.lower?.counts);
      const [cases, cost] = [totals(counts).flagged, costOf(cut, reviewCost)];
      plot.place(own, cases, hasCosts ? cost : counts.tp);
      if (hasCosts) write(value, formatMoney(cost, view.data.currency));
    },
  };
}
