// Holds a click on a download until the server has taken in every change, so that the file is of
// what the page shows. A click ends the edit of a field, and would otherwise overtake it.
// wait_for_changes in ui/views/downloads.py is the other end.

const BUTTON = '[data-testid="stDownloadButton"] button';
const RUNNING = '[data-test-script-state]:not([data-test-script-state="notRunning"])';
const POLL_MS = 20;

/** @typedef {{data: {heard: number}, setStateValue: (name: string, value: unknown) => void}} Component */

/** @type {Component} */
let server;
let isReplaying = false;

/** Without the number of rows, which may be what changes. @param {Element} button */
const labelOf = (button) => (button.textContent ?? "").replace(/[\d,]/g, "");

const pause = () => new Promise((resume) => setTimeout(resume, POLL_MS));

/** Messages keep their order, so the answer to this one follows those to all earlier changes. */
async function acknowledgement() {
  while (document.querySelector("[data-moving]")) await pause();
  // Streamlit sends a change on its next timer, and this must not go in the same message.
  await pause();
  const asked = performance.now();
  server.setStateValue("asked", asked);
  while (server.data.heard < asked || document.querySelector(RUNNING)) await pause();
}

/** @param {Event} event */
async function hold(event) {
  const pressed = event.target instanceof Element && event.target.closest(BUTTON);
  if (!pressed || isReplaying) return;
  event.stopPropagation();
  const label = labelOf(pressed);
  await acknowledgement();
  // The button may have been drawn anew, or be gone with its answer.
  const buttons = /** @type {HTMLElement[]} */ ([pressed, ...document.querySelectorAll(BUTTON)]);
  isReplaying = true;
  buttons.find((each) => labelOf(each) === label && each.checkVisibility())?.click();
  isReplaying = false;
  // The button is disabled for a moment and loses the focus, without which Escape closes nothing.
  /** @type {HTMLElement | null} */ (pressed.closest('[role="dialog"]'))?.focus();
}

/** Called again with each answer. @param {Component} component */
export default function render(component) {
  server = component;
  document.addEventListener("click", hold, true);
  return () => document.removeEventListener("click", hold, true);
}
