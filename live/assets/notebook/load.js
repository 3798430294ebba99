// Imports modules from their text. A cell has no folder to import from, and no import map.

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
  return import(addressOf(entry));
}
