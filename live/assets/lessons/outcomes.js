// The four outcomes as dots, and the four rates of two models.

import { ratioOf, sum } from "../counts.js";
import { element } from "../dom.js";
import { formatCount, formatRatio } from "../format.js";
import { following, group } from "../frame.js";
import { headline } from "../headline.js";
import { slider } from "../slider.js";
import { lightsCells } from "../tiles.js";
import { dotMatrix } from "./dots.js";
import { panel } from "./parts.js";

/** @import {Context, Counts, Part, Payload, Ratio} from "../types.js" */
/** @typedef {Payload & {dots: import("./dots.js").Dots, model: string, rates: Record<string, string>}} Data */

/** @param {HTMLElement} cell @param {Ratio} ratio @param {Counts} counts */
function fill(cell, ratio, counts) {
  const sums = [ratio.numerator, ratio.denominator].map((terms) => formatCount(sum(terms, counts)));
  const value = formatRatio(ratio, ratioOf(ratio, counts));
  cell.replaceChildren(element("strong", {}, value), element("small", {}, sums.join(" / ")));
}

/** @param {Context} view @param {Data} data @returns {Part} */
function rates(view, data) {
  const alwaysNo = { tp: 0, fp: 0, fn: data.positives, tn: data.negatives };
  const rows = Object.entries(data.rates).map(([key, name]) => {
    const ratio = data.ratios[key];
    const [own, rival] = [element("td"), element("td")];
    fill(rival, ratio, alwaysNo);
    const head = element("th", { scope: "row" }, name, element("small", {}, ratio.formula));
    const row = element("tr", { tabindex: "0", "data-metric": key, title: ratio.meaning });
    row.append(head, own, rival);
    lightsCells(view, row, ratio);
    return { ratio, own, row };
  });
  const heads = ["Rate", data.model, "always says no"].map((text) =>
    element("th", { scope: "col" }, text),
  );
  const table = element(
    "table",
    { class: "cl-rates" },
    element("thead", {}, element("tr", {}, ...heads)),
    element("tbody", {}, ...rows.map(({ row }) => row)),
  );
  return {
    element: panel("Four rates", table).element,
    show({ counts }) {
      for (const { ratio, own } of rows) fill(own, ratio, counts);
    },
  };
}

export const mount = following((view, /** @type {Data} */ data) =>
  group(
    "cl-stack",
    headline(view),
    data.scale && slider(view, data.scale),
    group(
      "cl-beside",
      dotMatrix(view, data.dots, { fp: "type I error", fn: "type II error" }),
      rates(view, data),
    ),
  ),
);
