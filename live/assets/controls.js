// Setting the threshold by typing it, by a number of cases, or with a button.

import { totals, whole } from "./counts.js";
import { box, element, write } from "./dom.js";
import { formatCount, formatThreshold, parseNumber } from "./format.js";

/** @import {Context, Cut, Part} from "./types.js" */

/** @param {Context} view */
function scaleSwitch({ root, data }) {
  const check = element("input", { type: "checkbox" });
  check.checked = Boolean(data.oneScale);
  check.addEventListener("change", () => root.classList.toggle("cl-one-scale", check.checked));
  const title = "Otherwise each class's bars are drawn to their own scale.";
  return element("label", { class: "cl-footnote", title }, check, "Both classes on one scale");
}

/** @param {Context} view @returns {Part} */
export function controls(
  view,
  topLabel = `or flag the ${view.data.stops.sign < 0 ? "lowest" : "top"}`,
) {
  const status = element("span", { class: "cl-status", role: "status" });
  /** @type {number | null} */
  let wantedTop = null;
  /** @type {number | null} */
  let wantedThreshold = null;

  /**
   * @param {string} label @param {boolean} isCount @param {(value: number) => void} apply
   */
  function field(label, isCount, apply) {
    const input = element("input", { type: "text", autocomplete: "off", "aria-label": label });
    input.addEventListener("focus", () => input.select());
    input.addEventListener("change", () => {
      const value = parseNumber(input.value, isCount);
      input.setAttribute("aria-invalid", String(!Number.isFinite(value)));
      if (Number.isFinite(value)) apply(value);
      else if (isCount) status.textContent = "Type a number, such as 100.";
      else status.textContent = "Type a number, such as 0.35 or 1000, with no thousands separator.";
    });
    return input;
  }

  const threshold = field("Type a threshold", false, (value) => {
    wantedThreshold = value;
    view.request({ threshold: value });
  });
  const top = field("Number of cases to flag", true, (value) => {
    wantedTop = value;
    view.request({ top: value });
  });
  const buttons = view.data.presets.map((preset) => {
    const button = element("button", { type: "button", title: preset.help }, preset.label);
    button.addEventListener("click", () => view.request({ threshold: preset.threshold }));
    return button;
  });

  /** Why the cut is not quite the one that was asked for. @param {Cut} cut */
  function shortfall(cut) {
    const { flagged, passed } = totals(cut.counts);
    if (view.data.scale?.isProbability && cut.threshold >= 2) {
      const percentage = cut.threshold <= 100 ? ` For ${cut.threshold}%, type the % sign too.` : "";
      return `The scores lie between 0 and 1, so this flags nothing.${percentage}`;
    }
    const nearest = "That is the nearest threshold for which this page holds exact counts.";
    if (wantedThreshold !== null && wantedThreshold !== cut.threshold) return nearest;
    if (wantedTop === null || flagged >= wantedTop) return "";
    if (passed === 0) return `There are only ${formatCount(flagged)} cases.`;
    if (!view.host.ask && !view.data.stops.scores) return nearest;
    return `The next cases share one score, and would take it past ${formatCount(wantedTop)}.`;
  }

  return {
    element: box(
      "cl-controls",
      element("label", {}, "Threshold", threshold),
      element("label", {}, topLabel, top),
      box("cl-presets", ...buttons),
      status,
      scaleSwitch(view),
    ),
    show(cut) {
      threshold.value = formatThreshold(cut.threshold);
      top.value = formatCount(totals(whole(cut.counts)).flagged);
      for (const input of [threshold, top]) {
        input.removeAttribute("aria-invalid");
        input.style.setProperty("--cl-characters", String(input.value.length));
      }
      view.data.presets.forEach((preset, index) => {
        buttons[index].setAttribute("aria-pressed", String(preset.threshold === cut.threshold));
      });
      write(status, shortfall(cut));
      [wantedTop, wantedThreshold] = [null, null];
    },
  };
}
