// Mounts a view from live/assets as a Streamlit component. ui/views/component.py is the other end.

import { load } from "../../live/assets/load.js";

/** @import {Cell, Host, Mounted, Payload, Wish} from "../../live/assets/types.js" */
/** @typedef {{mount: (parent: HTMLElement, data: Payload, host: Host) => Mounted}} ViewModule */

/**
 * @typedef {object} Component
 * @property {HTMLElement} parentElement
 * @property {{payload: Payload, opening: string, hasHost: boolean, hasRows: boolean, hasExport: boolean, code: {sources: Record<string, string>, entry: string}}} data
 * @property {(name: string, value: unknown) => void} setStateValue
 * @property {(name: string, value: unknown) => void} setTriggerValue
 */

/**
 * What outlives a mount: Streamlit may load this module again, and remounts the component
 * with its opening threshold whenever an element above it comes or goes.
 * @typedef {object} Kept
 * @property {{opening: string, threshold: number}} [last]
 * @property {Record<string, Promise<ViewModule>>} modules
 * @property {WeakMap<HTMLElement, {opening: string, view: Mounted}>} views
 */
const page = /** @type {{cutlineLive?: Kept}} */ (/** @type {unknown} */ (window));
page.cutlineLive ??= { modules: {}, views: new WeakMap() };
const kept = page.cutlineLive;

const FOLLOWED_MS = 30_000;

/** Keeps the rows in view as they arrive and unfold, until the visitor does something else. */
function followRows() {
  const done = new AbortController();
  let height = 0;
  const timer = setInterval(() => {
    const rows = document.querySelector(".st-key-rows:has(details[open])");
    if (!rows || rows.clientHeight === height) return;
    height = rows.clientHeight;
    rows.scrollIntoView({ behavior: "smooth", block: height > innerHeight ? "start" : "center" });
  }, 100);
  const { signal } = done;
  signal.addEventListener("abort", () => clearInterval(timer));
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    window.addEventListener(type, () => done.abort(), { signal, capture: true, passive: true });
  }
  setTimeout(() => done.abort(), FOLLOWED_MS);
}

/** @param {Component} component */
export default async function render({ parentElement, data, setStateValue, setTriggerValue }) {
  const { payload, opening, code } = data;
  kept.modules[code.entry] ??= load(code.sources, code.entry);
  const { mount } = await kept.modules[code.entry];
  const mounted = kept.views.get(parentElement);
  const remove = () => {
    kept.views.get(parentElement)?.view.remove();
    kept.views.delete(parentElement);
  };
  if (mounted?.opening === opening) {
    mounted.view.answer(payload);
    return remove;
  }
  remove();

  /** @param {(Wish & {reviewFrom?: number}) | {label: string}} wish @param {boolean} needsCounts */
  const send = (wish, needsCounts) =>
    setStateValue("wish", { ...wish, needsCounts, opening, sent: performance.now() });
  /** @param {number} chosen @param {number} [reviewFrom] */
  function commit(chosen, reviewFrom) {
    kept.last = { opening, threshold: chosen };
    send({ threshold: chosen, reviewFrom }, false);
  }
  /** @param {Wish} wish */
  function ask(wish) {
    kept.last = undefined;
    send(wish, true);
  }
  /** @param {Cell | [number, number]} cell */
  function showRows(cell) {
    setTriggerValue("cell", cell);
    followRows();
  }
  const threshold = kept.last?.opening === opening ? kept.last.threshold : payload.threshold;
  const holder = /** @type {HTMLElement} */ (parentElement.querySelector(".cl-holder"));
  const view = mount(
    holder,
    { ...payload, threshold },
    {
      commit: data.hasHost ? commit : undefined,
      ask: data.hasHost ? ask : undefined,
      openLabel: (label) => send({ label }, false),
      showRows: data.hasRows ? showRows : undefined,
      exportFigure: data.hasExport
        ? (name, switches) => setTriggerValue("export", { name, switches })
        : undefined,
    },
  );
  kept.views.set(parentElement, { opening, view });
  return remove;
}
