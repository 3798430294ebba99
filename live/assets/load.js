// Imports modules from their text. A cell has no folder to import from, and a request for each
// would keep the dashboard waiting.

/** @param {Record<string, string>} sources @param {string} entry */
export function load(sources, entry) {
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @param {string} name @returns {string} */
  function addressOf(name) {
    const linked = () => sources[name].replace(/(?<=from ")cutline\/[^"]+/g, addressOf);
    addresses[name] ??= URL.createObjectURL(new Blob([linked()], { type: "text/javascript" }));
    return addresses[name];
  }
  // All at once, since each would otherwise be found only when its importer has come.
  const names = [entry, ...Object.keys(sources)];
  return Promise.all(names.map((name) => import(addressOf(name)))).then(([first]) => first);
}
