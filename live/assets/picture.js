// A hundred or a thousand typical cases, each in the colour of its outcome.

import { CELLS, reviewed, totals } from "./counts.js";
import { box, element, svg, write } from "./dom.js";
import { exported } from "./export.js";
import { formatCount } from "./format.js";

/** @import {Base, Counts, Part} from "./types.js" */
/** @typedef {Base & {positives: number, negatives: number, cases: string}} Pictured */

const COLUMNS = /** @type {Record<number, number>} */ ({ 100: 10, 1000: 40 });

/** Whole cases that add up to `size`, with each class keeping its own share. @param {Counts} counts @param {number} size @returns {Counts} */
export function typical(counts, size) {
  const { positives, negatives, total } = totals(counts);
  const rare = Math.round((size * positives) / total);
  const tp = Math.round((rare * counts.tp) / positives) || 0;
  const fp = Math.round(((size - rare) * counts.fp) / negatives) || 0;
  return { tp, fn: rare - tp, fp, tn: size - rare - fp };
}

/** @param {Pictured} data @returns {Part} */
export function picture(data) {
  let size =
    Math.min(data.positives, data.negatives) < 0.05 * (data.positives + data.negatives)
      ? 1000
      : 100;
  /** @type {Counts} */
  let last;
  const sheet = svg("svg", { "aria-hidden": "true", class: "cl-picture" });
  // One path for each outcome draws a thousand cases without a thousand elements.
  const shapes = CELLS.map((cell) => sheet.appendChild(svg("path", { "data-cell": cell })));
  const amounts = CELLS.map((cell) => element("strong", { "data-typical": cell }));
  const names = CELLS.map(() => element("span"));
  const keys = CELLS.map((cell, index) => {
    const text = [box("cl-swatch"), amounts[index], names[index]];
    return element("span", { class: "cl-key", "data-cell": cell }, ...text);
  });
  const title = element("h2");
  const switches = Object.keys(COLUMNS).map((value) => {
    const button = element("button", { type: "button", value }, formatCount(Number(value)));
    button.addEventListener("click", () => {
      size = Number(value);
      draw(last);
    });
    return button;
  });

  /** @param {Counts} counts */
  function draw(counts) {
    last = counts;
    const [few, columns] = [typical(counts, size), COLUMNS[size]];
    write(title, `Of ${formatCount(size)} typical ${data.cases}`);
    sheet.setAttribute("viewBox", `0 0 ${columns} ${size / columns}`);
    let slot = 0;
    CELLS.forEach((cell, index) => {
      const isRight = cell === "tp" || cell === "tn";
      const mark = isRight ? "m.1 .5a.4 .4 0 1 0 0-.01z" : "m.5 .02l.48 .48-.48 .48-.48-.48z";
      const marks = Array.from({ length: few[cell] }, () => slot++).map(
        (at) => `M${at % columns} ${Math.floor(at / columns)}${mark}`,
      );
      shapes[index].setAttribute("d", marks.join(""));
      const amount = few[cell] || !counts[cell] ? formatCount(few[cell]) : "<1";
      const name = data.outcomes[cell].plain.toLowerCase();
      write(amounts[index], amount);
      write(names[index], amount.replace("<", "") === "1" ? name.replace(/s$/, "") : name);
    });
    for (const button of switches) {
      button.setAttribute("aria-pressed", String(Number(button.value) === size));
    }
  }
  const head = box("cl-panel-head", title, box("cl-switch", ...switches));
  const panel = box("cl-panel cl-picture-panel", head, sheet, box("cl-picture-keys", ...keys));
  const numbers = () => [["outcome", "cases"], ...Object.entries(typical(last, size))];
  return {
    element: exported(panel, { name: "typical_cases", title: "Typical cases", numbers }),
    show: ({ counts, lower }) => draw(reviewed(counts, lower?.counts)),
  };
}
