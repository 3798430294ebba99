// Charts side by side, under a sentence, for each position of a slider.

import { box, element } from "../dom.js";
import { staged } from "../frame.js";
import { chartPanel, dial, emphasised } from "./parts.js";

/** @import {Base, Figure} from "../types.js" */
/** @import {Key} from "./parts.js" */
/** @typedef {{title: string, figure: Figure, facts: [string, string][], keys: Key[]}} Panel */
/** @typedef {{name: string, labels: string[], start: number}} Dial */
/** @typedef {Base & {frames: {sentence: string, panels: Panel[]}[], dial: Dial | null}} Data */

/** @param {Panel} panel */
function drawn({ title, figure, facts, keys }) {
  const figures = facts.map(([name, value]) =>
    box("", element("small", {}, name), box("cl-value", value)),
  );
  const shown = figures.length ? [box("cl-facts", ...figures)] : [];
  return chartPanel(title, figure, keys, ...shown).element;
}

export const mount = staged(({ root }, /** @type {Data} */ data) => {
  const [sentence, charts] = [element("p", { class: "cl-headline" }), box("cl-charts")];
  const slider = data.dial && dial(data.dial.name, data.dial.labels, data.dial.start, show);
  function show() {
    const frame = data.frames[slider?.index() ?? 0];
    sentence.replaceChildren(...emphasised(frame.sentence));
    charts.replaceChildren(...frame.panels.map(drawn));
  }
  show();
  root.append(...(slider ? [slider.element, sentence] : []), charts);
});
