// Each lesson's exercises. A seed settles their numbers.

import { totals } from "../counts.js";
import { formatCount, formatPercent } from "../format.js";
import { Chance } from "./chance.js";
import { plainSeed } from "./seed.js";
import {
  averagePrecision,
  bestCut,
  blank,
  countsAt,
  fraction,
  matrix,
  RATES,
  rocArea,
} from "./tasks.js";

/** @import {Counts} from "../types.js" */
/** @import {Exercise} from "./tasks.js" */

const { accuracy, precision, recall, specificity, fpr, f1 } = RATES;
const RULED_OUT = Number.NEGATIVE_INFINITY;

/** Ten cases, and the score of one in the middle. @param {Chance} chance */
function tenWithCut(chance) {
  const cases = chance.cases(10, chance.whole(4, 5));
  const threshold = cases[chance.whole(3, 6)].score;
  return { cases, cut: threshold.toFixed(2), at: countsAt(cases, threshold) };
}

/** @param {number} people @param {number} sick @param {number} caught @param {number} alarmed In per cent. */
function screened(people, sick, caught, alarmed) {
  const [tp, fp] = [(sick * caught) / 100, ((people - sick) * alarmed) / 100];
  return { tp, fn: sick - tp, fp, tn: people - sick - fp };
}

/** @type {Record<string, ((chance: Chance) => Exercise)[]>} */
const MAKERS = {
  accuracy: [
    (chance) => {
      const counts = chance.counts();
      const { negatives, total } = totals(counts);
      const rival = fraction("Accuracy of always saying no", "negatives / all", negatives, total);
      return {
        question: "How accurate is this model, and one that always says no?",
        counts,
        blanks: [accuracy(counts), rival],
      };
    },
    (chance) => {
      const [people, sick] = [100 * chance.whole(5, 20), chance.whole(8, 40)];
      const counts = { tp: 0, fn: sick, fp: 0, tn: people - sick };
      return {
        question: `Of ${formatCount(people)} patients, ${sick} are sick. A test calls everyone healthy. How does it do?`,
        blanks: [accuracy(counts), recall(counts)],
      };
    },
    (chance) => {
      const cases = chance.cases(10, chance.whole(3, 5));
      const right = (/** @type {Counts} */ c) => c.tp + c.tn;
      return {
        question: "Find the threshold with the highest accuracy.",
        cases,
        blanks: [bestCut(cases, right, (c) => `${right(c)} right`)],
      };
    },
  ],
  matrix: [
    (chance) => {
      const { cases, cut, at } = tenWithCut(chance);
      const steps = {
        tp: `the positives at ${cut} or more number`,
        fn: "the positives below it number",
        fp: `the negatives at ${cut} or more number`,
        tn: "the negatives below it number",
      };
      return {
        question: `Fill in the matrix at a threshold of ${cut}.`,
        cases,
        blanks: matrix(at, steps),
      };
    },
    (chance) => {
      const counts = chance.counts();
      const blanks = [recall(counts, "True positive rate"), specificity(counts), fpr(counts)];
      return { question: "Work out the rates.", counts, blanks };
    },
    (chance) => {
      const [cases, allowed] = [chance.cases(10, 5), chance.whole(1, 2)];
      const merit = (/** @type {Counts} */ c) => (c.fn <= allowed ? -totals(c).flagged : RULED_OUT);
      return {
        question: `Find the threshold that flags the fewest cases, and misses at most ${allowed}.`,
        cases,
        blanks: [bestCut(cases, merit, (c) => `${c.fn} missed`)],
      };
    },
  ],
  precision: [
    (chance) => {
      const counts = chance.counts();
      return {
        question: "Work out the precision, the recall and F1.",
        counts,
        blanks: [precision(counts), recall(counts), f1(counts)],
      };
    },
    (chance) => {
      const [right, share, found] = [
        chance.among([20, 25, 40, 50]),
        chance.among([60, 70, 80, 90]),
        chance.whole(2, 9),
      ];
      const positives = 20 * found;
      const tp = (positives * share) / 100;
      const fp = (100 * tp) / right - tp;
      const steps = {
        tp: `${share}% of ${positives} =`,
        fn: `${positives} − ${tp} =`,
        fp: `the flags number ${tp} / ${right}% = ${tp + fp}, less the ${tp} caught =`,
        tn: "all the other cases number",
      };
      return {
        question: `Of 2,000 cases, ${positives} are positive. A model has a recall of ${share}% and a precision of ${right}%. Fill in its matrix.`,
        blanks: matrix({ tp, fn: positives - tp, fp, tn: 2000 - positives - fp }, steps),
      };
    },
    (chance) => {
      const [cases, floor] = [chance.cases(10, 5), chance.among([70, 75, 80])];
      const merit = (/** @type {Counts} */ c) =>
        100 * c.tp >= floor * (c.tp + c.fp) ? c.tp : RULED_OUT;
      return {
        question: `Find a threshold that catches the most, with a precision of at least ${floor}%.`,
        cases,
        blanks: [bestCut(cases, merit, (c) => `${c.tp} of ${c.tp + c.fp} right`)],
      };
    },
  ],
  roc: [
    (chance) => {
      const { cases, cut, at } = tenWithCut(chance);
      const blanks = [fpr(at), recall(at, "True positive rate")];
      return {
        question: `Which point of the ROC curve does a threshold of ${cut} give?`,
        cases,
        blanks,
      };
    },
    (chance) => {
      const cases = chance.cases(8, chance.whole(3, 4));
      return {
        question: "Count the pairs in order, to find the area.",
        cases,
        blanks: [rocArea(cases)],
      };
    },
    (chance) => {
      const [cases, alarms] = [chance.cases(10, 5), chance.whole(1, 2)];
      return {
        question: `Find a threshold that catches the most, with a false positive rate of at most ${20 * alarms}%.`,
        cases,
        blanks: [
          bestCut(
            cases,
            (c) => (c.fp <= alarms ? c.tp : RULED_OUT),
            (c) => `${c.tp} caught at ${20 * c.fp}%`,
          ),
        ],
      };
    },
  ],
  roc_or_pr: [
    (chance) => {
      const { cases, at } = tenWithCut(chance);
      const question = `You can follow up only the top ${totals(at).flagged}. How good is that list?`;
      return { question, cases, blanks: [precision(at), recall(at)] };
    },
    (chance) => {
      const cases = chance.cases(8, 3);
      return {
        question: "Work out both areas.",
        cases,
        blanks: [rocArea(cases), averagePrecision(cases)],
      };
    },
    (chance) => {
      const cases = chance.cases(8, 3);
      const worse = [{ score: 1, positive: false }, ...cases];
      return {
        question:
          "One more negative arrives, and outranks every case here. What are the areas then?",
        cases,
        blanks: [rocArea(worse), averagePrecision(worse)],
      };
    },
  ],
  baselines: [
    (chance) => {
      const [sick, caught, alarmed] = [
        100 * chance.whole(1, 5),
        chance.whole(80, 98),
        chance.whole(2, 9),
      ];
      const counts = screened(10000, sick, caught, alarmed);
      const well = formatCount(10000 - sick);
      const steps = {
        tp: `${caught}% of ${sick} =`,
        fn: `${sick} − ${counts.tp} =`,
        fp: `${alarmed}% of ${well} =`,
        tn: `${well} − ${counts.fp} =`,
      };
      return {
        question: `Of 10,000 people, ${sick} are sick. A test catches ${caught}% of the sick and flags ${alarmed}% of the healthy. Fill in its matrix.`,
        blanks: matrix(counts, steps),
      };
    },
    (chance) => {
      const [caught, alarmed, many] = [
        chance.whole(80, 98),
        chance.whole(2, 9),
        chance.whole(2, 5),
      ];
      const [clinic, town] = [1000 * many, 100].map((sick) =>
        screened(10000, sick, caught, alarmed),
      );
      return {
        question: `A test catches ${caught}% of the sick and flags ${alarmed}% of the healthy. At a clinic ${10 * many}% are sick, and in town 1%. Take 10,000 people from each.`,
        blanks: [
          precision(clinic, "Precision at the clinic"),
          precision(town, "Precision in town"),
        ],
      };
    },
    (chance) => {
      const [cases, positives] = [1000 * chance.whole(2, 8), 10 * chance.whole(16, 45)];
      return {
        question: `Of ${formatCount(cases)} cases, ${positives} are positive. What is the baseline of each area, which guessing gets?`,
        blanks: [
          blank("ROC AUC", "decimal", 0.5, "half of the pairs fall in order by luck, so"),
          fraction("Average precision", "the share of positives", positives, cases, "decimal"),
        ],
      };
    },
  ],
  costs: [
    (chance) => {
      const [counts, miss, alarm] = [
        chance.counts(),
        10 * chance.whole(5, 30),
        chance.whole(2, 20),
      ];
      const { positives } = totals(counts);
      return {
        question: `A miss costs $${miss} and a false alarm $${alarm}. What does this model cost, and what would flagging nobody?`,
        counts,
        blanks: [
          blank(
            "Cost of the model",
            "count",
            miss * counts.fn + alarm * counts.fp,
            `${counts.fn} × ${miss} + ${counts.fp} × ${alarm} =`,
          ),
          blank("Cost of flagging nobody", "count", miss * positives, `${positives} × ${miss} =`),
        ],
      };
    },
    (chance) => {
      const [miss, alarm] = [10 * chance.whole(4, 20), chance.whole(8, 30)];
      return {
        question: `A miss costs $${miss} and a false alarm $${alarm}. The scores are true probabilities. Above what score is flagging worth it?`,
        blanks: [
          fraction("Score", "false alarm / (false alarm + miss)", alarm, alarm + miss, "decimal"),
        ],
      };
    },
    (chance) => {
      const [cases, miss, most] = [
        chance.cases(10, 5),
        10 * chance.whole(2, 6),
        chance.whole(5, 8),
      ];
      const cost = (/** @type {Counts} */ c) =>
        c.tp + c.fp <= most ? miss * c.fn + 10 * c.fp : Number.POSITIVE_INFINITY;
      return {
        question: `A miss costs $${miss} and a false alarm $10, and you can flag at most ${most}. Find the cheapest threshold.`,
        cases,
        blanks: [
          bestCut(
            cases,
            (c) => -cost(c),
            (c) => (cost(c) < 1e9 ? `$${cost(c)}` : "too many"),
          ),
        ],
      };
    },
  ],
  trust: [
    (chance) => {
      const [cases, score] = [50 * chance.whole(4, 12), chance.whole(7, 9) / 10];
      const found = Math.round((cases * chance.whole(35, 55)) / 100);
      return {
        question: `A model scores ${cases} cases ${score} each, and ${found} of them prove positive. How many positives did its scores imply, and what score would have been right?`,
        blanks: [
          blank("Expected positives", "count", Math.round(cases * score), `${cases} × ${score} =`),
          fraction("The right score", "positives / cases", found, cases, "decimal"),
        ],
      };
    },
    (chance) => {
      const cases = chance.cases(4, 2);
      const gaps = cases.map(({ score, positive }) => (positive ? 1 - score : score));
      const mean = gaps.reduce((sum, gap) => sum + gap ** 2, 0) / gaps.length;
      const steps = `(${gaps.map((gap) => `${gap.toFixed(2)}²`).join(" + ")}) / ${gaps.length} =`;
      return {
        question:
          "Work out the Brier score: the mean squared gap between the score and the true label (1 or 0).",
        cases,
        blanks: [blank("Brier score", "decimal", mean, steps)],
      };
    },
    (chance) => {
      const { cases, cut, at } = tenWithCut(chance);
      return {
        question: `A threshold of ${cut} had a precision and a recall of ${formatPercent(1)} on the few cases that it was tuned on. How does it do on these fresh ones?`,
        cases,
        blanks: [precision(at), recall(at)],
      };
    },
  ],
};

/** @param {string} lesson @param {string} seed */
export function exercisesOf(lesson, seed) {
  const plain = plainSeed(seed);
  return MAKERS[lesson].map((make, place) => make(new Chance(`${lesson} ${place} ${plain}`)));
}
