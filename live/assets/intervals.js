// The tiles' 95% intervals, by the rules of metrics/intervals.py.

import { sum } from "./counts.js";

/** @import {Counts, Payload} from "./types.js" */

const Z = 1.959963984540054;

/** @param {number} successes @param {number} trials */
function wilson(successes, trials) {
  const centre = (successes + Z ** 2 / 2) / (trials + Z ** 2);
  const spread = (successes * (trials - successes)) / trials + Z ** 2 / 4;
  const half = (Z * Math.sqrt(spread)) / (trials + Z ** 2);
  return [successes === 0 ? 0 : centre - half, successes === trials ? 1 : centre + half];
}

/** The two ends, or none. @param {Payload} data @param {string} key @param {Counts} counts @returns {number[]} */
export function intervalOf({ intervals, ratios }, key, counts) {
  if (!intervals) return [];
  const { known } = intervals;
  if (known) {
    const isThere = known.tp === counts.tp && known.fp === counts.fp;
    return isThere ? known.ends[key].filter((end) => end !== null) : [];
  }
  return byWilson(ratios, key, counts);
}

/** For independent cases. @param {Payload["ratios"]} ratios @param {string} key @param {Counts} counts */
export function byWilson(ratios, key, counts) {
  const trials = sum(ratios[key].denominator, counts);
  if (!trials) return [];
  if (key !== "f1") return wilson(sum(ratios[key].numerator, counts), trials);
  return wilson(counts.tp, counts.tp + counts.fp + counts.fn).map((j) => (2 * j) / (1 + j));
}
