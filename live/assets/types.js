// The data that live/payload.py sends, and the contract between the view and its parts.

/** @typedef {"tp" | "fp" | "fn" | "tn"} Cell */
/** @typedef {Record<Cell, number>} Counts */
/** @typedef {Partial<Counts>} Terms How many times each cell counts in a sum. */

/**
 * A threshold with its exact counts, and its place on the score axis from 0 to 1. With two
 * cuts, the cases from `lower` up to it are reviewed.
 * @typedef {{threshold: number, position: number, counts: Counts, money: Counts | null, lower?: Cut}} Cut
 */

/**
 * @typedef {object} Ratio
 * @property {string} name
 * @property {string} meaning
 * @property {string} formula
 * @property {Terms} numerator
 * @property {Terms} denominator
 * @property {string} undefinedWhen
 * @property {boolean} asPercent
 * @property {string} aside
 */

/**
 * A metric that is no ratio of two sums. A quotient has the cells `over` and `under` its line.
 * One that is the same at every threshold is `fixed`, as text.
 * @typedef {object} Measure
 * @property {string} name
 * @property {string} meaning
 * @property {string} formula
 * @property {boolean} asPercent
 * @property {Cell[]} [over]
 * @property {Cell[]} [under]
 * @property {Reading} [fixed]
 */

/** @typedef {{value: string, interval: string, why: string}} Reading What a tile says. */

/**
 * @typedef {object} StopData
 * @property {number[]} thresholds From flagging everything to flagging nothing.
 * @property {1 | -1} sign -1 if low scores are flagged, so that the thresholds fall.
 * @property {number[]} positions
 * @property {number[]} tp
 * @property {number[]} fp
 * @property {Record<Cell, number[]> | null} money The cost in each cell, if costs are set.
 * @property {number[]} grid Indices of the round thresholds that a drag snaps to.
 * @property {number[] | null} scores Every distinct score times `sign`, if every cut is among the stops.
 */

/**
 * @typedef {object} Scale
 * @property {{left: number[], right: number[], start: number[], positives: number[], negatives: number[]}} bars
 * @property {{position: number, label: string}[]} ticks
 * @property {string} name
 * @property {boolean} stretched
 * @property {boolean} isProbability
 */

/** @typedef {{range: [number, number], isLog: boolean, title: string, ticks: [number, string][]}} FigureAxis */
/** @typedef {{name: string, path: string, colour: string, width: number, dashes: string, fill: {closing: string, colour: string} | null}} Line */
/** @typedef {{text: string, x: number, y: number, anchor: string[]}} Label */
/** @typedef {{x: FigureAxis, y: FigureAxis, lines: Line[], labels: Label[]}} Figure */

/**
 * @typedef {object} CurveData
 * @property {string} name
 * @property {string} title
 * @property {string} x The key of the ratio along the x axis.
 * @property {string} y
 * @property {string | null} area
 * @property {string} interval
 * @property {string} meaning
 * @property {string | null} whyNone
 * @property {Figure} figure
 */

/** @typedef {{lines: {key: string, colour: string, dash: string}[], figure: Figure}} TradeOff */
/** @typedef {{term: string, plain: string, name: string, colour: string}} Outcome */
/** @typedef {"threshold" | "flagged" | "passed" | "total" | "positives" | "tp" | "fp"} Slot */

/** @typedef {{outcomes: Record<Cell, Outcome>, ratios: Record<string, Ratio>, measures?: Record<string, Measure>}} Base What every view gets. */
/** @typedef {{figure: Figure, recommended: number | null}} CostData */
/** @typedef {{curves: CurveData[], tradeOff: TradeOff | null, cost: CostData | null}} Charts */
/** @typedef {Base & ModelData} Payload */
/** @typedef {{tp: number, fp: number, ends: Record<string, [number, number] | [null, null]>}} KnownIntervals */

/**
 * @typedef {object} ModelData
 * @property {number} threshold
 * @property {number} positives
 * @property {number} negatives
 * @property {string} model
 * @property {string} positive
 * @property {string} negative
 * @property {string} cases What the cases are called.
 * @property {string} currency
 * @property {(string | {slot: Slot, one?: string, many?: string})[]} headline
 * @property {string[]} tiles
 * @property {boolean} [isSelective] The labels depend on the score, so rates would mislead.
 * @property {{known: KnownIntervals | null} | null} intervals Null if the tiles show none. `known` has those that need Python.
 * @property {{label: string, threshold: number, help: string}[]} presets
 * @property {StopData} stops
 * @property {number | null} [reviewFrom] The lower of two cuts.
 * @property {boolean} [oneScale] Whether both classes' bars start out on one scale.
 * @property {Scale | null} scale Null for predicted classes, which have no threshold.
 */

/** @typedef {{mark: string, name: string, x: number, y: number}} Marker An option, on the chart. */
/** @typedef {{figure: Figure, markers: Marker[], reviewCost: number, hasHeadline: boolean}} Deciding */

/** @typedef {{threshold: number} | {top: number}} Wish */

/**
 * What the view needs from the page around it.
 * @typedef {object} Host
 * @property {(threshold: number, reviewFrom?: number) => void} [commit] The user has settled on a threshold.
 * @property {(wish: Wish) => void} [ask] The counts are not among the stops; the answer is new stops.
 * @property {(cell: Cell | [number, number]) => void} [showRows]
 * @property {(label: string) => void} [openLabel] One of several labels is to be judged on its own.
 * @property {(name: string, switches: Switches) => void} [exportFigure] Python is to draw it.
 */

/** @typedef {{share_of?: string, order?: string, one_scale?: boolean}} Switches */

/** @typedef {{root: HTMLElement, host: Host, removed: AbortSignal}} Stage */
/** @typedef {{answer: (payload: Payload) => void, remove: () => void}} Mounted */

/**
 * @typedef {object} Thumb
 * @property {() => Cut} current
 * @property {(cut: Cut) => void} hold Show a cut while the pointer is down.
 * @property {(cut: Cut, delay?: number) => void} choose Show a cut and commit it.
 */

/**
 * What a part of a view with a threshold can see and do.
 * @typedef {object} Context
 * @property {Payload} data
 * @property {import("./stops.js").Stops} stops
 * @property {HTMLElement} root
 * @property {Host} host
 * @property {AbortSignal} removed
 * @property {Thumb["current"]} current
 * @property {Thumb["hold"]} hold
 * @property {Thumb["choose"]} choose
 * @property {() => void} release
 * @property {Thumb | null} lower The thumb of the lower cut, if there are two.
 * @property {(wish: Wish) => void} request
 * @property {() => string} caption The model and the threshold, for a saved chart.
 * @property {(ratio: Ratio | null) => void} highlight
 */

/** @typedef {{element: HTMLElement, show: (cut: Cut) => void}} Part */

export {};
