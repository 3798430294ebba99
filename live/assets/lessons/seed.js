// The seed of a learner's exercises, which stays the same from lesson to lesson.

import { element } from "../dom.js";
import { recall, remember } from "./memory.js";

export const CHANGED = "cutline-seed";

/** A new tab starts with the seed that the browser used last. */
export function currentSeed() {
  if (!recall("seed")) setSeed(recall("seed", "localStorage") || freshSeed());
  return recall("seed");
}

export const freshSeed = () => String(1000 + Math.floor(9000 * Math.random()));

/** A seed's case and the spaces around it do not count. @param {string} seed */
export const plainSeed = (seed) => seed.trim().toLowerCase().normalize();

/** @param {string} chosen */
export function setSeed(chosen) {
  const seed = chosen.trim().slice(0, 40) || currentSeed();
  remember("seed", seed);
  remember("seed", seed, "localStorage");
  dispatchEvent(new Event(CHANGED));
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
  addEventListener(CHANGED, show, { signal });
  return element("label", {}, "Seed", field);
}
