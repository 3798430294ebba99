// Every metric of four typed counts.

import { CELLS, ratioOf, totals } from "../counts.js";
import { box, element } from "../dom.js";
import { formatDecimal, formatPercent, parseNumber } from "../format.js";
import { staged } from "../frame.js";
import { byWilson } from "../intervals.js";

/** @import {Base, Counts} from "../types.js" */
/** @typedef {{key: string, name: string, formula: string, meaning: string, as_percent: boolean}} Metric */

/** The three that are no ratio of two sums, as in metrics/catalogue.py. @param {Counts} counts @returns {Record<string, number>} */
function composites(counts) {
  const { tp, fp, fn, tn } = counts;
  const { positives, negatives, flagged, passed } = totals(counts);
  return {
    balanced_accuracy: (tp / positives + tn / negatives) / 2,
    mcc: (tp * tn - fp * fn) / Math.sqrt(positives * negatives * flagged * passed),
    kappa: (2 * (tp * tn - fp * fn)) / (flagged * negatives + positives * passed),
  };
}

export const mount = staged(
  ({ root }, /** @type {Base & {counts: Counts, metrics: Metric[]}} */ data) => {
    const fields = CELLS.map((cell) =>
      element("input", { type: "text", inputmode: "numeric", value: String(data.counts[cell]) }),
    );
    const [status, tiles] = [element("span", { role: "status" }), box("cl-tiles")];

    /** @param {Metric} metric @param {Counts} counts */
    function tile({ key, name, formula, meaning, as_percent: isShare }, counts) {
      const ratio = data.ratios[key];
      const value = ratio ? ratioOf(ratio, counts) : composites(counts)[key];
      const written = (/** @type {number} */ n) =>
        (isShare ? formatPercent : formatDecimal)(n).replace("-", "−");
      const ends = ratio ? byWilson(data.ratios, key, counts).map(written) : [];
      const interval = ends.length ? `95% interval ${ends.join(" to ")}` : "";
      const why = ratio?.undefinedWhen ?? "a row or a column is empty";
      return element(
        "div",
        { class: "cl-tile", "data-metric": key, title: meaning },
        element("strong", {}, name),
        box(
          "cl-tile-body",
          box("cl-value", Number.isNaN(value) ? "undefined" : written(value)),
          element("small", {}, Number.isNaN(value) ? why : interval),
        ),
        element("small", {}, formula),
      );
    }

    function show() {
      const numbers = fields.map((field) => parseNumber(field.value, true));
      const isWhole = numbers.map((number) => Number.isInteger(number) && number <= 1e12);
      for (const [at, field] of fields.entries()) field.ariaInvalid = String(!isWhole[at]);
      status.textContent = isWhole.every(Boolean) ? "" : "Type four whole numbers, such as 94.";
      tiles.style.opacity = status.textContent ? "0.3" : "";
      if (status.textContent) return;
      const [tp, fn, fp, tn] = numbers;
      tiles.replaceChildren(...data.metrics.map((metric) => tile(metric, { tp, fn, fp, tn })));
    }
    const labels = CELLS.map((cell, at) =>
      element(
        "label",
        {},
        `${data.outcomes[cell].term} (${data.outcomes[cell].plain.toLowerCase()})`,
        fields[at],
      ),
    );
    root.addEventListener("input", show);
    show();
    root.append(box("cl-controls cl-typed", ...labels, status), tiles);
  },
);
