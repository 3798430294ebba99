// A lesson's question to think over, and its exercises, each checked at once.

import { box, button, element } from "../dom.js";
import { staged } from "../frame.js";
import { given, howToAnswer, isRight, readAnswer, working } from "./exercise.js";
import { exercisesOf } from "./exercises.js";
import { keepInputs, recall, remember } from "./memory.js";
import { dial } from "./parts.js";
import { currentSeed, freshSeed, plainSeed, seedField, setSeed } from "./seed.js";

/** @import {Base} from "../types.js" */
/** @import {Blank, Exercise} from "./tasks.js" */
/** @typedef {{question: string, answers: [string, string][], right: number}} Quiz */
/** @typedef {{element: HTMLElement, mark: () => boolean | null}} Answer Its mark is null if it cannot be read. */

/** @param {boolean} isCorrect */
const verdict = (isCorrect) =>
  element("strong", { "data-right": String(isCorrect) }, isCorrect ? "✓ Right. " : "✗ Not quite. ");

/** @param {Quiz} quiz @param {string} name */
function quizPanel({ question, answers, right }, name) {
  const status = element("div", { role: "status" });
  const choices = answers.map(([text, why], place) => {
    const radio = element("input", { type: "radio", name, value: String(place) });
    radio.addEventListener("input", () => status.replaceChildren(verdict(place === right), why));
    return element("label", {}, radio, text);
  });
  const group = element("div", { role: "radiogroup", "aria-label": question }, ...choices);
  keepInputs(group, `quiz ${name}`);
  return box("cl-panel cl-exercise cl-quiz", element("h2", {}, question), group, status);
}

/** @param {Blank} blank @returns {Answer} */
function typedAnswer(blank) {
  const field = element("input", { type: "text", inputmode: "decimal", autocomplete: "off" });
  const sign = element("strong", { class: "cl-sign" });
  field.addEventListener("input", () => {
    sign.replaceChildren();
    field.ariaInvalid = null;
  });
  return {
    element: box("cl-answer", element("label", {}, blank.label, field), sign),
    mark() {
      const value = readAnswer(field.value, blank.kind);
      field.ariaInvalid = String(!isRight(blank, value));
      if (Number.isNaN(value)) return null;
      sign.textContent = isRight(blank, value) ? "✓" : "✗";
      return isRight(blank, value);
    },
  };
}

/** @param {Exercise} exercise @param {Blank} blank @param {Element} cards @returns {Answer} */
function draggedAnswer({ cases = [] }, blank, cards) {
  const labels = ["flags nothing", ...cases.map(({ score }) => score.toFixed(2))];
  const slider = dial(blank.label, labels, 0, () => {
    for (const [rank, { positive }] of cases.entries()) {
      const cell = rank >= slider.index() ? "" : positive ? "tp" : "fp";
      cards.children[rank].setAttribute("data-cell", cell);
    }
  });
  return { element: slider.element, mark: () => Boolean(blank.lengths?.includes(slider.index())) };
}

/** @param {Exercise} exercise @param {number} place @param {string} name What it is kept under. */
function exercisePanel(exercise, place, name) {
  const [data, said, steps] = [given(exercise), box(""), box("")];
  const answers = exercise.blanks.map((blank) =>
    blank.kind === "threshold" ? draggedAnswer(exercise, blank, data) : typedAnswer(blank),
  );
  function check() {
    remember(`${name} checked`, "yes");
    const marks = answers.map((answer) => answer.mark());
    if (marks.includes(null)) {
      said.textContent = "Put a number in each box, such as 12, 0.65, 65% or 13/20.";
      return;
    }
    const isAllRight = marks.every(Boolean);
    const hasDecimals = exercise.blanks.some(({ kind }) => kind === "share" || kind === "decimal");
    const hint =
      !isAllRight && hasDecimals
        ? "Compare the working below. If it matches yours, keep more digits."
        : "";
    said.replaceChildren(verdict(isAllRight), hint);
    steps.replaceChildren(working(exercise));
  }
  const panel = box(
    "cl-panel cl-exercise",
    element("h2", {}, `${place + 1}. ${exercise.question}`),
    data,
    box("cl-controls cl-wide-dial", ...answers.map((answer) => answer.element)),
    box("cl-presets", button("Check", check)),
    element("div", { role: "status" }, said, steps),
  );
  keepInputs(panel, name);
  if (recall(`${name} checked`)) check();
  // The verdict was on another answer. The working stays, to correct it by.
  panel.addEventListener("input", () => {
    remember(`${name} checked`, "");
    said.replaceChildren();
  });
  panel.addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target instanceof HTMLInputElement) check();
  });
  return panel;
}

export const mount = staged(
  ({ root, removed }, /** @type {Base & {lesson: string, quiz: Quiz}} */ data) => {
    const exercises = box("cl-stack");
    function deal() {
      const seed = plainSeed(currentSeed());
      const dealt = exercisesOf(data.lesson, seed);
      const panels = dealt.map((each, at) =>
        exercisePanel(each, at, `${data.lesson} ${at} “${seed}”`),
      );
      exercises.replaceChildren(howToAnswer(dealt), ...panels);
    }
    const renew = button("New numbers", () => setSeed(freshSeed()));
    root.append(
      quizPanel(data.quiz, data.lesson),
      box(
        "cl-controls",
        seedField(deal, removed),
        box("cl-presets", renew),
        element("small", {}, "A seed, such as your name, fixes the numbers below."),
      ),
      exercises,
    );
  },
);
