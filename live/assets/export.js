// The one quiet control that saves a chart or a table.

import { button, element, svg } from "./dom.js";
import { snapshot } from "./snapshot.js";

/** @import {Host, Switches} from "./types.js" */
/** @typedef {(string | number)[][]} Rows */

/**
 * @typedef {object} Exhibit
 * @property {string} name The figure's name in Python, and that of the file.
 * @property {string} title
 * @property {() => Element[]} parts What is in the picture.
 * @property {() => Rows} numbers
 * @property {() => string} [caption]
 * @property {() => Switches} [switches]
 */

const PIXELS_ACROSS = 2400;

function icon() {
  const arrow = svg("path", { d: "M8 2v8M4.5 6.5 8 10l3.5-3.5M3 13.5h10" });
  return svg("svg", { viewBox: "0 0 16 16", "aria-hidden": "true" }, arrow);
}

/**
 * A menu of files, by their labels.
 * @param {string} name @param {string} title
 * @param {[label: string, extension: string, make: () => Blob | Promise<Blob>][]} files
 */
export function menu(name, title, files) {
  const label = `Export: ${title}`;
  const opener = element("summary", { "aria-label": label, title: label }, icon());
  const choices = files.map(([text, extension, make]) =>
    button(text, async () => {
      list.open = false;
      opener.focus();
      const href = URL.createObjectURL(await make());
      element("a", { href, download: `${name}.${extension}` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }),
  );
  const list = element("details", { class: "cl-export" }, opener, element("div", {}, ...choices));
  // Safari gives a button no focus, so the menu would close under the click.
  list.addEventListener("mousedown", (event) => list.open && event.preventDefault());
  list.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && list.contains(relatedTarget))) list.open = false;
  });
  list.addEventListener("keydown", ({ key }) => key === "Escape" && list.removeAttribute("open"));
  return list;
}

/** @param {() => string} draw @returns {Parameters<typeof menu>[2]} */
export function pictures(draw) {
  async function raster() {
    const image = new Image();
    image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(draw())}`;
    await image.decode();
    const scale = Math.min(PIXELS_ACROSS / image.width, (4 * PIXELS_ACROSS) / image.height);
    const canvas = new OffscreenCanvas(scale * image.width, scale * image.height);
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.convertToBlob();
  }
  return [
    ["SVG", "svg", () => new Blob([draw()], { type: "image/svg+xml" })],
    ["PNG", "png", raster],
  ];
}

/** As writers/export.py does: with the mark that Excel needs, and a ' before any formula. @param {Rows} rows */
export function toCsv(rows) {
  const written = (/** @type {string | number} */ cell) =>
    typeof cell === "number"
      ? String(Number.isNaN(cell) ? "" : cell)
      : `"${cell.replace(/^(?=\s*[=+\-@\t\r])(?!-[\d.]+$)/, "'").replaceAll('"', '""')}"`;
  return `\ufeff${rows.map((row) => `${row.map(written).join()}\n`).join("")}`;
}

/**
 * Where Python can draw the figure, the control asks for that. Elsewhere it saves what is shown.
 * @param {Exhibit} exhibit @param {Host} [host]
 */
export function exporter({ name, title, parts, numbers, caption, switches }, host = {}) {
  const { exportFigure } = host;
  if (!exportFigure) {
    return menu(name, title, [
      ...pictures(() => snapshot(parts(), caption?.() ?? "")),
      ["CSV", "csv", () => new Blob([toCsv(numbers())], { type: "text/csv" })],
    ]);
  }
  const label = `Export: ${title}`;
  const opener = element("button", { type: "button", "aria-label": label, title: label }, icon());
  opener.addEventListener("click", () => exportFigure(name, switches?.() ?? {}));
  return element("div", { class: "cl-export" }, opener);
}

/**
 * Gives a panel its control, at the end of its first line.
 * @param {HTMLElement} panel @param {Omit<Exhibit, "parts">} exhibit @param {Host} [host]
 */
export function exported(panel, exhibit, host) {
  panel.firstElementChild?.append(exporter({ ...exhibit, parts: () => [panel] }, host));
  return panel;
}
