// The ROC or the precision-recall curve, with the current point. A click or drag moves it.

import { chart } from "./chart.js";
import { ratioOf } from "./counts.js";
import { box, element, onDrag, pointIn, write } from "./dom.js";
import { exported } from "./export.js";
import { formatRatio, formatThreshold } from "./format.js";

/** @import {Context, Counts, CurveData, Part} from "./types.js" */

/** @param {Context} view @param {CurveData} curve @returns {Part} */
export function curvePanel(view, curve) {
  const ratios = [view.data.ratios[curve.x], view.data.ratios[curve.y]];
  const pointOf = (/** @type {Counts} */ counts) => ratios.map((ratio) => ratioOf(ratio, counts));
  const plot = chart(curve.figure, `${curve.title}. ${curve.area ?? "No curve"}.`);
  const marker = element("div", { class: "cl-marker", "data-marker": curve.y });
  const remark = box("cl-remark");
  plot.layer.append(marker, remark);

  /** @param {HTMLElement} node @param {Counts} counts */
  function put(node, counts) {
    const [x, y] = pointOf(counts);
    plot.place(node, x, y);
  }

  /** @param {number} across @param {number} up */
  function nearest(across, up) {
    const aspect = plot.layer.clientWidth / plot.layer.clientHeight;
    return view.stops.closest((counts) => {
      const [x, y] = plot.sharesOf(ratioOf(ratios[0], counts), ratioOf(ratios[1], counts));
      return Math.hypot(aspect * (x - across), 1 - y - up);
    });
  }

  if (curve.area) {
    const tip = box("cl-tip");
    const ghost = element("div", { class: "cl-marker cl-ghost", hidden: "" });
    plot.layer.append(ghost, tip);
    plot.layer.classList.add("cl-pickable");
    plot.layer.addEventListener("pointermove", (event) => {
      const { threshold, counts } = nearest(...pointIn(plot.layer, event));
      const values = ratios.map((r) => `${r.name} ${formatRatio(r, ratioOf(r, counts))}`);
      write(tip, [`Click for threshold ${formatThreshold(threshold)}`, ...values].join("\n"));
      put(ghost, counts);
    });
    onDrag(plot.layer, (x, y) => view.hold(nearest(x, y)), view.release);
  }

  const area = curve.area
    ? [element("strong", {}, curve.area), element("small", {}, curve.interval)]
    : [];
  const whyNone = curve.whyNone
    ? [element("small", {}, `There is no curve: ${curve.whyNone}.`)]
    : [];
  const head = box(
    "cl-panel-head",
    element("h2", {}, curve.title),
    element("div", { class: "cl-area", title: curve.meaning }, ...area),
  );
  const numbers = () =>
    view.stops.table({
      [curve.x]: ({ counts }) => pointOf(counts)[0],
      [curve.y]: ({ counts }) => pointOf(counts)[1],
    });
  const panel = box("cl-panel", head, ...whyNone, plot.element);
  const exhibit = { name: curve.name, title: curve.title, numbers, caption: view.caption };
  const hasBoth = view.data.positives && view.data.negatives;
  return {
    element: hasBoth || curve.area ? exported(panel, exhibit, view.host) : panel,
    show({ counts }) {
      put(marker, counts);
      const missing = ratios.find((ratio) => Number.isNaN(ratioOf(ratio, counts)));
      const why = missing?.undefinedWhen ?? "it lies outside this range";
      write(remark, marker.hidden ? `No point to show: ${why}.` : "");
    },
  };
}
