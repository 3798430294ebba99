// Seeded draws, so that one seed gives the same exercises in every browser.

/** @typedef {{score: number, positive: boolean}} Case */

export class Chance {
  #state = 2166136261;

  /** FNV-1a of the seed. @param {string} seed */
  constructor(seed) {
    for (const byte of new TextEncoder().encode(seed)) {
      this.#state = Math.imul(this.#state ^ byte, 16777619);
    }
  }

  /** From 0 up to 1: a counter, through MurmurHash3's finaliser. */
  share() {
    this.#state = (this.#state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. @param {number} low @param {number} high */
  whole(low, high) {
    return low + Math.floor(this.share() * (high - low + 1));
  }

  /** @template T @param {T[]} choices */
  among(choices) {
    return choices[this.whole(0, choices.length - 1)];
  }

  counts() {
    const [tp, fn] = [this.whole(20, 80), this.whole(5, 40)];
    return { tp, fn, fp: this.whole(10, 90), tn: this.whole(300, 900) };
  }

  /**
   * From the highest score down, with no ties. The first is positive, and the order imperfect.
   * @param {number} size @param {number} positives @returns {Case[]}
   */
  cases(size, positives) {
    const band = Math.floor(90 / size);
    for (;;) {
      const merits = Array.from({ length: size }, (_, rank) => rank / size + 1.2 * this.share());
      const cut = merits.toSorted((a, b) => a - b)[positives - 1];
      const cases = merits.map((merit, rank) => ({
        score: (95 - band * rank - this.whole(0, band - 2)) / 100,
        positive: merit <= cut,
      }));
      if (cases[0].positive && cases.slice(0, positives).some((c) => !c.positive)) return cases;
    }
  }
}
