// The slider and the score axis under it.

import { box, element, percent } from "./dom.js";
import { formatThreshold } from "./format.js";
import { sentence } from "./headline.js";

/** @import {Context, Cut, Part, Scale, Thumb} from "./types.js" */

const KEY_PAUSE_MS = 200;
const LEAP = 0.05;

/** The cut that a key leads to, if it is one of the slider's. @param {Context} view @param {Thumb} thumb @param {KeyboardEvent} event */
function afterKey({ stops }, { current }, { key, shiftKey }) {
  if (key === "Home" || key === "End") return stops.near(key === "End" ? 1 : 0);
  const isUp = ["ArrowRight", "ArrowUp", "PageUp"].includes(key);
  if (!isUp && !["ArrowLeft", "ArrowDown", "PageDown"].includes(key)) return null;
  const way = isUp ? 1 : -1;
  const leaps = shiftKey || key.startsWith("Page");
  return leaps ? stops.near(current().position + way * LEAP) : stops.step(current(), way);
}

/** @param {Context} view @param {Thumb} thumb @param {string} label */
function track(view, thumb, label) {
  const range = { type: "range", min: "0", max: "1", step: "any", "aria-label": label };
  const input = element("input", range);
  input.addEventListener("input", () => thumb.hold(view.stops.near(input.valueAsNumber)));
  // "change" stays silent if the thumb is let go where it was picked up.
  for (const type of ["change", "pointerup", "pointercancel"]) {
    input.addEventListener(type, view.release);
  }
  input.addEventListener("keydown", (event) => {
    const cut = event.altKey || event.metaKey ? null : afterKey(view, thumb, event);
    if (!cut) return;
    event.preventDefault();
    thumb.choose(cut, KEY_PAUSE_MS);
  });
  return input;
}

/** Two thumbs each have a track, so that neither can hide the other. @param {Context} view @param {Scale} scale @returns {Part} */
export function slider(view, scale) {
  const input = track(view, view, "Threshold");
  const second = view.lower && track(view, view.lower, "Review from");
  const ticks = scale.ticks.map(({ position, label }) => {
    const tick = element("span", {}, label);
    tick.style.left = percent(position);
    return tick;
  });
  const axis = element("div", { class: "cl-ticks", "aria-hidden": "true" }, ...ticks);
  axis.classList.toggle(
    "cl-ticks-long",
    scale.ticks.some(({ label }) => label.length > 7),
  );
  const roles = second ? [box("cl-role", "flag from"), box("cl-role", "review from")] : [];
  const name = box("cl-axis-name", ...roles, scale.name);
  if (second) name.classList.add("cl-two-tracks");
  if (view.data.stops.sign < 0) name.append(element("small", {}, "high to low"));
  if (scale.stretched) {
    name.append(element("small", {}, "uneven scale"));
    name.title = "The scale is stretched where the scores crowd together.";
  }
  return {
    element: box("cl-scaled", name, box("cl-slider", input, second ?? "", axis)),
    /** @param {Cut} cut */
    show(cut) {
      input.value = String(cut.position);
      const words = sentence(view.data, cut).map(({ text }) => text);
      input.setAttribute("aria-valuetext", words.join(""));
      if (!second || !cut.lower) return;
      second.value = String(cut.lower.position);
      second.setAttribute("aria-valuetext", formatThreshold(cut.lower.threshold));
    },
  };
}
