// The total cost against the threshold.

import { chart } from "./chart.js";
import { costOf } from "./counts.js";
import { box, element, onDrag, write } from "./dom.js";
import { exported } from "./export.js";
import { formatMoney } from "./format.js";

/** @import {Context, CostData, Part} from "./types.js" */

/** @param {Context} view @param {CostData} cost @returns {Part} */
export function costPanel(view, { figure, recommended }) {
  const title = "Cost at every threshold";
  const plot = chart(figure, title);
  const marker = element("div", { class: "cl-marker", "data-marker": "cost" });
  plot.layer.append(marker);
  plot.layer.classList.add("cl-draggable");
  onDrag(plot.layer, (x, y) => view.hold(view.stops.near(plot.pointAt(x, y)[0])), view.release);
  const [value, aside] = [element("strong", { "data-cost": "" }), element("small")];
  const money = (/** @type {number} */ amount) => formatMoney(amount, view.data.currency);
  const head = box("cl-panel-head", element("h2", {}, title), box("cl-area", value, aside));
  const numbers = () => view.stops.table({ cost: (cut) => costOf(cut, 0) });
  const exhibit = { name: "cost", title, numbers, caption: view.caption };
  return {
    element: exported(box("cl-panel", head, plot.element), exhibit, view.host),
    show(cut) {
      const total = costOf(cut, 0);
      plot.place(marker, cut.position, total);
      write(value, money(total));
      if (recommended === null) return;
      const extra = total - recommended;
      const gap = `${money(Math.abs(extra))} ${extra > 0 ? "above" : "below"} the recommended`;
      write(aside, Math.abs(extra) < 0.005 ? "as recommended" : gap);
    },
  };
}
