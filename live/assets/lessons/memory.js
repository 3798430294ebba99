// What a learner has entered. It outlives a view, which the dashboard draws anew on every visit.

/** Stands in where a browser refuses storage to a file. @type {Map<string, string>} */
const held = new Map();

/** @typedef {"sessionStorage" | "localStorage"} Place For this tab, or for the whole browser. */

/** @param {string} name @param {Place} place */
export function recall(name, place = "sessionStorage") {
  try {
    return held.get(name) ?? window[place].getItem(`cutline-${name}`) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} name @param {string} text @param {Place} place */
export function remember(name, text, place = "sessionStorage") {
  held.set(name, text);
  try {
    window[place].setItem(`cutline-${name}`, text);
  } catch {
    // It then lasts until the page is loaded again.
  }
}

/** Enters again what these inputs last held under this name. @param {HTMLElement} form @param {string} name */
export function keepInputs(form, name) {
  for (const [place, input] of [...form.querySelectorAll("input")].entries()) {
    const isRadio = input.type === "radio";
    const key = isRadio ? name : `${name} ${place}`;
    const kept = recall(key);
    if (kept && (!isRadio || kept === input.value)) {
      Object.assign(input, isRadio ? { checked: true } : { value: kept });
      input.dispatchEvent(new Event("input"));
    }
    input.addEventListener("input", () => remember(key, input.value));
  }
}
