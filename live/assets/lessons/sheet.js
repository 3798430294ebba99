// A worksheet and its answer key, to print.

import { box, button, choice, element } from "../dom.js";
import { given, howToAnswer, working } from "./exercise.js";
import { exercisesOf } from "./exercises.js";
import { currentSeed, seedField } from "./seed.js";

/** @import {Exercise} from "./tasks.js" */

/** @param {Exercise} exercise @param {string} number @param {boolean} isKey */
function printed(exercise, number, isKey) {
  const lines = exercise.blanks.map(({ label }) => element("span", { class: "cl-blank" }, label));
  const answers = isKey ? working(exercise) : box("cl-blanks", ...lines);
  return box(
    "cl-printed",
    box("", element("strong", {}, `${number} `), exercise.question),
    given(exercise),
    answers,
  );
}

/** @param {HTMLElement} holder @param {[string, string][]} lessons Each one's key and title. */
export function mountSheet(holder, lessons) {
  const paper = box("cl-stack");
  let isKey = false;
  const ticks = lessons.map(() => element("input", { type: "checkbox", checked: "" }));
  function show() {
    const seed = currentSeed();
    const parts = lessons.flatMap(([key, title], at) => {
      const exercises = exercisesOf(key, seed).map((each, n) =>
        printed(each, `${at + 1}.${n + 1}`, isKey),
      );
      return ticks[at].checked ? [element("h2", {}, `${at + 1}. ${title}`), ...exercises] : [];
    });
    paper.replaceChildren(
      element("h1", {}, `${isKey ? "Answer key" : "Worksheet"}, seed ${seed}`),
      isKey ? "" : box("cl-blanks", element("span", { class: "cl-blank" }, "Name")),
      howToAnswer(
        lessons.flatMap(([key], at) => (ticks[at].checked ? exercisesOf(key, seed) : [])),
      ),
      ...parts,
    );
  }
  const sides = choice("Show", ["Worksheet", "Answer key"], (index) => {
    isKey = index === 1;
    show();
  });
  const chosen = lessons.map(([, title], at) => element("label", {}, ticks[at], title));
  for (const tick of ticks) tick.addEventListener("change", show);
  const controls = box(
    "cl-stack cl-unprinted",
    box(
      "cl-controls",
      seedField(show),
      sides,
      box(
        "cl-presets",
        button("Print", () => print()),
      ),
    ),
    box("cl-controls", ...chosen),
  );
  holder.append(box("cl-view cl-sheet", controls, paper));
}
