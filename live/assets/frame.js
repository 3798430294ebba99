// The root of every view, and the threshold that a view's parts all follow.

import { CELLS } from "./counts.js";
import { box } from "./dom.js";
import { formatThreshold } from "./format.js";
import { Stops } from "./stops.js";

/** @import {Base, Context, Cut, Host, Mounted, Part, Payload, Ratio, Stage, Thumb} from "./types.js" */

/** Lights the cells that a ratio is made of. @param {HTMLElement} root @param {Ratio | null} ratio */
function highlight(root, ratio) {
  for (const cell of CELLS) {
    const role = ratio?.numerator[cell]
      ? "numerator"
      : ratio?.denominator[cell]
        ? "denominator"
        : "unused";
    for (const node of root.querySelectorAll(`[data-cell="${cell}"]`)) {
      if (ratio) node.setAttribute("data-role", role);
      else node.removeAttribute("data-role");
    }
  }
}

/**
 * The `mount` function of a view that `draw` fills.
 * @template {Base} Data
 * @param {(stage: Stage, data: Data) => unknown} draw
 */
export function staged(draw) {
  /** @param {HTMLElement} parent @param {Data} data @param {Host} host @returns {Mounted} */
  return (parent, data, host) => {
    const root = box("cl-view");
    for (const cell of CELLS) root.style.setProperty(`--cl-${cell}`, data.outcomes[cell].colour);
    const removal = new AbortController();
    const drawn = draw({ root, host, removed: removal.signal }, data);
    parent.replaceChildren(root);
    return {
      answer: (answer) => typeof drawn === "function" && drawn(answer),
      remove() {
        removal.abort();
        root.remove();
      },
    };
  };
}

/**
 * The `mount` function of a view with a threshold. `layOut` arranges its parts.
 * @template {Payload} Data
 * @param {(view: Context, data: Data) => Part} layOut
 */
export function following(layOut) {
  return staged((stage, /** @type {Data} */ data) => {
    const { root, host } = stage;
    const stops = new Stops();
    stops.load(data);
    let current = stops.at(data.threshold) ?? stops.near(0.5);
    const { reviewFrom } = data;
    let lower = typeof reviewFrom === "number" ? (stops.at(reviewFrom) ?? current) : undefined;
    let isHeld = false;
    let isAsking = false;
    let pendingCommit = 0;

    /** @param {Cut} cut */
    function show(cut) {
      if (lower && data.stops.sign * (lower.threshold - cut.threshold) > 0) lower = cut;
      current = { ...cut, lower: lower && { ...lower, lower: undefined } };
      setAsking(false);
      root.dataset.threshold = String(cut.threshold);
      whole.show(current);
    }

    /** @param {boolean} asking */
    function setAsking(asking) {
      isAsking = asking;
      root.setAttribute("aria-busy", String(asking));
    }

    function cancelCommit() {
      clearTimeout(pendingCommit);
      pendingCommit = 0;
    }

    function commit() {
      cancelCommit();
      delete root.dataset.moving;
      host.commit?.(current.threshold, lower?.threshold);
    }

    /** @param {() => Cut} now @param {(cut: Cut) => void} move @returns {Thumb} */
    const thumb = (now, move) => ({
      current: now,
      hold(cut) {
        isHeld = true;
        root.dataset.moving = "";
        move(cut);
      },
      choose(cut, delay = 0) {
        move(cut);
        cancelCommit();
        if (!delay) return commit();
        root.dataset.moving = "";
        pendingCommit = setTimeout(commit, delay);
      },
    });

    /** @param {Cut} cut */
    function showLower(cut) {
      lower = cut;
      show(current);
    }

    /** @type {Context} */
    const view = {
      ...stage,
      data,
      stops,
      ...thumb(() => current, show),
      lower: lower ? thumb(() => lower ?? current, showLower) : null,
      caption() {
        const at = data.scale ? ` at the threshold ${formatThreshold(current.threshold)}` : "";
        return `“${data.model}”${at}`;
      },
      highlight: (ratio) => highlight(root, ratio),
      release() {
        if (isHeld) commit();
        isHeld = false;
      },
      request(wish) {
        const known = "top" in wish ? stops.top(wish.top) : stops.at(wish.threshold);
        if (known || !host.ask) return view.choose(known ?? stops.stricter(wish));
        cancelCommit();
        setAsking(true);
        host.ask(wish);
      },
    };
    const whole = layOut(view, data);
    root.append(whole.element);
    // Leaving for another control or page must not lose the last key press.
    root.addEventListener("focusout", () => pendingCommit && commit());
    stage.removed.addEventListener("abort", cancelCommit);
    show(current);

    // Takes new stops for the same model, and their threshold if it is still awaited.
    return (/** @type {Payload} */ answer) => {
      stops.load(answer);
      data.intervals = answer.intervals;
      show(isAsking ? (stops.at(answer.threshold) ?? current) : current);
    };
  });
}

/** Several parts as one. @param {string} className @param {...(Part | null)} members @returns {Part} */
export function group(className, ...members) {
  const parts = members.filter((part) => part !== null);
  return {
    element: box(className, ...parts.map((part) => part.element)),
    show(cut) {
      for (const part of parts) part.show(cut);
    },
  };
}
