// The file of lessons: shows the one that the address names, as in #matrix or #matrix/SEED.

import { currentSeed, KEY, setSeed } from "./seed.js";
import { mountSheet } from "./sheet.js";

const articles = [...document.querySelectorAll("article")];
const started = new Set();

/** @param {HTMLElement} article */
async function start(article) {
  if (article.id === "sheet") {
    const lessons = articles.filter((each) => "hasExercises" in each.dataset);
    mountSheet(
      article,
      lessons.map(({ id, dataset }) => [id, dataset.title ?? id]),
    );
  }
  for (const holder of article.querySelectorAll("[data-module]")) {
    const { mount } = await import(`cutline/${holder.getAttribute("data-module")}.js`);
    mount(holder, JSON.parse(holder.nextElementSibling?.textContent ?? ""), {});
  }
}

/** @param {string} text */
function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    // A per cent sign that was meant as one.
    return text;
  }
}

/** An address that names a seed names the one in force. */
function writeSeed() {
  const [name, seed] = location.hash.split("/");
  if (seed) history.replaceState(null, "", `${name}/${encodeURIComponent(currentSeed())}`);
}

function follow() {
  const [name, ...rest] = location.hash.slice(1).split("/");
  if (rest.join("")) setSeed(decoded(rest.join("/")));
  const key = name.toLowerCase().replace(/^learn_/, "");
  const wanted = articles.find(({ id }) => id === key) ?? articles[0];
  for (const article of articles) article.hidden = article !== wanted;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${wanted.id}` ? "page" : null;
  }
  document.title = `${wanted.dataset.title} · Cutline`;
  if (!started.has(wanted)) start(wanted);
  started.add(wanted);
  scrollTo(0, 0);
}

addEventListener(KEY, writeSeed);
addEventListener("hashchange", follow);
follow();
