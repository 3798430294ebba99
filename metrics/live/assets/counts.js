// The view's only arithmetic: sums and ratios of the four counts.

/** @import {Cell, Counts, Ratio, Terms} from "./types.js" */

/** @type {Cell[]} */
export const CELLS = ["tp", "fn", "fp", "tn"];

/** @param {Terms} terms @param {Counts} counts */
export function sum(terms, counts) {
  return CELLS.reduce((total, cell) => total + (terms[cell] ?? 0) * counts[cell], 0);
}

/** NaN where the ratio is undefined. @param {Ratio} ratio @param {Counts} counts */
export function ratioOf(ratio, counts) {
  return sum(ratio.numerator, counts) / sum(ratio.denominator, counts);
}

/** @param {Counts} counts */
export function totals({ tp, fp, fn, tn }) {
  const [positives, negatives] = [tp + fn, fp + tn];
  return { positives, negatives, flagged: tp + fp, passed: fn + tn, total: positives + negatives };
}
