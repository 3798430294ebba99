// Building elements. Text only ever enters the page as text nodes, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Record<string, string>} attributes @param {...Node} children */
export function svg(tag, attributes = {}, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @param {string} className @param {...(Node | string)} children */
export function box(className, ...children) {
  return element("div", { class: className }, ...children);
}

/**
 * Sets a node's text. Replacing the text node would have the page's styles matched again.
 * @param {Element} node @param {string} text
 */
export function write(node, text) {
  const only = node.firstChild;
  if (!(only instanceof Text && only === node.lastChild && text)) {
    if (only || text) node.textContent = text;
  } else if (only.data !== text) only.data = text;
}

/** @param {number} share */
export function percent(share) {
  return `${(100 * share).toFixed(3)}%`;
}

/**
 * Where a pointer is within an element, from its left and its bottom edge, as shares.
 * @param {HTMLElement} area @param {PointerEvent} event @returns {[number, number]}
 */
export function pointIn(area, event) {
  const { left, bottom, width, height } = area.getBoundingClientRect();
  return [(event.clientX - left) / width, (bottom - event.clientY) / height];
}

/**
 * Calls `move` from a press on `area` until the pointer is let go, and then `release`.
 * @param {HTMLElement} area
 * @param {(x: number, y: number) => void} move
 * @param {() => void} release
 */
export function onDrag(area, move, release) {
  area.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    area.setPointerCapture(event.pointerId);
    // A touch may be the start of a scroll, so it counts once it moves sideways or lifts.
    if (event.pointerType !== "touch") move(...pointIn(area, event));
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerup"])) {
    area.addEventListener(type, (event) => {
      if (area.hasPointerCapture(event.pointerId)) move(...pointIn(area, event));
    });
  }
  area.addEventListener("lostpointercapture", release);
}

/** @param {string} label @param {() => void} pressed */
export function button(label, pressed) {
  const node = element("button", { type: "button" }, label);
  node.addEventListener("click", pressed);
  return node;
}

/** Buttons of which one is down. @param {string} name @param {string[]} labels @param {(index: number) => void} chosen */
export function choice(name, labels, chosen) {
  const press = (/** @type {number} */ down) =>
    buttons.forEach((node, index) => {
      node.setAttribute("aria-pressed", String(index === down));
    });
  const buttons = labels.map((label, index) =>
    button(label, () => {
      press(index);
      chosen(index);
    }),
  );
  press(0);
  return element(
    "div",
    { class: "cl-presets", role: "group", "aria-label": name },
    name,
    ...buttons,
  );
}
