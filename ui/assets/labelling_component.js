// Mounts the sheets to label as a Streamlit component. ui/views/labelling.py is the other end.

import { load } from "../../live/assets/load.js";

/** @import {Sheet} from "../../live/assets/labelling/shelf.js" */

/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {{drawn: Sheet | null, atHand: string | null, opening: string, code: {sources: Record<string, string>, entry: string}}} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** @param {Component} component */
export default async function render({ parentElement, data, setTriggerValue }) {
  const holder = /** @type {HTMLElement} */ (parentElement.querySelector(".cl-sheets"));
  // A rerun must not take the card from under the visitor's hands.
  if (holder.dataset.opening === data.opening) return;
  holder.dataset.opening = data.opening;
  /** @type {typeof import("../../live/assets/labelling/sheets.js")} */
  const { mount } = await load(data.code.sources, data.code.entry);
  await mount(holder, data.drawn, data.atHand, (message) => setTriggerValue("sheet", message));
}
