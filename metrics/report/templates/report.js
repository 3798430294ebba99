// Starts the report's views and figures, each from the data that stands beside it.

/** @import {Plotly} from "../../live/assets/types.js" */

const { Plotly: plotly } = /** @type {{Plotly: Plotly}} */ (/** @type {unknown} */ (window));

/** @param {Element} holder */
const dataOf = (holder) => JSON.parse(holder.nextElementSibling?.textContent ?? "");

for (const holder of document.querySelectorAll("[data-module]")) {
  const { mount } = await import(`cutline/${holder.getAttribute("data-module")}.js`);
  mount(holder, dataOf(holder), { plotly: Promise.resolve(plotly) });
}

for (const holder of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll(".figure")
)) {
  const { data, layout } = dataOf(holder);
  const config = { staticPlot: true, responsive: true, showSendToCloud: false };
  plotly.react(holder, data, { ...layout, font: { family: "system-ui, sans-serif" } }, config);
}

export {};
