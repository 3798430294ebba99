// The matrix of many classes, without the switches that the lesson does not speak of.

import { mount as mountMatrix } from "../classes.js";

/** @type {typeof mountMatrix} */
export function mount(parent, data, host) {
  parent.classList.add("cl-digits");
  return mountMatrix(parent, data, host);
}
