// The live view in a notebook's cell: by itself, or linked to Python by anywidget.

import { mount as classes } from "../classes.js";
import { mount as confidence } from "../confidence.js";
import { mount as decide } from "../decide.js";
import { box, button, element } from "../dom.js";
import { mount as labels } from "../labels.js";
import { mount as view } from "../view.js";

/** @import {Host, Mounted, Payload} from "../types.js" */

/**
 * What notebook/scene.py sends. `origin` says which wish of which display it answers, if any.
 * @typedef {object} Scene
 * @property {string[]} models
 * @property {string} model
 * @property {string[]} warnings
 * @property {string} lead
 * @property {{module: string, payload: Payload}[]} views
 * @property {string[]} atThreshold
 * @property {string[]} findings
 * @property {string[]} notes
 * @property {{display: number, wish: number} | null} [origin]
 */

/**
 * @typedef {object} WidgetModel
 * @property {((name: "scene") => Scene) & ((name: "view") => string)} get
 * @property {(message: object) => void} send
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

const MOUNTS =
  /** @type {Record<string, (place: HTMLElement, data: Payload, host: Host) => Mounted>} */ (
    /** @type {unknown} */ ({ classes, confidence, decide, labels, view })
  );
const LINKED = "cutline-linked";
// Each cell loads its own copy of this module, so what they share is kept on the window.
const page = /** @type {{cutlineLinked?: Set<string>}} */ (/** @type {unknown} */ (window));
page.cutlineLinked ??= new Set();
const linkedViews = page.cutlineLinked;

/** @param {string[]} texts @param {string} className */
const paragraphs = (texts, className = "") =>
  texts.map((text) => element("p", { class: className }, text));

/** @param {Scene} scene @param {(name: string) => void} [choose] */
function modelSwitch({ models, model }, choose) {
  if (models.length < 2) return "";
  const buttons = (choose ? models : []).map((name) => {
    const node = button(name, () => choose?.(name));
    node.setAttribute("aria-pressed", String(name === model));
    return node;
  });
  return box("cl-presets", "Model", ...(choose ? buttons : [element("strong", {}, model)]));
}

/**
 * @param {Element} holder @param {string} styles @param {Scene} scene @param {Host} host
 * @param {(name: string) => void} [choose]
 */
function draw(holder, styles, scene, host, choose) {
  const places = scene.views.map(() => box("cl-holder"));
  const [above, below] = [box("cl-view"), box("cl-view")];
  const frame = box("cl-notebook tex2jax_ignore mathjax_ignore", above, ...places, below);
  // Otherwise JupyterLab takes the arrow keys to move between cells.
  frame.setAttribute("data-lm-suppress-shortcuts", "true");
  // JupyterLab also cancels Enter in a field, so the edit is ended by leaving it for a moment.
  frame.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
    target.blur();
    target.focus();
  });
  holder.replaceChildren(element("style", {}, styles), frame);
  /** @type {Mounted[]} */
  const mounted = scene.views.map(({ module, payload }, index) =>
    MOUNTS[module](places[index], payload, host),
  );

  /** @param {Scene} now */
  function write(now) {
    const notes = element("details", {}, element("summary", {}, "How the data was read"));
    notes.append(...paragraphs(now.notes));
    above.replaceChildren(modelSwitch(now, choose), ...paragraphs([now.lead], "cl-headline"));
    // These may come and go with the threshold, and must not move the slider.
    below.replaceChildren(
      box("cl-at-threshold", ...paragraphs(now.atThreshold)),
      ...paragraphs(now.findings),
      now.notes.length ? notes : "",
    );
    const isNew = (/** @type {string} */ text) => !scene.warnings.includes(text);
    const kept = scene.warnings.map((text) => {
      const [node] = paragraphs([text], "cl-warning");
      node.classList.toggle("cl-outdated", !now.warnings.includes(text));
      return node;
    });
    above.prepend(...kept);
    below.prepend(...paragraphs(now.warnings.filter(isNew), "cl-warning"));
  }

  write(scene);
  return {
    frame,
    /** @param {Scene} answer */
    answer(answer) {
      for (const [index, each] of mounted.entries()) each.answer(answer.views[index].payload);
      write(answer);
    },
    remove() {
      for (const each of mounted) each.remove();
    },
  };
}

/**
 * Needs no kernel, so it also works in an exported notebook. It makes way for a linked view.
 * @param {string} holderId @param {string} viewId @param {string} styles @param {Scene} scene
 */
export function standalone(holderId, viewId, styles, scene) {
  // A copied cell has the same id.
  for (const holder of document.querySelectorAll(`[data-cutline-cell="${holderId}"]`)) {
    holder.removeAttribute("data-cutline-cell");
    const opening = scene.views[scene.views.length - 1].payload;
    /** @type {Host["commit"]} */
    const commit = (threshold, lower) => {
      const isMoved =
        threshold !== opening.threshold || lower !== (opening.reviewFrom ?? undefined);
      frame.classList.toggle("cl-moved", isMoved);
    };
    const { frame } = draw(holder, styles, scene, { commit });
    const makeWay = () => linkedViews.has(viewId) && holder.replaceChildren();
    addEventListener(LINKED, makeWay);
    makeWay();
  }
}

/** @param {HTMLElement} holder @param {WidgetModel} model @param {string} styles */
export function linked(holder, model, styles) {
  const last = { display: Math.random(), wish: 0 };
  /**
   * As a message: a second change of state is held back until the kernel has answered the first,
   * and a cell that is run meanwhile would overtake it.
   * @param {object} wish
   */
  function send(wish) {
    last.wish += 1;
    model.send({ ...wish, model: model.get("scene").model, origin: { ...last } });
  }
  /** @type {Host} */
  const host = { commit: (threshold, reviewFrom) => send({ threshold, reviewFrom }), ask: send };
  const afresh = () => draw(holder, styles, model.get("scene"), host, (choose) => send({ choose }));
  let shown = afresh();

  function follow() {
    const scene = model.get("scene");
    if (scene.origin?.display !== last.display) {
      shown.remove();
      shown = afresh();
      // The answers to wishes that are still on their way must move this new view.
      last.display = Math.random();
    } else if (scene.origin.wish === last.wish) shown.answer(scene);
  }
  model.on("change:scene", follow);
  linkedViews.add(model.get("view"));
  dispatchEvent(new Event(LINKED));
  return () => {
    model.off("change:scene", follow);
    shown.remove();
  };
}
