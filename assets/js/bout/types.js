// The shapes that the server sends for a bout. docs/api-bout.md describes them.

/** @typedef {'challenger' | 'incumbent'} Corner */
/**
 * @template T
 * @typedef {Record<Corner, T>} Pair
 */
/** @typedef {import('../dom.js').Line} Line */
/**
 * @typedef {object} Position
 * @property {Pair<number>} dpt
 * @property {{range: 'arm' | 'kick' | 'out', down: Pair<number>, hold: {holder: Corner} | null}} stance
 * @property {number} sets
 * @property {number} units
 * @property {{winner: Corner | null, by: string} | null} outcome
 */
/** @typedef {{type: string, monk?: Corner, damage?: number}} Happening */
/** @typedef {{set: number, unit: number, orders: Pair<string> | null, state: Position, events: Happening[], lines: Line[]}} Scene */
/** @typedef {{name: string, called: string, level: number, dpt: number, dpg: number, remarks: string[], peril: string | null, awaited: boolean, bill: string | null}} Monk */
/** @typedef {{order: string, deals: number, takes: number, sweeps: boolean, swept: boolean}} Alternative */
/** @typedef {{type: 'write'} | {type: 'change', keep: Alternative, choices: Alternative[]} | {type: 'decide', question: string}} Prompt */
/** @typedef {{corner: Corner, words: string | null, prompt: Prompt | null, set: string[] | null, standing: Record<string, string>, yielding: boolean}} You */
/** @typedef {{corner: Corner, style: string, to_the_death: boolean}} Computer */
/**
 * @typedef {object} Advice
 * @property {number} value
 * @property {string} drawn
 * @property {{orders: string, weight: number}[]} plans
 * @property {number} plans_mixed
 * @property {Pair<{order: string, weight: number}[][]>} units
 * @property {string[]} small_print
 */
/**
 * @typedef {object} View
 * @property {'writing' | 'unfolding' | 'over'} phase
 * @property {{name: string, switches: {order_changes: boolean}}} book
 * @property {Computer | null} computer
 * @property {boolean} advice
 * @property {Position} state
 * @property {Pair<Monk>} monks
 * @property {string | null} verdict
 * @property {You | null} you
 */
/** @typedef {{title: string, columns: string[], rows: string[][], notes: string[]}} Card */
/** @typedef {{code: string, name: string, kind: string}} Action */
/** @typedef {{actions: Action[], orders: string[], cards: Card[]}} Reference */
/** @typedef {{units: string[], faults: import('../dom.js').Fault[], warnings: {unit: number, text: string}[], choices: string[][]}} Draft */
/** @typedef {(action: Record<string, unknown>) => Promise<unknown>} Act */

/** @type {Corner[]} */
export const CORNERS = ['challenger', 'incumbent'];

/**
 * @param {Corner} corner
 * @returns {Corner}
 */
export const other = (corner) => (corner === 'challenger' ? 'incumbent' : 'challenger');
