// A Plotly figure, drawn once, under a layer for whatever moves.
// Redrawing the figure on each move manages about 20 frames a second; moving an element, 60.

import { box, element, percent } from "./dom.js";

/** @import {Figure, FigureAxis, Stage} from "./types.js" */

// Fixed margins put the layer exactly on the plotting area, without asking Plotly where it is.
const MARGIN = { l: 58, r: 12, t: 6, b: 42 };
const CONFIG = { staticPlot: true, showSendToCloud: false };

/** @param {FigureAxis} axis */
function fixed(axis) {
  return { ...axis, automargin: false, title: { ...Object(axis.title), font: { size: 13 } } };
}

/** @param {Stage} stage @param {Figure} figure @param {string} description */
export function chart({ host, removed }, figure, description) {
  const { xaxis, yaxis } = figure.layout;
  const canvas = element("div", { class: "cl-canvas", "aria-hidden": "true" });
  const layer = box("cl-layer");
  layer.style.inset = `${MARGIN.t}px ${MARGIN.r}px ${MARGIN.b}px ${MARGIN.l}px`;
  const frame = element("div", { class: "cl-chart", role: "img", "aria-label": description });
  frame.append(canvas, layer);

  host.plotly.then(
    (plotly) => {
      if (removed.aborted) return;
      function draw() {
        const { clientWidth: width, clientHeight: height } = frame;
        if (width === 0) return;
        const layout = {
          ...figure.layout,
          width,
          height,
          margin: { ...MARGIN, autoexpand: false },
          xaxis: fixed(xaxis),
          yaxis: fixed(yaxis),
          font: { size: 12, family: getComputedStyle(frame).fontFamily },
          showlegend: false,
          paper_bgcolor: "rgba(0,0,0,0)",
          plot_bgcolor: "rgba(0,0,0,0)",
        };
        plotly.react(canvas, figure.data, layout, CONFIG);
      }
      const resized = new ResizeObserver(draw);
      resized.observe(frame);
      // No observer runs between a change of layout for paper and the printing.
      window.addEventListener("beforeprint", draw, { signal: removed });
      removed.addEventListener("abort", () => {
        resized.disconnect();
        plotly.purge(canvas);
      });
    },
    () => canvas.replaceChildren("The chart could not be loaded. Refresh the page."),
  );

  const toShare = (/** @type {FigureAxis} */ { range: [from, to] }, /** @type {number} */ value) =>
    (value - from) / (to - from);
  const toValue = (/** @type {FigureAxis} */ { range: [from, to] }, /** @type {number} */ share) =>
    from + share * (to - from);
  return {
    element: frame,
    layer,
    /** Puts a node at a point, or hides it if that is undefined. @param {HTMLElement} node @param {number} x @param {number} y */
    place(node, x, y) {
      node.hidden = Number.isNaN(x + y);
      node.style.left = percent(toShare(xaxis, x));
      node.style.top = percent(1 - toShare(yaxis, y));
    },
    /** A point's place, as shares of the layer from its top left. @param {number} x @param {number} y */
    sharesOf: (x, y) => [toShare(xaxis, x), 1 - toShare(yaxis, y)],
    /** The point at shares of the layer's width and height. @param {number} x @param {number} y */
    pointAt(x, y) {
      return [toValue(xaxis, x), toValue(yaxis, y)];
    },
  };
}
