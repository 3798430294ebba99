// The tiles' 95% intervals for independent cases, by the rules of metrics/intervals.py.

import { classOf, sum } from "./counts.js";

/** @import {Base, Counts, Ratio} from "./types.js" */

const Z = 1.959963984540054;
const LOG_REACH = 60;

/** @param {number} successes @param {number} trials */
function wilson(successes, trials) {
  const centre = (successes + Z ** 2 / 2) / (trials + Z ** 2);
  const spread = (successes * (trials - successes)) / trials + Z ** 2 / 4;
  const half = (Z * Math.sqrt(spread)) / (trials + Z ** 2);
  return [successes === 0 ? 0 : centre - half, successes === trials ? 1 : centre + half];
}

/** @param {Ratio} ratio @param {Counts} counts */
function forFBeta({ denominator }, { tp, fp, fn }) {
  const square = denominator.fn ?? 1;
  const weight = (fp + 1 + square ** 2 * (fn + 1)) / (fp + 1 + square * (fn + 1));
  const ends = wilson(tp, tp + (fp + square * fn) / weight);
  return ends.map((j) => ((1 + square) * j) / ((1 + square) * j + weight * (1 - j)));
}

/** @param {(at: number) => boolean} fits @param {number} inside @param {number} outside */
function furthest(fits, inside, outside) {
  let [near, far] = [inside, outside];
  for (let turn = 0; turn < 60; turn++) {
    const middle = (near + far) / 2;
    [near, far] = fits(middle) ? [middle, far] : [near, middle];
  }
  return near;
}

/** @param {number[]} counts */
function forRatioOfShares([hits, among, others, of]) {
  const fits = (/** @type {number} */ logRatio) => {
    const ratio = Math.exp(logRatio);
    const middle = ratio * (among + others) + hits + of;
    const root = Math.sqrt(Math.max(middle ** 2 - 4 * ratio * (among + of) * (hits + others), 0));
    const second = (2 * (hits + others)) / (middle + root);
    const first = ratio * second;
    const variance = (first * (1 - first)) / among + (ratio ** 2 * second * (1 - second)) / of;
    return (hits / among - (ratio * others) / of) ** 2 <= Z ** 2 * variance;
  };
  const centre = hits ? Math.log(((hits / among) * of) / others) : -LOG_REACH;
  const [low, high] = [-1, 1].map((way) => Math.exp(furthest(fits, centre, way * LOG_REACH)));
  return [hits ? low : 0, high];
}

/** @param {number[]} cells */
function forOddsRatio([a, d, b, c]) {
  const cells = (/** @type {number} */ shift) => [a + shift, d + shift, b - shift, c - shift];
  const fits = (/** @type {number} */ shift) =>
    Math.min(...cells(shift)) > 0 &&
    shift ** 2 * cells(shift).reduce((total, n) => total + 1 / n, 0) <= Z ** 2;
  const ends = [-Math.min(a, d), Math.min(b, c)].map((edge) => cells(furthest(fits, 0, edge)));
  return ends.map(([w, x, y, z]) => (w * x) / (y * z));
}

/** The two ends of a defined metric, or none if it has no formula here. @param {Base} data @param {string} key @param {Counts} counts */
export function byFormula({ ratios, measures }, key, counts) {
  const ratio = ratios[key];
  if (key === "f1" || key === "f_beta") return forFBeta(ratio, counts);
  if (ratio) return wilson(sum(ratio.numerator, counts), sum(ratio.denominator, counts));
  const { over = [], under = [] } = measures?.[key] ?? {};
  const cells = [...over, ...under];
  if (cells.length > 2) return forOddsRatio(cells.map((cell) => counts[cell]));
  const shares = cells.flatMap((cell) => [counts[cell], classOf(cell, counts)]);
  return cells.length ? forRatioOfShares(shares) : [];
}
