// Finding a glossary's entries by their names, however those are written.

/** @type {Record<string, string>} */
const SPELLED = {
  i: "1",
  one: "1",
  ii: "2",
  two: "2",
  α: "alpha",
  β: "beta",
  κ: "kappa",
  φ: "phi",
};
// People add these to a name or leave them out.
const OPTIONAL = new Set(
  "a the of what is and or vs versus score coefficient index statistic metric measure value"
    .split(" ")
    .flatMap(wordsOf),
);
const LEAST_LIKENESS = 0.6;

/** Without case, accents, punctuation or a final s. Digits stand alone: "F1" is "f 1". @param {string} text */
function wordsOf(text) {
  const bare = text
    .normalize("NFKD")
    .toLowerCase()
    // The one name that its sign alone tells from another.
    .replace(/\blr\s*[-−]\s*$/, "lr negative")
    .replace(/[\p{M}'’]/gu, "");
  return [...bare.matchAll(/\p{sc=Greek}|[^\P{L}\p{sc=Greek}]+|\d+/gu)].map(([word]) =>
    Object.hasOwn(SPELLED, word) ? SPELLED[word] : word.replace(/(?<=..)s$/, "").replace("z", "s"),
  );
}

/** So that "logloss" is "log loss". @param {string[]} words */
const joined = (words) => words.join("");

/** @typedef {(typed: string[], name: string[]) => number} Fit 0 is no match, and more is better. */

/** Every typed word starts one of the name's. The less that is left over, the better. @type {Fit} */
function isInName(typed, name) {
  const starts = (/** @type {string} */ word) =>
    name.some((each) => (/\d/.test(word) ? each === word : each.startsWith(word)));
  const fits = typed.every(starts) || joined(name).startsWith(joined(typed));
  return fits ? joined(typed).length / joined(name).length : 0;
}

/** As in "precision or sensitivity". @type {Fit} */
function holdsName(typed, name) {
  return name.every((word) => typed.includes(word)) ? joined(name).length : 0;
}

/** Dice's coefficient of the pairs of letters, which forgives a slip in spelling. @type {Fit} */
function isAlike(typed, name) {
  const [first, second] = [typed, name].map(
    (words) => new Set([...joined(words).matchAll(/(?=(..))/g)].map(([, pair]) => pair)),
  );
  const shared = [...first].filter((pair) => second.has(pair)).length;
  const likeness = (2 * shared) / (first.size + second.size);
  return likeness >= LEAST_LIKENESS ? likeness : 0;
}

/**
 * The best first. A looser way to match is tried only if the stricter ones find nothing.
 * @template {{names: string[]}} Entry @param {Entry[]} entries @param {string} text
 */
export function matching(entries, text) {
  if (!text.trim()) return entries;
  const typed = wordsOf(text);
  const needed = typed.filter((word) => !OPTIONAL.has(word));
  /** @type {[Fit, string[]][]} */
  const ways = [
    [isInName, typed],
    [isInName, needed],
    [holdsName, needed],
    [isAlike, needed],
  ];
  for (const [fit, words] of ways) {
    const found = entries
      .map((entry) => ({ entry, by: Math.max(...entry.names.map((n) => fit(words, wordsOf(n)))) }))
      .filter(({ by }) => by > 0);
    if (found.length) return found.sort((a, b) => b.by - a.by).map(({ entry }) => entry);
  }
  return [];
}
