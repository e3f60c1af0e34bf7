// The keys that build one unit's order.

import { el } from '../dom.js';

/** @import {NamedAction} from '../types.js' */

/** @type {[string, string[]][]} */
const GROUPS = [
  ['Kicks', ['kick']],
  ['Strikes', ['strike']],
  ['Blocks', ['hand_block', 'x_block', 'knee_block']],
  ['Moves', ['movement']],
];

/**
 * The legal order that is made of just these actions. Two strikes keep the sequence given.
 * @param {string[]} choices
 * @param {string[]} codes
 */
function find(choices, codes) {
  const sorted = [...codes].sort().join();
  return (
    choices.find((order) => order === codes.join('+')) ??
    choices.find((order) => order.split('+').sort().join() === sorted)
  );
}

/**
 * @param {NamedAction[]} actions
 * @param {string} unit as it now stands
 * @param {string[]} choices the orders that it may become
 * @param {(order: string, isFull: boolean) => void} onOrder `isFull` if no action could be added to it
 */
export function keypad(actions, unit, choices, onOrder) {
  const codes = unit.toUpperCase().split('+').filter(Boolean);
  /** @param {string} order */
  const isFull = (order) => order !== '' && !actions.some(({ code }) => find(choices, [...order.split('+'), code]));

  /** @param {NamedAction} action */
  function key({ code, name }) {
    const isPressed = codes.includes(code);
    // A second tap doubles a strike, and takes anything else away.
    const next = find(choices, [...codes, code]) ?? (isPressed ? codes.filter((it) => it !== code).join('+') : undefined);
    const onclick = () => next !== undefined && onOrder(next, isFull(next));
    return el(
      'button',
      { type: 'button', id: `key-${code}`, 'aria-pressed': isPressed, disabled: next === undefined, onclick },
      el('b', {}, code),
      ' ',
      el('span', {}, name),
    );
  }

  return GROUPS.map(([title, kinds]) =>
    el(
      'div',
      { class: 'keys', role: 'group', 'aria-label': title },
      actions.filter(({ kind }) => kinds.includes(kind)).map(key),
    ),
  );
}
