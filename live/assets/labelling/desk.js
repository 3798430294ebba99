// Labelling one case at a time, by keyboard. The scores are never shown.

import { box, button, element } from "../dom.js";
import { setLabel } from "./shelf.js";

/** @import {Sheet} from "./shelf.js" */

/** @param {Sheet} sheet */
export const labelled = ({ rows, toLabel }) => toLabel.filter((at) => rows[at][0]).length;

/** @param {Sheet} sheet @param {number} at */
function card({ columns, rows, shown, prose, pictures }, at) {
  const texts = prose.map((own) => element("p", { dir: "auto", tabindex: "0" }, rows[at][own]));
  const facts = shown.map((own) =>
    element("div", {}, element("dt", {}, columns[own]), element("dd", {}, rows[at][own])),
  );
  const address = pictures[at];
  const picture = address?.startsWith("data:image/")
    ? element("img", { src: address, alt: "The case's picture" })
    : "";
  return box("cl-record", picture, ...texts, element("dl", {}, ...facts));
}

/** @param {Sheet} sheet @param {(saving: Promise<unknown>) => void} changed */
export function desk(sheet, changed) {
  const waiting = sheet.toLabel.filter((at) => !sheet.rows[at][0]);
  /** The steps that can be undone, from earlier visits too. */
  const steps = sheet.toLabel.filter((at) => sheet.rows[at][0]);
  const place = element("div", { "aria-live": "polite" });

  function show() {
    const end = element("p", {}, "Every case has its label.");
    place.replaceChildren(waiting.length ? card(sheet, waiting[0]) : end);
  }

  /** An empty label skips the case, which then comes last. @param {string} label */
  function answer(label) {
    const at = waiting.shift();
    if (at === undefined) return;
    steps.push(at);
    if (label) changed(setLabel(sheet, at, label));
    else waiting.push(at);
    show();
  }

  function undo() {
    const at = steps.pop();
    if (at === undefined) return;
    if (waiting.includes(at)) waiting.splice(waiting.indexOf(at), 1);
    waiting.unshift(at);
    changed(setLabel(sheet, at, ""));
    show();
  }

  const actions = [
    ...sheet.choices.map(({ value, text, key }) => ({ text, key, act: () => answer(value) })),
    { text: "Skip", key: "S", act: () => answer("") },
    { text: "Undo", key: "U", act: undo },
  ];
  const buttons = actions.map(({ text, key, act }) => {
    const node = button(text, act);
    node.append(element("kbd", { "aria-hidden": "true" }, key));
    node.setAttribute("aria-keyshortcuts", key);
    return node;
  });
  const about = {
    class: "cl-desk",
    tabindex: "0",
    role: "group",
    "aria-label": "The case to label",
  };
  const whole = element("div", about, box("cl-presets", ...buttons), place);
  whole.addEventListener("keydown", (event) => {
    const action = actions.find(({ key }) => key === event.key.toUpperCase());
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    // A key that is held would label cases unseen.
    if (event.repeat) return;
    action.act();
    if (!whole.contains(document.activeElement)) whole.focus();
  });
  show();
  return whole;
}
