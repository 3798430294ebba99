// The file of lessons: shows the one that the address names, as in #matrix or #matrix/SEED.

import { CHANGED, currentSeed, setSeed } from "./seed.js";
import { mountSheet } from "./sheet.js";

const articles = [...document.querySelectorAll("article")];
/** How far down each article was left, once it has been shown. @type {Map<HTMLElement, number>} */
const scrolled = new Map();
/** @type {HTMLElement | undefined} */
let shown;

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

/** An address that names a seed names the one in force. Its entry is marked as visited. */
function writeSeed() {
  const [name, seed] = location.hash.split("/");
  const address = seed ? `${name}/${encodeURIComponent(currentSeed())}` : null;
  history.replaceState("visited", "", address);
}

function follow() {
  const [name, ...rest] = location.hash.slice(1).split("/");
  // Back and Forward change the lesson alone, since the seed in an old address may be out of date.
  const isReturn = shown && history.state === "visited";
  if (rest.join("") && !isReturn) setSeed(decoded(rest.join("/")));
  writeSeed();
  if (shown) scrolled.set(shown, scrollY);
  const key = name.toLowerCase().replace(/^learn_/, "");
  const wanted = articles.find(({ id }) => id === key) ?? articles[0];
  for (const article of articles) article.hidden = article !== wanted;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${wanted.id}` ? "page" : null;
  }
  document.title = `${wanted.dataset.title} · Cutline`;
  if (!scrolled.has(wanted)) start(wanted);
  scrollTo(0, isReturn ? (scrolled.get(wanted) ?? 0) : 0);
  shown = wanted;
}

history.scrollRestoration = "manual";
addEventListener(CHANGED, writeSeed);
addEventListener("hashchange", follow);
follow();
