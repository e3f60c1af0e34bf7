// A set's text, as units. The server judges them; this only lays them out.

import { el } from '../dom.js';

export const UNITS = 6;
/** Holds the place of a unit that is not yet written. */
const BLANK = '_';

/**
 * The six units of a line, as far as it goes. An unwritten one is empty.
 * @param {string} text
 */
export function unitsOf(text) {
  const words = text.replace(/[\s,;|]*([+>/])[\s,;|]*/g, '$1').match(/[^\s,;|]+/g) ?? [];
  return Array.from({ length: UNITS }, (_, place) => (words[place] === BLANK ? '' : (words[place] ?? '')));
}

/** @param {string[]} units */
export const textOfUnits = (units) =>
  units
    .map((unit) => unit || BLANK)
    .join(' ')
    .replace(/( ?_)+$/, '');

/**
 * The set with a rest in each unwritten unit, because a rest rules out no other order.
 * @param {string} text
 */
export const withRests = (text) => text.replaceAll(BLANK, 'R');

/**
 * Whether every unit is written, up to any concession.
 * @param {string[]} units
 */
export function isWhole(units) {
  const gap = units.indexOf('');
  return gap < 0 || units.slice(0, gap).some((unit) => unit.toLowerCase() === 'concede');
}

/**
 * An order that may break after a joining sign.
 * @param {string} unit
 */
export function order(unit) {
  const parts = unit.match(/[^+>/]*[+>/]|[^+>/]+/g) ?? [];
  return el(
    'span',
    { class: 'orders' },
    parts.flatMap((part) => [part, el('wbr')]),
  );
}
