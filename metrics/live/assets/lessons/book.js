// The file of lessons: shows the one that the address names, as in #matrix or #matrix/SEED.

import { setSeed } from "./seed.js";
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

function follow() {
  const [name, ...rest] = location.hash.slice(1).split("/");
  // Unlike decodeURIComponent, this bears a stray per cent sign.
  const seed = new URLSearchParams(`seed=${rest.join("/")}`).get("seed");
  if (seed) setSeed(seed);
  const wanted = articles.find(({ id }) => id === name.replace(/^learn_/, "")) ?? articles[0];
  for (const article of articles) article.hidden = article !== wanted;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${wanted.id}` ? "page" : null;
  }
  document.title = `${wanted.dataset.title} · Cutline`;
  if (!started.has(wanted)) start(wanted);
  started.add(wanted);
  scrollTo(0, 0);
}

addEventListener("hashchange", follow);
follow();
