// What a tile says of a metric: its value, its interval, or why it has none.

import { classOf, ratioOf, totals } from "./counts.js";
import { formatDecimal, formatDigits, formatPercent } from "./format.js";
import { byFormula } from "./intervals.js";

/** @import {Base, Cell, Counts, KnownIntervals, Reading} from "./types.js" */

/** As in metrics/catalogue.py; not finite where it is undefined. @param {Base} data @param {string} key @param {Counts} counts */
export function metricOf({ ratios, measures }, key, counts) {
  if (ratios[key]) return ratioOf(ratios[key], counts);
  const { over, under } = measures?.[key] ?? {};
  const product = (/** @type {Cell[]} */ cells) =>
    cells.reduce((all, cell) => all * (counts[cell] / classOf(cell, counts)), 1);
  if (over && under) return product(over) / product(under);
  const { tp, fp, fn, tn } = counts;
  const { positives, negatives, flagged, passed } = totals(counts);
  const others = {
    balanced_accuracy: (tp / positives + tn / negatives) / 2,
    mcc: (tp * tn - fp * fn) / Math.sqrt(positives * negatives * flagged * passed),
    kappa: (2 * (tp * tn - fp * fn)) / (flagged * negatives + positives * passed),
  };
  return others[/** @type {keyof others} */ (key)];
}

/** The two ends, or none. Those that are `known` hold at one cut only. @param {Base} data @param {string} key @param {Counts} counts @param {KnownIntervals | null} known @returns {number[]} */
export function intervalOf(data, key, counts, known) {
  if (!Number.isFinite(metricOf(data, key, counts))) return [];
  if (!known?.ends[key]) return byFormula(data, key, counts);
  const isThere = known.tp === counts.tp && known.fp === counts.fp;
  return isThere ? known.ends[key].filter((end) => end !== null) : [];
}

/** @param {Base} data @param {string} key @param {Counts} counts */
function whyUndefined({ ratios, measures, outcomes }, key, counts) {
  if (ratios[key]) return ratios[key].undefinedWhen;
  const { positives, negatives, flagged, passed } = totals(counts);
  const empty = measures?.[key].under?.find((cell) => !counts[cell]);
  if (!(positives && negatives)) return ratios[positives ? "fpr" : "recall"].undefinedWhen;
  if (empty && flagged && passed) return `it is infinite, as there are no ${outcomes[empty].name}`;
  return ratios[flagged ? "npv" : "precision"].undefinedWhen;
}

/** @param {Base} data @param {string} key @param {Counts} counts @param {{known: KnownIntervals | null} | null} intervals @returns {Reading} */
export function readingOf(data, key, counts, intervals) {
  const measure = data.measures?.[key];
  if (measure?.fixed) return measure.fixed;
  const value = metricOf(data, key, counts);
  if (!Number.isFinite(value)) {
    return { value: "undefined", interval: "", why: whyUndefined(data, key, counts) };
  }
  const inDecimals = measure?.over ? formatDigits : formatDecimal;
  const written = (measure ?? data.ratios[key]).asPercent ? formatPercent : inDecimals;
  const ends = intervals ? intervalOf(data, key, counts, intervals.known).map(written) : [];
  const interval = ends.length ? `95% interval ${ends.join(" to ")}` : "";
  return { value: written(value), interval, why: "" };
}
