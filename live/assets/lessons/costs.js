// The cheapest threshold, as the two costs and a capacity are dragged.

import { totals } from "../counts.js";
import { box, element } from "../dom.js";
import { formatCount, formatMoney, formatThreshold } from "../format.js";
import { staged } from "../frame.js";
import { sketch } from "../sketch.js";
import { chartPanel, dial, emphasised, panel } from "./parts.js";

/** @import {Base, Counts, Figure} from "../types.js" */
/** @typedef {Base & {thresholds: number[], counts: Counts[], figure: Figure}} Data */

const COSTS = [5, 10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500];
const CAPACITIES = [250, 500, 1000, 2000, 4000, 8000, Number.POSITIVE_INFINITY];

const money = (/** @type {number} */ amount) => formatMoney(amount, "$");

export const mount = staged(({ root }, /** @type {Data} */ { thresholds, counts, figure }) => {
  const sentence = element("p", { class: "cl-headline" });
  const curve = chartPanel("Cost at every threshold", figure);
  const [band, line] = [sketch(curve.plot, "band"), sketch(curve.plot, "line")];
  const marker = curve.plot.layer.appendChild(box("cl-marker"));
  const table = element("table", { class: "cl-rates" });
  const heads = ["Cheapest", "Usual"].map((text) => element("th", { scope: "col" }, text));
  const head = element("thead", {}, element("tr", {}, element("td"), ...heads));
  const limits = CAPACITIES.map((calls) => (calls > 1e9 ? "any number" : formatCount(calls)));
  const dials = [
    dial("A miss costs", COSTS.map(money), COSTS.indexOf(100), show),
    dial("A false alarm costs", COSTS.map(money), COSTS.indexOf(15), show),
    dial("Calls you can make", limits, limits.length - 1, show),
  ];

  function show() {
    const [miss, alarm] = dials.map((each) => COSTS[each.index()]);
    const costs = counts.map(({ fn, fp }) => miss * fn + alarm * fp);
    const first = counts.findIndex((at) => totals(at).flagged <= CAPACITIES[dials[2].index()]);
    const best = costs.lastIndexOf(Math.min(...costs.slice(first)));
    const [usual, nobody] = [thresholds.indexOf(0.5), miss * totals(counts[0]).positives];
    line(thresholds.map((threshold, at) => [threshold, costs[at] / nobody]));
    band([0, thresholds[first], thresholds[first], 0].map((x, corner) => [x, corner & 2]));
    curve.plot.place(marker, thresholds[best], costs[best] / nobody);
    curve.aside.textContent = first ? "shaded: too many calls" : "";

    const against =
      usual < first
        ? "The usual 0.50 would take more calls than you can make."
        : `The usual 0.50 would cost **${money(costs[usual] - costs[best])}** more.`;
    const answer = `The cheapest threshold is **${formatThreshold(thresholds[best])}**.`;
    sentence.replaceChildren(...emphasised(best === usual ? answer : `${answer} ${against}`));
    /** @type {[string, (at: number) => string][]} */
    const rows = [
      ["Threshold", (at) => formatThreshold(thresholds[at])],
      ["Calls", (at) => formatCount(totals(counts[at]).flagged)],
      ["Misses", (at) => formatCount(counts[at].fn)],
      ["False alarms", (at) => formatCount(counts[at].fp)],
      ["Total cost", (at) => money(costs[at])],
    ];
    const lines = rows.map(([name, of]) => {
      const cells = [best, usual].map((at) => element("td", {}, of(at)));
      return element("tr", {}, element("th", { scope: "row" }, name), ...cells);
    });
    table.replaceChildren(head, element("tbody", {}, ...lines));
  }
  show();
  root.append(
    box("cl-thirds cl-dials", ...dials.map((each) => each.element)),
    sentence,
    box("cl-beside", curve.element, panel("Two thresholds", table).element),
  );
});
