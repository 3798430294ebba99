// The glossary, and its search.

import { box, element } from "../dom.js";
import { staged } from "../frame.js";
import { matching } from "./search.js";

/** @import {Base} from "../types.js" */
/** @typedef {{name: string, meaning: string, names: string[], facts: [string, string][]}} Entry */

export const mount = staged(({ root }, /** @type {Base & {entries: Entry[]}} */ { entries }) => {
  const hint = "Such as sensitivity";
  const field = element("input", { type: "text", class: "cl-search", placeholder: hint });
  const status = element("span", { role: "status" });
  const cards = entries.map(({ name, meaning, names, facts }) => {
    const lines = facts
      .filter(([, text]) => text)
      .map(([title, text]) => box("", element("strong", {}, `${title}: `), text));
    return { names, card: box("cl-panel", element("h2", {}, name), box("", meaning), ...lines) };
  });
  const list = box("cl-entries");
  function show() {
    const found = matching(cards, field.value);
    list.replaceChildren(...found.map(({ card }) => card));
    status.textContent = found.length ? "" : "Nothing has that name. Clear the box to see all.";
  }
  field.addEventListener("input", show);
  show();
  root.append(box("cl-controls", element("label", {}, "Find a term", field), status), list);
});
