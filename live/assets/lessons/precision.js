// Precision, recall and the means of the two.

import { ratioOf, totals } from "../counts.js";
import { box, choice, element, percent } from "../dom.js";
import { formatCount, formatRatio, formatThreshold } from "../format.js";
import { following, group } from "../frame.js";
import { slider } from "../slider.js";
import { dotMatrix } from "./dots.js";
import { dial, emphasised } from "./parts.js";

/** @import {Context, Cut, Part, Payload, Ratio} from "../types.js" */
/** @typedef {Payload & {dots: import("./dots.js").Dots, betas: {label: string, ratio: Ratio}[]}} Data */

/** @returns {Part} */
function inBusinessWords() {
  const line = element("p", { class: "cl-headline" });
  return {
    element: line,
    show({ counts, threshold }) {
      const { positives, flagged } = totals(counts);
      const [fn, all, fp, spent] = [counts.fn, positives, counts.fp, flagged].map(formatCount);
      const text = `At **${formatThreshold(threshold)}** you miss **${fn}** of ${all} positives, and waste **${fp}** of ${spent} follow-ups.`;
      line.replaceChildren(...emphasised(text));
    },
  };
}

function gauge() {
  const [name, value, bar] = [element("span"), element("strong"), box("")];
  return {
    element: box("cl-gauge", name, value, box("cl-gauge-bar", bar)),
    /** @param {string} label @param {number} share @param {Ratio} like */
    show(label, share, like) {
      name.textContent = label;
      value.textContent = formatRatio(like, share);
      bar.style.width = percent(share || 0);
    },
  };
}

/** @param {Context} view @param {Data} data @returns {Part} */
function means(view, { ratios, betas }) {
  const gauges = [gauge(), gauge(), gauge(), gauge()];
  const labels = betas.map(({ label }) => label);
  const beta = dial("Beta", labels, betas.length >> 1, () => show(view.current()));
  const lit = [null, ratios.precision, ratios.recall, ratios.f1];
  const names = lit.map((ratio) => ratio?.name ?? "All");
  const fading = choice("Used by", names, (index) => view.highlight(lit[index]));

  /** @param {Cut} cut */
  function show({ counts }) {
    const [precision, recall] = [ratios.precision, ratios.recall].map((r) => ratioOf(r, counts));
    const { ratio } = betas[beta.index()];
    gauges[0].show("Precision: flags that are right", precision, ratios.precision);
    gauges[1].show("Recall: positives that are caught", recall, ratios.recall);
    gauges[2].show("Plain mean of the two", (precision + recall) / 2, ratio);
    gauges[3].show(`${ratio.name}: ${ratio.meaning}`, ratioOf(ratio, counts), ratio);
  }
  const body = [...gauges.map((each) => each.element), beta.element];
  return { element: box("cl-panel", box("cl-spread", fading, ...body)), show };
}

export const mount = following((view, /** @type {Data} */ data) =>
  group(
    "cl-stack",
    inBusinessWords(),
    data.scale && slider(view, data.scale),
    group(
      "cl-beside",
      dotMatrix(view, data.dots, { fp: "wasted budget", fn: "lost opportunity" }),
      means(view, data),
    ),
  ),
);
