// Precision, recall and F1 against the threshold.

import { chart } from "./chart.js";
import { ratioOf } from "./counts.js";
import { box, element, onDrag, write } from "./dom.js";
import { exported } from "./export.js";
import { formatRatio } from "./format.js";

/** @import {Context, Cut, Part, TradeOff} from "./types.js" */

/** @param {Context} view @param {TradeOff} data @returns {Part} */
export function tradeOff(view, { figure, lines }) {
  const title = "Precision, recall and F1 at every threshold";
  const plot = chart(figure, title);
  const rule = box("cl-line");
  const series = lines.map(({ key, colour, dash }) => {
    const ratio = view.data.ratios[key];
    const [marker, value] = [box("cl-marker"), element("strong")];
    const legend = element(
      "span",
      { class: "cl-legend", "data-dash": dash },
      `${ratio.name} `,
      value,
    );
    for (const node of [marker, legend]) node.style.setProperty("--cl-colour", colour);
    return { ratio, marker, value, legend };
  });
  plot.layer.append(rule, ...series.map(({ marker }) => marker));
  plot.layer.classList.add("cl-draggable");
  onDrag(plot.layer, (x, y) => view.hold(view.stops.near(plot.pointAt(x, y)[0])), view.release);

  const legends = box("cl-legends", ...series.map(({ legend }) => legend));
  const head = box("cl-panel-head", element("h2", {}, title), legends);
  const columns = lines.map(({ key }) => [
    key,
    (/** @type {Cut} */ cut) => ratioOf(view.data.ratios[key], cut.counts),
  ]);
  const numbers = () => view.stops.table(Object.fromEntries(columns));
  const exhibit = { name: "threshold", title, numbers, caption: view.caption };
  return {
    element: exported(box("cl-panel cl-tradeoff", head, plot.element), exhibit, view.host),
    show({ position, counts }) {
      plot.place(rule, position, 1);
      for (const { ratio, marker, value } of series) {
        const share = ratioOf(ratio, counts);
        plot.place(marker, position, share);
        write(value, formatRatio(ratio, share));
      }
    },
  };
}
