// An ideal model whose separation, spread and share of positives can be changed.

import { box, element } from "../dom.js";
import { formatDecimal, formatPercent } from "../format.js";
import { staged } from "../frame.js";
import { filled, sketch } from "../sketch.js";
import { chartPanel, curvesOf, dial, emphasised } from "./parts.js";

/** @import {Point} from "../sketch.js" */
/** @import {Base, Figure} from "../types.js" */
/** @typedef {{fpr: number[], auc: number, ap: number[]}} Shape `ap` has a value for each prevalence. */

/**
 * @typedef {object} Sandbox
 * @property {number[]} separations
 * @property {number[]} spreads
 * @property {number[]} prevalences
 * @property {number[]} start
 * @property {number[]} recalls
 * @property {number} marked The recall that the sentence speaks of, as an index.
 * @property {Shape[][]} shapes By separation, then by spread.
 * @property {Figure} hills
 * @property {Figure} roc
 * @property {Figure} pr
 */

/** A bell curve with this share of the cases under it. @param {number} centre @param {number} width @param {number} share */
function hill(centre, width, share) {
  return Array.from({ length: 121 }, (_, step) => {
    const x = -4 + step / 10;
    return /** @type {Point} */ ([
      x,
      (share / width) * Math.exp(-(((x - centre) / width) ** 2) / 2),
    ]);
  });
}

export const mount = staged((stage, /** @type {Base & Sandbox} */ data) => {
  const sentence = element("p", { class: "cl-headline" });
  const hills = chartPanel("Scores", data.hills);
  const roc = chartPanel("ROC curve", data.roc);
  const pr = chartPanel("Precision-recall", data.pr);
  const [drawNegatives, drawPositives] = ["tn", "tp"].map((c) =>
    filled(hills.plot, `var(--cl-${c})`, c === "tp" ? "positives" : "negatives"),
  );
  const [drawRoc, drawPr, drawBaseline] = [
    filled(roc.plot),
    filled(pr.plot),
    sketch(pr.plot, "guide"),
  ];
  const markers = [roc, pr].map(({ plot }) => plot.layer.appendChild(box("cl-marker")));
  hills.aside.textContent = "grey: negatives, blue: positives";
  roc.aside.textContent = "guessing gets 0.500";
  const dials = [
    dial("Share of positives", data.prevalences.map(formatPercent), data.start[0], show),
    dial("Separation", data.separations.map(String), data.start[1], show),
    dial("Spread of the positives", data.spreads.map(String), data.start[2], show),
  ];

  function show() {
    const [rarity, separation, spread] = dials.map((each) => each.index());
    const [share, shape] = [data.prevalences[rarity], data.shapes[separation][spread]];
    const walk = data.recalls.map((recall, index) => {
      const [tp, fp] = [share * recall, (1 - share) * shape.fpr[index]];
      return { tp, fp, fn: share - tp, tn: 1 - share - fp };
    });
    const points = curvesOf(data, walk);
    drawNegatives(hill(0, 1, 1 - share));
    drawPositives(hill(data.separations[separation], data.spreads[spread], share));
    drawRoc(points.roc);
    drawPr(points.pr);
    drawBaseline([0, 1].map((x) => [x, share]));
    roc.value.textContent = `AUC ${formatDecimal(shape.auc)}`;
    pr.value.textContent = `AP ${formatDecimal(shape.ap[rarity])}`;
    pr.aside.textContent = `guessing gets ${formatDecimal(share)}`;
    const [[fpr, recall], [, precision]] = [points.roc[data.marked], points.pr[data.marked]];
    roc.plot.place(markers[0], fpr, recall);
    pr.plot.place(markers[1], recall, precision);
    const [caught, alarmed, right] = [recall, fpr, precision].map(formatPercent);
    const text = `Catching ${caught} of the positives flags **${alarmed}** of the negatives, and **${right}** of the flags are right.`;
    sentence.replaceChildren(...emphasised(text));
  }
  show();
  stage.root.append(
    sentence,
    box("cl-thirds", ...dials.map((each) => each.element)),
    box("cl-thirds cl-first-last", hills.element, roc.element, pr.element),
  );
});
