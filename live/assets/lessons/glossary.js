// The glossary, and its search.

import { box, element } from "../dom.js";
import { staged } from "../frame.js";

/** @import {Base} from "../types.js" */
/** @typedef {{name: string, meaning: string, names: string[], facts: [string, string][]}} Entry */

// People add these to a name or leave them out.
const OPTIONAL = /\b(score|coefficient|index|statistic|metric|measure|curve|value|the)\b/g;

/** Without case, spaces, signs or a possessive. @param {string} text */
const squashed = (text) => text.toLowerCase().replace(/['’]s\b|[^\p{L}\p{N}]/gu, "");

/** @param {Entry[]} entries @param {string} typed */
function matching(entries, typed) {
  const bare = typed.toLowerCase().replaceAll("_", " ").replace(OPTIONAL, "");
  const holding = (/** @type {string} */ wanted) =>
    entries.filter(({ names }) =>
      names.some((name) => [name, name.replace("'", "")].some((n) => squashed(n).includes(wanted))),
    );
  const found = holding(squashed(typed));
  return found.length ? found : holding(squashed(bare));
}

export const mount = staged(({ root }, /** @type {Base & {entries: Entry[]}} */ { entries }) => {
  const hint = "Any of its names, such as sensitivity";
  const field = element("input", { type: "text", class: "cl-search", placeholder: hint });
  const status = element("span", { role: "status" });
  const cards = entries.map(({ name, meaning, facts }) => {
    const lines = facts
      .filter(([, text]) => text)
      .map(([title, text]) => box("", element("strong", {}, `${title}: `), text));
    return box("cl-panel", element("h2", {}, name), box("", meaning), ...lines);
  });
  field.addEventListener("input", () => {
    const found = matching(entries, field.value);
    for (const [at, card] of cards.entries()) card.hidden = !found.includes(entries[at]);
    status.textContent = found.length ? "" : "No metric has that name. Clear the box to see all.";
  });
  const search = box("cl-controls", element("label", {}, "Find a metric", field), status);
  root.append(search, box("cl-entries", ...cards));
});
