// Two models' accuracy as the class balance changes.

import { CELLS, ratioOf } from "../counts.js";
import { box, element } from "../dom.js";
import { formatCount, formatRatio } from "../format.js";
import { staged } from "../frame.js";
import { dial, emphasised, panel } from "./parts.js";

/** @import {Base, Counts} from "../types.js" */
/** @typedef {{label: string, sentence: string, counts: Counts[]}} Frame */
/** @typedef {Base & {models: string[], frames: Frame[], start: number}} Data */

/** @param {Data} data @param {string} name */
function modelPanel({ outcomes, ratios }, name) {
  const slices = CELLS.map((cell) => element("div", { "data-cell": cell }));
  const amounts = CELLS.map(() => element("strong"));
  const keys = CELLS.map((cell, index) => {
    const text = [box("cl-swatch"), `${outcomes[cell].plain} `, amounts[index]];
    return element("span", { class: "cl-key", "data-cell": cell }, ...text);
  });
  const figures = [ratios.accuracy, ratios.recall].map((ratio) => ({
    ratio,
    value: box("cl-value"),
  }));
  const body = figures.map(({ ratio, value }) =>
    box("", element("strong", {}, ratio.name), value, element("small", {}, ratio.meaning)),
  );
  return {
    ...panel(name, box("cl-pair", ...body), box("cl-strip", ...slices), box("cl-pair", ...keys)),
    /** @param {Counts} counts */
    show(counts) {
      for (const { ratio, value } of figures) {
        value.textContent = formatRatio(ratio, ratioOf(ratio, counts));
      }
      CELLS.forEach((cell, index) => {
        slices[index].style.flexGrow = String(counts[cell]);
        amounts[index].textContent = formatCount(counts[cell]);
      });
    },
  };
}

export const mount = staged(({ root }, /** @type {Data} */ data) => {
  const sentence = element("p", { class: "cl-headline" });
  const panels = data.models.map((name) => modelPanel(data, name));
  const labels = data.frames.map(({ label }) => label);
  const share = dial("Share of payments that are fraud", labels, data.start, show);
  function show() {
    const frame = data.frames[share.index()];
    sentence.replaceChildren(...emphasised(frame.sentence));
    for (const [index, each] of panels.entries()) each.show(frame.counts[index]);
  }
  show();
  root.append(sentence, share.element, box("cl-halves", ...panels.map((each) => each.element)));
});
