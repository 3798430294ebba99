// Sums and ratios of the four counts.

/** @import {Cell, Counts, Cut, Ratio, Terms} from "./types.js" */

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

/** All the cases of a cell's true class. @param {Cell} cell @param {Counts} counts */
export function classOf(cell, { tp, fp, fn, tn }) {
  return cell === "tp" || cell === "fn" ? tp + fn : fp + tn;
}

/** As whole cases, by the rule of metrics/rounding.py. @param {Counts} counts @returns {Counts} */
export function whole(counts) {
  const exact = totals(counts);
  if (exact.total < 10) return counts;
  const [positives, total] = [Math.round(exact.positives), Math.round(exact.total)];
  const [tp, fp] = [Math.round(counts.tp), Math.min(Math.round(counts.fp), total - positives)];
  return { tp, fp, fn: positives - tp, tn: total - positives - fp };
}

/**
 * With two cuts, a review finds every positive above the lower one and raises no false alarm.
 * @param {Counts} upper @param {Counts} [lower] @returns {Counts}
 */
export function reviewed(upper, lower = upper) {
  return { tp: lower.tp, fn: lower.fn, fp: upper.fp, tn: upper.tn };
}

/** The total cost, with any reviews; NaN without costs. @param {Cut} cut @param {number} reviewCost */
export function costOf(cut, reviewCost) {
  const lower = cut.lower ?? cut;
  if (!cut.money || !lower.money) return Number.NaN;
  const reviews = totals(lower.counts).flagged - totals(cut.counts).flagged;
  return totals(reviewed(cut.money, lower.money)).total + reviewCost * reviews;
}
