// The kinds of task that exercises are made of, each with its answers and its working.

import { CELLS, totals } from "../counts.js";
import { formatCount, formatDecimal, formatPercent } from "../format.js";

/** @import {Counts} from "../types.js" */
/** @import {Case} from "./chance.js" */

/**
 * A blank to fill. A "threshold" is right if it flags one of the `lengths` of list.
 * @typedef {object} Blank
 * @property {string} label
 * @property {"count" | "share" | "decimal" | "threshold"} kind
 * @property {number} answer
 * @property {string} working
 * @property {number[]} [lengths]
 */

/** @typedef {{question: string, cases?: Case[], counts?: Counts, blanks: Blank[]}} Exercise */

const NAMES = {
  tp: "True positives (caught)",
  fn: "False negatives (missed)",
  fp: "False positives (false alarms)",
  tn: "True negatives (left alone)",
};

/** @param {Case[]} cases @param {number} threshold @returns {Counts} */
export function countsAt(cases, threshold) {
  const counts = { tp: 0, fn: 0, fp: 0, tn: 0 };
  for (const { score, positive } of cases) {
    if (score >= threshold) counts[positive ? "tp" : "fp"]++;
    else counts[positive ? "fn" : "tn"]++;
  }
  return counts;
}

/** @param {Blank} blank */
export function written({ kind, answer }) {
  const formats = { count: formatCount, share: formatPercent, decimal: formatDecimal };
  return kind === "threshold" ? answer.toFixed(2) : formats[kind](answer);
}

/** `steps` lead up to the answer. @param {string} label @param {Blank["kind"]} kind @param {number} answer @param {string} steps @returns {Blank} */
export function blank(label, kind, answer, steps) {
  const made = { label, kind, answer, working: "" };
  return { ...made, working: `${label}: ${steps} ${written(made)}.` };
}

/** @param {string} label @param {string} formula @param {number} part @param {number} whole @param {Blank["kind"]} kind */
export function fraction(label, formula, part, whole, kind = "share") {
  const steps = `${formula} = ${formatCount(part)} / ${formatCount(whole)} =`;
  return blank(label, kind, part / whole, steps);
}

/** @type {Record<string, (counts: Counts, label?: string) => Blank>} */
export const RATES = {
  accuracy: (c) => fraction("Accuracy", "(TP + TN) / all", c.tp + c.tn, totals(c).total),
  precision: (c, label = "Precision") => fraction(label, "TP / (TP + FP)", c.tp, c.tp + c.fp),
  recall: (c, label = "Recall") => fraction(label, "TP / (TP + FN)", c.tp, c.tp + c.fn),
  specificity: (c) => fraction("True negative rate", "TN / (TN + FP)", c.tn, c.tn + c.fp),
  fpr: (c) => fraction("False positive rate", "FP / (FP + TN)", c.fp, c.fp + c.tn),
  f1: (c) => fraction("F1", "2 TP / (2 TP + FP + FN)", 2 * c.tp, 2 * c.tp + c.fp + c.fn, "decimal"),
};

/** @param {Counts} counts @param {Record<keyof Counts, string>} steps */
export function matrix(counts, steps) {
  return CELLS.map((cell) => blank(NAMES[cell], "count", counts[cell], steps[cell]));
}

/** @param {Case[]} cases @param {string} label */
export function rocArea(cases, label = "ROC AUC") {
  const below = cases.flatMap(({ positive }, rank) =>
    positive ? [cases.slice(rank).filter((other) => !other.positive).length] : [],
  );
  const pairs = below.length * (cases.length - below.length);
  const steps = `the negatives below each positive, over all ${pairs} pairs: (${below.join(" + ")}) / ${pairs} =`;
  return blank(label, "decimal", below.reduce((sum, n) => sum + n) / pairs, steps);
}

/** @param {Case[]} cases @param {string} label */
export function averagePrecision(cases, label = "Average precision") {
  const ranks = cases.flatMap(({ positive }, rank) => (positive ? [rank + 1] : []));
  const mean = ranks.reduce((sum, rank, at) => sum + (at + 1) / rank, 0) / ranks.length;
  const terms = ranks.map((rank, at) => `${at + 1}/${rank}`).join(" + ");
  return blank(
    label,
    "decimal",
    mean,
    `the mean precision at each positive: (${terms}) / ${ranks.length} =`,
  );
}

/**
 * The threshold with the most `merit`, of those that flag any case. Equals are all right.
 * @param {Case[]} cases @param {(counts: Counts) => number} merit @param {(counts: Counts) => string} told
 * @returns {Blank}
 */
export function bestCut(cases, merit, told) {
  const every = cases.map(({ score }) => countsAt(cases, score));
  const most = Math.max(...every.map(merit));
  const best = cases.flatMap((_, rank) => (merit(every[rank]) >= most - 1e-12 ? [rank] : []));
  const tried = cases.map(({ score }, rank) => `${score.toFixed(2)}: ${told(every[rank])}`);
  const answers = best.map((rank) => cases[rank].score.toFixed(2)).join(" or ");
  return {
    label: "Your threshold",
    kind: "threshold",
    answer: cases[best[0]].score,
    lengths: best.map((rank) => rank + 1),
    working: `Try each score in turn. ${tried.join("; ")}. So the threshold is ${answers}.`,
  };
}
