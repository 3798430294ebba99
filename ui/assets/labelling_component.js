// Mounts the sheets to label as a Streamlit component. ui/views/labelling.py is the other end.

/** @import {Sheet} from "../../live/assets/labelling/shelf.js" */

/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {{drawn: Sheet | null, atHand: string | null, opening: string, viewUrl: string}} data
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/** @param {Component} component */
export default async function render({ parentElement, data, setTriggerValue }) {
  const holder = /** @type {HTMLElement} */ (parentElement.querySelector(".cl-sheets"));
  // A rerun must not take the card from under the visitor's hands.
  if (holder.dataset.opening === data.opening) return;
  holder.dataset.opening = data.opening;
  /** @type {typeof import("../../live/assets/labelling/sheets.js")} */
  const { mount } = await import(new URL(data.viewUrl, document.baseURI).href);
  await mount(holder, data.drawn, data.atHand, (message) => setTriggerValue("sheet", message));
}
