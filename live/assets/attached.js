// The files that the report carries for its still figures and its tables.

import { menu, pictures } from "./export.js";

/** @type {Record<string, string>} */
const NAMES = { csv: "CSV", xlsx: "Excel", md: "Markdown", tex: "LaTeX" };

/** @param {string} packed */
function unpacked(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).blob();
}

/** @param {HTMLElement} holder */
export function offerFiles(holder) {
  /** @type {{name: string, files: Record<string, string>}} */
  const { name, files } = JSON.parse(holder.dataset.files ?? "");
  const address = holder.querySelector("img")?.getAttribute("src");
  const offered = address
    ? pictures(() => decodeURIComponent(address.slice(address.indexOf(",") + 1)))
    : [];
  for (const [kind, packed] of Object.entries(files)) {
    offered.push([NAMES[kind], kind, () => unpacked(packed)]);
  }
  const title = holder.querySelector("figcaption")?.textContent ?? `table of ${name}`;
  holder.append(menu(name, title.replaceAll("_", " "), offered));
}
