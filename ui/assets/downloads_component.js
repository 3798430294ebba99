// Holds a click on a download until the page has taken in every change, so that the file is of
// what the page shows. A click ends the edit of a field, and would otherwise overtake it.

const BUTTON = '[data-testid="stDownloadButton"] button';
const BUSY = '[data-test-script-state]:not([data-test-script-state="notRunning"]), [data-moving]';
// Long enough for Streamlit to say that it has asked for another run.
const QUIET_MS = 300;

/** Without the number of rows, which may be what changes. @param {Element} button */
const labelOf = (button) => (button.textContent ?? "").replace(/[\d,]/g, "");

export default function render() {
  const removal = new AbortController();
  const listening = { capture: true, signal: removal.signal };
  let lastChange = Number.NEGATIVE_INFINITY;
  let isReplaying = false;

  function isSettled() {
    if (document.querySelector(BUSY)) lastChange = performance.now();
    return performance.now() - lastChange > QUIET_MS;
  }

  /** The button may have been drawn anew, or be gone with its answer. @param {string} label */
  function replay(label) {
    if (!isSettled()) return void setTimeout(replay, 50, label);
    const buttons = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(BUTTON)]);
    isReplaying = true;
    buttons.find((each) => labelOf(each) === label && each.checkVisibility())?.click();
    isReplaying = false;
  }

  /** @param {Event} event */
  function noteChange({ target }) {
    if (target instanceof Element && !target.closest(BUTTON)) lastChange = performance.now();
  }

  /** @param {Event} event */
  function hold(event) {
    const button = event.target instanceof Element && event.target.closest(BUTTON);
    if (!button || isReplaying || isSettled()) return;
    event.stopPropagation();
    replay(labelOf(button));
  }

  for (const type of ["change", "pointerup", "keydown"]) {
    document.addEventListener(type, noteChange, listening);
  }
  document.addEventListener("click", hold, listening);
  return () => removal.abort();
}
