// Starts the report's views, each from the data that stands beside it.

// Registered before the charts' own listeners, which must find the page laid out for paper.
addEventListener("beforeprint", () => document.body.classList.add("printing"));
addEventListener("afterprint", () => document.body.classList.remove("printing"));

/** @param {string} name */
const load = (name) => import(`cutline/${name}.js`);

for (const holder of document.querySelectorAll("[data-module]")) {
  const { mount } = await load(holder.getAttribute("data-module") ?? "");
  mount(holder, JSON.parse(holder.nextElementSibling?.textContent ?? ""), {});
}

const { offerFiles } = await load("attached");
for (const holder of document.querySelectorAll("[data-files]")) offerFiles(holder);

export {};
