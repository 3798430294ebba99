// Starts the report's views and figures, each from the data that stands beside it.

/** @typedef {{react: (holder: HTMLElement, data: object[], layout: object, config: object) => void}} Plotly */

const { Plotly: plotly } = /** @type {{Plotly: Plotly}} */ (/** @type {unknown} */ (window));

const CONFIG = { staticPlot: true, showSendToCloud: false };

/** @param {Element} holder */
const dataOf = (holder) => JSON.parse(holder.nextElementSibling?.textContent ?? "");

// Registered before the charts' own listeners, which must find the page laid out for paper.
addEventListener("beforeprint", () => document.body.classList.add("printing"));
addEventListener("afterprint", () => document.body.classList.remove("printing"));

for (const holder of document.querySelectorAll("[data-module]")) {
  const { mount } = await import(`cutline/${holder.getAttribute("data-module")}.js`);
  mount(holder, dataOf(holder), {});
}

for (const holder of /** @type {NodeListOf<HTMLElement>} */ (
  document.querySelectorAll(".figure")
)) {
  const { data, layout } = dataOf(holder);
  const font = { family: getComputedStyle(holder).fontFamily };
  function draw() {
    const size = { width: holder.clientWidth, height: holder.clientHeight };
    plotly.react(holder, data, { ...layout, ...size, font }, CONFIG);
  }
  new ResizeObserver(draw).observe(holder);
  addEventListener("beforeprint", draw);
}

export {};
