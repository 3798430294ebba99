// Part of a live view as it stands, as an SVG file on a white ground, with its text as text.

import { svg } from "./dom.js";

const FONT = "Arial, Helvetica, sans-serif";
const MARGIN = 8;
const SIDES = ["top", "right", "bottom", "left"];

/** @type {OffscreenCanvasRenderingContext2D | null} */
let brush = null;

/**
 * A colour in the form that every program reads, which `color-mix` does not give.
 * @param {"fill" | "stroke"} what @param {string} colour @returns {Record<string, string>}
 */
function paint(what, colour, opacity = 1) {
  brush ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!brush || colour === "none") return { [what]: "none" };
  brush.clearRect(0, 0, 1, 1);
  brush.fillStyle = colour;
  brush.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = brush.getImageData(0, 0, 1, 1).data;
  if (!alpha) return { [what]: "none" };
  const shown = ((opacity * alpha) / 255).toFixed(2);
  return { [what]: `rgb(${red},${green},${blue})`, [`${what}-opacity`]: shown };
}

/** @param {Record<string, number>} numbers */
const rounded = (numbers) =>
  Object.fromEntries(Object.entries(numbers).map(([name, n]) => [name, String(+n.toFixed(2))]));

/** @param {DOMRect} area @param {Element[]} shapes */
function clipped({ x, y, width, height }, shapes) {
  const frame = rounded({ x, y, width: Math.max(width, 0), height });
  return [svg("svg", { ...frame, viewBox: Object.values(frame).join(" ") }, ...shapes)];
}

/** @param {string} text @param {DOMRect} area @param {CSSStyleDeclaration} style */
function line(text, area, style) {
  const size = Number.parseFloat(style.fontSize);
  const [x, y] = [area.x + area.width / 2, area.y + area.height / 2];
  const looks = { "font-weight": style.fontWeight, "text-anchor": "middle" };
  /** @type {Record<string, string>} */
  const turn = style.writingMode.startsWith("vertical")
    ? { transform: `rotate(-90 ${x} ${y})` }
    : {};
  const place = rounded({ x, y: y + 0.35 * size, "font-size": size });
  // A control character would make the file unreadable.
  const words = document.createTextNode(text.replace(/\p{Cc}/gu, " ").trim());
  return svg("text", { ...place, ...looks, ...turn, ...paint("fill", style.color) }, words);
}

/** One element for each line that a text is broken into. @param {Text} node @param {CSSStyleDeclaration} style */
function lines(node, style) {
  const [range, found] = [new Range(), /** @type {Element[]} */ ([])];
  const text = node.data.trimEnd();
  let start = text.search(/\S/);
  for (let end = start + 1; start >= 0 && end <= text.length; end++) {
    range.setStart(node, start);
    range.setEnd(node, Math.min(end + 1, text.length));
    const areas = [...range.getClientRects()].filter(({ width, height }) => width * height > 0);
    const [first, last] = [areas[0], areas[areas.length - 1]];
    const isBroken = first && Math.abs(last.y - first.y) > 2;
    if (!first || !(isBroken || end === text.length)) continue;
    range.setEnd(node, end);
    found.push(line(text.slice(start, end), range.getBoundingClientRect(), style));
    start = end;
  }
  return found;
}

/** @param {DOMRect} area @param {CSSStyleDeclaration} style */
function box({ x, y, width, height, right, bottom }, style) {
  const radius = style.borderRadius.endsWith("%")
    ? width / 2
    : Number.parseFloat(style.borderRadius);
  const frame = rounded({ x, y, width, height, rx: radius || 0 });
  const borders = SIDES.map((side) => {
    const of = (/** @type {string} */ what) => style.getPropertyValue(`border-${side}-${what}`);
    const dashes = { dashed: "7 4", dotted: "3 3" }[of("style")] ?? "none";
    const looks = { "stroke-width": of("width"), "stroke-dasharray": dashes };
    return of("width") === "0px" ? null : { ...paint("stroke", of("color")), ...looks };
  });
  const fill = paint("fill", style.backgroundColor);
  if (borders.every(Boolean)) return [svg("rect", { ...frame, ...fill, ...borders[0] })];
  const corners = [`${x} ${y}`, `${right} ${y}`, `${right} ${bottom}`, `${x} ${bottom}`];
  return [
    ...(fill.fill === "none" ? [] : [svg("rect", { ...frame, ...fill })]),
    ...borders.flatMap((looks, at) =>
      looks ? [svg("path", { d: `M${corners[at]}L${corners[(at + 1) % 4]}`, ...looks })] : [],
    ),
  ];
}

/** What CSS puts before an element: a comma, or a legend's line. @param {Element} node @param {DOMRect} area */
function before(node, { x, y, height }) {
  const style = getComputedStyle(node, "::before");
  const size = Number.parseFloat(style.fontSize);
  if (style.content === '","') return [line(",", new DOMRect(x, y, 0.28 * size, height), style)];
  const width = style.content === '""' ? Number.parseFloat(style.width) : 0;
  return width ? box(new DOMRect(x, y + height / 2, width, 0), style) : [];
}

/** @param {SVGGeometryElement} shape */
function copied(shape) {
  const [style, matrix] = [getComputedStyle(shape), shape.getScreenCTM() ?? new DOMMatrix()];
  const { a, d, e, f } = matrix;
  const looks = {
    ...paint("fill", style.fill, Number(style.fillOpacity)),
    ...paint("stroke", style.stroke),
    "stroke-width": style.strokeWidth,
    "stroke-dasharray": style.strokeDasharray,
    "stroke-linejoin": "round",
  };
  const points = shape.getAttribute("points")?.replaceAll(" ", "L").replaceAll(",", " ");
  const path = shape.getAttribute("d") ?? (points ? `M${points}` : "");
  if (style.vectorEffect === "none") {
    return svg("path", { d: path, transform: `matrix(${a} 0 0 ${d} ${e} ${f})`, ...looks });
  }
  // Few programs keep a stretched line's width, so the points are moved instead.
  const moved = path.replace(/([MLHV])([^A-Z]+)/g, (_, command, numbers) => {
    const [first, second] = numbers.split(" ").map(Number);
    const [x, y] = [a * first + e, d * (second ?? first) + f].map((n) => n.toFixed(2));
    return command + ({ H: x, V: y }[String(command)] ?? `${x} ${y}`);
  });
  return svg("path", { d: moved, ...looks });
}

/** @param {Element} node @returns {Element[]} */
function shapesOf(node) {
  const [style, area] = [getComputedStyle(node), node.getBoundingClientRect()];
  if (style.display === "none" || style.visibility === "hidden") return [];
  let shapes =
    node instanceof SVGGeometryElement
      ? [copied(node)]
      : [
          ...box(area, style),
          ...before(node, area),
          ...[...node.childNodes].flatMap((child) =>
            child instanceof Element ? shapesOf(child) : lines(/** @type {Text} */ (child), style),
          ),
        ];
  if (node instanceof SVGSVGElement) shapes = clipped(area, shapes);
  if (style.clipPath.startsWith("inset")) {
    const [, right = 0, , left = right] = (style.clipPath.match(/-?[\d.]+(e-?\d+)?/g) ?? []).map(
      (share) => (area.width * Number(share)) / 100,
    );
    shapes = clipped(
      new DOMRect(area.x + left, area.y, area.width - left - right, area.height),
      shapes,
    );
  }
  return style.opacity === "1" ? shapes : [svg("g", { opacity: style.opacity }, ...shapes)];
}

/** @param {Element[]} parts @param {string} caption */
export function snapshot(parts, caption) {
  const [last, note] = [parts[parts.length - 1], document.createElement("small")];
  note.textContent = caption;
  note.className = "cl-caption";
  last.append(note);
  // Put back before the browser paints again.
  for (const part of parts) part.classList.add("cl-paper");
  const areas = parts.map((part) => part.getBoundingClientRect());
  const shapes = parts.flatMap(shapesOf);
  for (const part of parts) part.classList.remove("cl-paper");
  note.remove();

  const [x, y] = [areas[0].x - MARGIN, areas[0].y - MARGIN];
  const width = areas[0].width + 2 * MARGIN;
  const frame = rounded({ x, y, width, height: areas[areas.length - 1].bottom + MARGIN - y });
  const size = {
    width: frame.width,
    height: frame.height,
    viewBox: Object.values(frame).join(" "),
  };
  const ground = svg("rect", { ...frame, fill: "#fff" });
  const whole = svg("svg", { ...size, "font-family": FONT }, ground, ...shapes);
  return new XMLSerializer().serializeToString(whole);
}
