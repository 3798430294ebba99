// Looks up exact counts. A count is never interpolated: what is not here is asked for.

/** @import {Counts, Cut, Payload, Wish} from "./types.js" */

/**
 * The first index below `length` that passes a test which, once passed, stays passed.
 * @param {number} length @param {(index: number) => boolean} passes
 */
function firstPassing(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Allows for rounding in weights, as metrics/thresholds.py does. @param {Cut} cut @param {number} cases */
function flagsAtMost(cut, cases) {
  return flagged(cut) <= cases * (1 + 1e-12);
}

export class Stops {
  /** @type {Cut[]} */
  #cuts = [];
  /** @type {Cut[]} */
  #grid = [];
  /** @type {number[] | null} */
  #scores = null;
  #sign = 1;

  /** A number that rises along the axis, as the scores in `#scores` do. @param {number} threshold */
  #rising(threshold) {
    return this.#sign * threshold;
  }

  /** @param {Payload} data */
  load({ stops, positives, negatives }) {
    this.#cuts = stops.thresholds.map((threshold, index) => {
      const [tp, fp] = [stops.tp[index], stops.fp[index]];
      const counts = { tp, fp, fn: positives - tp, tn: negatives - fp };
      const { money: all } = stops;
      const money = all && {
        tp: all.tp[index],
        fp: all.fp[index],
        fn: all.fn[index],
        tn: all.tn[index],
      };
      return { threshold, position: stops.positions[index], counts, money };
    });
    this.#grid = stops.grid.map((index) => this.#cuts[index]);
    this.#scores = stops.scores;
    this.#sign = stops.sign;
  }

  /** A row for each stop, with its counts and any `more`. @param {Record<string, (cut: Cut) => number>} more */
  table(more) {
    const columns = Object.values(more);
    const rows = this.#cuts.map((cut) => [
      cut.threshold,
      ...Object.values(cut.counts),
      ...columns.map((of) => of(cut)),
    ]);
    return [["threshold", ...Object.keys(this.#cuts[0].counts), ...Object.keys(more)], ...rows];
  }

  /** The round threshold nearest to a place on the axis. @param {number} position */
  near(position) {
    const grid = this.#grid;
    if (position >= 1) return grid[grid.length - 1];
    const next = firstPassing(grid.length - 1, (index) => grid[index].position >= position);
    const [below, above] = [grid[Math.max(next - 1, 0)], grid[next]];
    return position - below.position <= above.position - position ? below : above;
  }

  /** @param {number} threshold @returns {Cut | null} Null if its counts are not known here. */
  at(threshold) {
    const [cuts, wanted] = [this.#cuts, this.#rising(threshold)];
    const next = firstPassing(cuts.length - 1, (at) => this.#rising(cuts[at].threshold) >= wanted);
    const [below, above] = [cuts[Math.max(next - 1, 0)], cuts[next]];
    const [low, high] = [this.#rising(below.threshold), this.#rising(above.threshold)];
    if (high === wanted) return above;
    if (wanted < low) return { ...below, threshold };
    if (wanted > high) return { ...above, threshold };
    if (!this.#scores && flagged(below) !== flagged(above)) return null;
    // Neighbouring stops have at most one score between them.
    const crossed = this.#scores?.some((score) => score >= low && score < wanted);
    const share = (wanted - low) / (high - low);
    const position = below.position + share * (above.position - below.position);
    return { ...(crossed ? above : below), threshold, position };
  }

  /** The cut that flags the top `cases`, or fewer at a tie. @param {number} cases */
  top(cases) {
    const cuts = this.#cuts;
    const index = firstPassing(cuts.length - 1, (at) => flagsAtMost(cuts[at], cases));
    const known = this.#scores || index === 0 || flagged(cuts[index]) === cases;
    return known ? this.#simplest(cuts[index]) : null;
  }

  /** The nearest stop that flags no more than was wished for. @param {Wish} wish */
  stricter(wish) {
    const holds = (/** @type {Cut} */ cut) =>
      "top" in wish
        ? flagsAtMost(cut, wish.top)
        : this.#rising(cut.threshold) >= this.#rising(wish.threshold);
    return this.#cuts[firstPassing(this.#cuts.length - 1, (index) => holds(this.#cuts[index]))];
  }

  /** The next cut with other counts, up (1) or down (-1). @param {Cut} from @param {1 | -1} way */
  step(from, way) {
    const beyond = (/** @type {Cut} */ cut) => way * (flagged(from) - flagged(cut)) > 0;
    const next = way > 0 ? this.#cuts.find(beyond) : this.#cuts.findLast(beyond);
    return next ? this.#simplest(next) : from;
  }

  /** The cut with the smallest distance; NaN never wins. @param {(counts: Counts) => number} distance */
  closest(distance) {
    let [best, least] = [this.#cuts[0], Number.POSITIVE_INFINITY];
    for (const cut of this.#cuts) {
      const own = distance(cut.counts);
      if (own < least) [best, least] = [cut, own];
    }
    return this.#simplest(best);
  }

  /** Of the stops with the same counts, the one with the fewest digits. @param {Cut} like */
  #simplest(like) {
    const digits = (/** @type {Cut} */ cut) => cut.threshold.toExponential().length;
    return this.#cuts
      .filter((cut) => flagged(cut) === flagged(like))
      .reduce((best, cut) => (digits(cut) <= digits(best) ? cut : best));
  }
}

/** @param {Cut} cut */
function flagged(cut) {
  return cut.counts.tp + cut.counts.fp;
}
