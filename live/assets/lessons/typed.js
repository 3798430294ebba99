// Every metric of four typed counts.

import { CELLS } from "../counts.js";
import { box, element } from "../dom.js";
import { parseNumber } from "../format.js";
import { staged } from "../frame.js";
import { readingOf } from "../measures.js";
import { keepInputs } from "./memory.js";

/** @import {Base, Counts} from "../types.js" */

export const mount = staged(
  ({ root }, /** @type {Base & {counts: Counts, metrics: string[]}} */ data) => {
    const fields = CELLS.map((cell) =>
      element("input", { type: "text", inputmode: "numeric", value: String(data.counts[cell]) }),
    );
    const [status, tiles] = [element("span", { role: "status" }), box("cl-tiles cl-typed-tiles")];

    /** @param {string} key @param {Counts} counts */
    function tile(key, counts) {
      const { name, formula, meaning } = data.measures?.[key] ?? data.ratios[key];
      const { value, interval, why } = readingOf(data, key, counts, { known: null });
      return element(
        "div",
        { class: "cl-tile", "data-metric": key, title: meaning },
        element("strong", {}, name),
        box("cl-value", value),
        element("small", {}, why || interval),
        element("small", {}, formula),
      );
    }

    function show() {
      const numbers = fields.map((field) => parseNumber(field.value, true));
      const isWhole = numbers.map((number) => Number.isInteger(number) && number <= 1e12);
      for (const [at, field] of fields.entries()) field.ariaInvalid = String(!isWhole[at]);
      status.textContent = isWhole.every(Boolean) ? "" : "Type four whole numbers, such as 94.";
      tiles.style.opacity = status.textContent ? "0.3" : "";
      if (status.textContent) return;
      const [tp, fn, fp, tn] = numbers;
      tiles.replaceChildren(...data.metrics.map((metric) => tile(metric, { tp, fn, fp, tn })));
    }
    const labels = CELLS.map((cell, at) =>
      element(
        "label",
        {},
        `${data.outcomes[cell].term} (${data.outcomes[cell].plain.toLowerCase()})`,
        fields[at],
      ),
    );
    root.append(box("cl-controls cl-typed", ...labels, status), tiles);
    root.addEventListener("input", show);
    keepInputs(root, "counts");
    show();
  },
);
