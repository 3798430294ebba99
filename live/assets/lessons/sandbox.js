// An ideal model whose separation and share of positives can be changed.

import { box, element } from "../dom.js";
import { formatDecimal, formatPercent } from "../format.js";
import { staged } from "../frame.js";
import { filled, sketch } from "../sketch.js";
import { chartPanel, curvesOf, dial, emphasised, guideKey } from "./parts.js";

/** @import {Point} from "../sketch.js" */
/** @import {Base, Figure} from "../types.js" */
/** @typedef {{fpr: number[], auc: number, ap: number[]}} Shape `ap` has a value for each prevalence. */

/**
 * @typedef {object} Sandbox
 * @property {number[]} separations
 * @property {number[]} prevalences
 * @property {number[]} start
 * @property {number[]} recalls
 * @property {number} marked The recall that the sentence speaks of, as an index.
 * @property {Shape[]} shapes By separation.
 * @property {Figure} hills
 * @property {Figure} roc
 * @property {Figure} pr
 */

/** A bell curve with this share of the cases under it. @param {number} centre @param {number} share */
function hill(centre, share) {
  return Array.from({ length: 121 }, (_, step) => {
    const x = -4 + step / 10;
    return /** @type {Point} */ ([x, share * Math.exp(-((x - centre) ** 2) / 2)]);
  });
}

export const mount = staged((stage, /** @type {Base & Sandbox} */ data) => {
  const sentence = element("p", { class: "cl-headline" });
  const classes = [
    { name: "negatives", colour: "var(--cl-tn)", dash: "solid" },
    { name: "positives", colour: "var(--cl-tp)", dash: "solid" },
  ];
  const hills = chartPanel("Scores", data.hills, classes);
  const roc = chartPanel("ROC curve", data.roc);
  const pr = chartPanel("Precision-recall", data.pr, [guideKey("guessing")]);
  const [drawNegatives, drawPositives] = classes.map((c) => filled(hills.plot, c.colour, c.name));
  const [drawRoc, drawPr, drawBaseline] = [
    filled(roc.plot),
    filled(pr.plot),
    sketch(pr.plot, "guide"),
  ];
  const markers = [roc, pr].map(({ plot }) => plot.layer.appendChild(box("cl-marker")));
  roc.aside.textContent = "baseline 0.500";
  const dials = [
    dial("Share of positives", data.prevalences.map(formatPercent), data.start[0], show),
    dial("Separation of the classes", data.separations.map(String), data.start[1], show),
  ];

  function show() {
    const [rarity, separation] = dials.map((each) => each.index());
    const [share, shape] = [data.prevalences[rarity], data.shapes[separation]];
    const walk = data.recalls.map((recall, index) => {
      const [tp, fp] = [share * recall, (1 - share) * shape.fpr[index]];
      return { tp, fp, fn: share - tp, tn: 1 - share - fp };
    });
    const points = curvesOf(data, walk);
    drawNegatives(hill(0, 1 - share));
    drawPositives(hill(data.separations[separation], share));
    drawRoc(points.roc);
    drawPr(points.pr);
    drawBaseline([0, 1].map((x) => [x, share]));
    roc.value.textContent = `AUC ${formatDecimal(shape.auc)}`;
    pr.value.textContent = `AP ${formatDecimal(shape.ap[rarity])}`;
    pr.aside.textContent = `baseline ${formatDecimal(share)}`;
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
    box("cl-halves cl-dials", ...dials.map((each) => each.element)),
    box("cl-thirds cl-first-last", hills.element, roc.element, pr.element),
  );
});
