// The rule book whose terms a page speaks in, and the one that this device remembers.

import { api } from '../client.js';
import { signed } from '../controls.js';
import { deviceStorage } from '../storage.js';

/**
 * @import { Entry } from './sheet.js'
 * @typedef {import('../types.js').RuleBookView & {rules?: string | object}} Book `rules` is as a file would have it.
 */

/** @type {Book} What anything that names no book was made under. */
export const PERCENTILE = { name: 'percentile', like: 'percentile', point: 1, ascends_from: null, initiative: false, ranges: ['point blank', 'short', 'long'] };

/** @returns {Book} For whatever is begun next. */
export const usualBook = () => deviceStorage.get('rule book') ?? PERCENTILE;
export const remember = (/** @type {Book} */ chosen) => deviceStorage.set('rule book', chosen);

/** The page's own. */
export let book = usualBook();
export const speak = (/** @type {Book} */ chosen) => void (book = chosen);
export const isD20 = () => book.like !== PERCENTILE.like;

/**
 * @param {unknown} rules
 * @returns {Promise<Book>}
 */
export async function bookOf(rules) {
  if (!rules || rules === PERCENTILE.name) return PERCENTILE;
  /** @type {import('../types.js').CheckedRules} */
  const checked = await api('POST', '/api/tools/rules', { rules });
  return { ...checked.book, rules: checked.rules };
}

/**
 * An entry that is kept apart from any fight says which book it was written under.
 * @param {Entry} entry
 * @returns {Entry}
 */
export const stamped = (entry) => (isD20() ? { ...entry, rules: book.like } : entry);

const unstamped = (/** @type {Entry} */ entry) => Object.fromEntries(Object.entries(entry).filter(([key]) => key !== 'rules'));

/**
 * Such entries, rewritten for a book. The user is asked if any figure cannot keep its meaning.
 * @param {Entry[]} entries
 * @returns {Promise<Entry[]>}
 */
export async function carried(entries, to = book) {
  if (entries.every(({ rules = PERCENTILE.like }) => rules === to.like)) return entries.map(unstamped);
  const { combatants, losses } = await api('POST', '/api/tools/carry', { rules: to.like, combatants: entries });
  const told = losses.length > 8 ? [...losses.slice(0, 6), `And ${losses.length - 6} more.`] : losses;
  if (losses.length === 0 || confirm([`Under the ${to.name} book:`, ...told, 'Go on?'].join('\n'))) return combatants;
  throw new Error('Nothing was changed.');
}

/**
 * @param {number} chance
 * @param {number} [needs] On a d20.
 */
export const target = (chance, needs) => (needs === undefined ? `${chance}%` : needs > 20 ? 'no chance' : `needs ${needs}`);

/** An entry's AC, which is kept descending. */
export const shownAc = (/** @type {any} */ ac) => (book.ascends_from !== null && ac < 10 ? book.ascends_from - ac : ac);

/** The label of something that is added to a roll. It is stored in percent, and typed in the die's own points. */
export const inUnits = (/** @type {string} */ label) => (isD20() ? label : `${label} %`);
export const toPoints = (/** @type {unknown} */ percent) => scaled(String(percent).replace(isD20() ? '%' : '', ''), 1 / book.point);
export const toPercent = (/** @type {string} */ points) => scaled(points, book.point);

/**
 * What is not a plain number is left for the service to read.
 * @param {string} text
 * @param {number} by
 */
const scaled = (text, by) => text.trim().replace(/^([-+]?)(\d+(?:\.\d+)?)$/, (_, sign, digits) => sign + Number((digits * by).toFixed(6)));

/**
 * A field for such a modifier, whose `value` is in percent.
 * @param {string} label
 * @param {string} name
 */
export function modifierField(label, name) {
  const typed = signed(inUnits(label), name);
  return {
    node: typed.node,
    get value() {
      return toPercent(typed.value);
    },
  };
}
