// The seed of a learner's exercises, which stays the same from lesson to lesson.

import { element } from "../dom.js";

export const KEY = "cutline-seed";
let seed = "";

/** A browser may refuse storage to a file. @param {() => string | null | void} use */
function stored(use) {
  try {
    return use() || "";
  } catch {
    return "";
  }
}

export function currentSeed() {
  if (!seed) setSeed(stored(() => localStorage.getItem(KEY)) || freshSeed());
  return seed;
}

export const freshSeed = () => String(1000 + Math.floor(9000 * Math.random()));

/** @param {string} chosen */
export function setSeed(chosen) {
  seed = chosen.trim().slice(0, 40) || seed;
  stored(() => localStorage.setItem(KEY, seed));
  dispatchEvent(new Event(KEY));
}

/** A field for the seed. `follow` is called now, and whenever it changes. @param {() => void} follow @param {AbortSignal} [signal] */
export function seedField(follow, signal) {
  const field = element("input", { type: "text", class: "cl-seed", autocomplete: "off" });
  let shown = "";
  function show() {
    field.value = currentSeed();
    if (shown === field.value) return;
    shown = field.value;
    follow();
  }
  show();
  field.addEventListener("change", () => setSeed(field.value));
  addEventListener(KEY, show, { signal });
  return element("label", {}, "Seed", field);
}
