// The one sentence at the top.

import { totals, whole } from "./counts.js";
import { element, write } from "./dom.js";
import { formatCount, formatThreshold } from "./format.js";

/** @import {Context, Cut, Part, Payload} from "./types.js" */

/** The sentence in pieces; a piece with a `slot` is a number. @param {Payload} data @param {Cut} cut */
export function sentence(data, cut) {
  const counts = whole(cut.counts);
  const amounts = { ...counts, ...totals(counts) };
  return data.headline.flatMap((part) => {
    if (typeof part === "string") return [{ text: part, slot: "" }];
    const { slot } = part;
    if (slot === "threshold") return [{ text: formatThreshold(cut.threshold), slot }];
    const noun = (amounts[slot] === 1 ? part.one : part.many) ?? "";
    return [
      { text: formatCount(amounts[slot]), slot },
      { text: noun, slot: "" },
    ];
  });
}

/** @param {Context} view @returns {Part} */
export function headline({ data }) {
  const line = element("p", { class: "cl-headline" });
  return {
    element: line,
    show(cut) {
      const pieces = sentence(data, cut);
      if (!line.firstChild) {
        const node = (/** @type {string} */ slot) =>
          slot ? element("strong", { "data-slot": slot }) : element("span");
        line.append(...pieces.map(({ slot }) => node(slot)));
      }
      for (const [index, { text }] of pieces.entries()) write(line.children[index], text);
    },
  };
}
