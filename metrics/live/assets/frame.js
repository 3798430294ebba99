// The root of every view, and the threshold that a view's parts all follow.

import { CELLS } from "./counts.js";
import { box } from "./dom.js";
import { Stops } from "./stops.js";

/** @import {Base, Context, Cut, Host, Mounted, Part, Payload, Ratio, Stage} from "./types.js" */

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
    let isHeld = false;
    let isAsking = false;
    let pendingCommit = 0;

    /** @param {Cut} cut */
    function show(cut) {
      current = cut;
      setAsking(false);
      root.dataset.threshold = String(cut.threshold);
      whole.show(cut);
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
      host.commit?.(current.threshold);
    }

    /** @type {Context} */
    const view = {
      ...stage,
      data,
      stops,
      current: () => current,
      highlight: (ratio) => highlight(root, ratio),
      hold(cut) {
        isHeld = true;
        show(cut);
      },
      release() {
        if (isHeld) commit();
        isHeld = false;
      },
      choose(cut, delay = 0) {
        show(cut);
        cancelCommit();
        if (delay) pendingCommit = setTimeout(commit, delay);
        else commit();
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
      if (isAsking) show(stops.at(answer.threshold) ?? current);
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
