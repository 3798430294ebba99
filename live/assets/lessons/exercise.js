// One exercise: what it gives, on screen or on paper, and the marking of an answer.

import { box, element } from "../dom.js";
import { formatCount, parseNumber } from "../format.js";

/** @import {Blank, Exercise} from "./tasks.js" */

/** @param {Exercise[]} exercises */
export function howToAnswer(exercises) {
  const signs =
    "A + is a positive case and a − a negative one. It is flagged if its score is at the " +
    "threshold or above. ";
  const digits = "Round to three decimals, as in 0.654 or 65.4%.";
  return element("small", {}, exercises.some(({ cases }) => cases) ? signs : "", digits);
}

/** The cases or the counts that it is about. @param {Exercise} exercise */
export function given({ cases, counts }) {
  if (cases) {
    const cards = cases.map(({ score, positive }) =>
      box("cl-case", element("strong", {}, positive ? "+" : "−"), score.toFixed(2)),
    );
    return box("cl-cases", ...cards);
  }
  if (!counts) return element("div", { hidden: "" });
  const head = (/** @type {string} */ text) => element("th", { scope: "col" }, text);
  const row = (/** @type {string} */ name, /** @type {number[]} */ ...amounts) => {
    const cells = amounts.map((amount) => element("td", {}, formatCount(amount)));
    return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
  };
  return element(
    "table",
    { class: "cl-given" },
    element("tr", {}, element("td"), head("predicted positive"), head("predicted negative")),
    row("actually positive", counts.tp, counts.fn),
    row("actually negative", counts.fp, counts.tn),
  );
}

/** As a number, a percentage or a fraction; NaN if it is none. @param {string} text @param {Blank["kind"]} kind */
export function readAnswer(text, kind) {
  const [top, ...under] = text.split("/");
  if (kind === "count" || under.length > 1) return parseNumber(text, true);
  if (under.length) return parseNumber(top, true) / parseNumber(under[0], true);
  const value = parseNumber(text);
  return value > 1 && !text.includes("%") ? value / 100 : value;
}

/**
 * Only the third decimal may be off: any more would pass a plain mean as F1, or 100% as 99.5%.
 * @param {Blank} blank @param {number} value
 */
export function isRight({ kind, answer }, value) {
  return kind === "count" ? value === answer : Math.abs(value - answer) < 0.00099;
}

/** @param {Exercise} exercise */
export function working({ blanks }) {
  return box("cl-working", ...blanks.map((blank) => box("", blank.working)));
}
