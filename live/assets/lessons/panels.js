// Charts side by side, under a sentence, for each position of a slider.

import { chart } from "../chart.js";
import { box, element } from "../dom.js";
import { exported } from "../export.js";
import { staged } from "../frame.js";
import { dial, emphasised } from "./parts.js";

/** @import {Base, Figure} from "../types.js" */
/** @typedef {{name: string, colour: string, dash: string}} Key */
/** @typedef {{title: string, figure: Figure, facts: [string, string][], keys: Key[]}} Panel */
/** @typedef {{name: string, labels: string[], start: number}} Dial */
/** @typedef {Base & {frames: {sentence: string, panels: Panel[]}[], dial: Dial | null}} Data */

/** @param {Panel} panel */
function drawn({ title, figure, facts, keys }) {
  const legends = keys.map(({ name, colour, dash }) => {
    const legend = element("span", { class: "cl-legend", "data-dash": dash }, name);
    legend.style.setProperty("--cl-colour", colour);
    return legend;
  });
  const figures = facts.map(([name, value]) =>
    box("", element("small", {}, name), box("cl-value", value)),
  );
  const plot = chart(figure, title);
  const panel = box(
    "cl-panel",
    box("cl-panel-head", element("h2", {}, title), box("cl-legends", ...legends)),
    box("cl-facts", ...figures),
    plot.element,
  );
  return exported(panel, { name: "chart", title, numbers: plot.numbers });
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
