// The keys that build one unit's order.

import { el } from '../dom.js';

/** @import {BarredAction, NamedAction} from '../types.js' */

/** @type {[string, string[]][]} */
const GROUPS = [
  ['Kicks', ['kick']],
  ['Strikes', ['strike']],
  ['Blocks', ['hand_block', 'x_block', 'knee_block']],
  ['Moves', ['movement']],
];

const MOST_NAMED = 5;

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
    const joined = find(choices, [...codes, code]) ?? (isPressed ? codes.filter((it) => it !== code).join('+') : undefined);
    // An action that cannot join the order takes its place.
    const next = joined ?? find(choices, [code]);
    const onclick = () => next !== undefined && onOrder(next, isFull(next));
    return el(
      'button',
      { type: 'button', id: `key-${code}`, class: next === joined ? null : 'replaces', 'aria-pressed': isPressed, disabled: next === undefined, onclick },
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

/**
 * What the dashed keys do, and why the grey ones are grey.
 * @param {HTMLElement[]} groups from `keypad`
 * @param {string} unit
 * @param {BarredAction[]} barred
 */
export function legend(groups, unit, barred) {
  const has = (/** @type {string} */ selector) => groups.some((group) => group.querySelector(selector));
  const grey = barred.filter(({ action }) => has(`#key-${action}:disabled`));
  const reasons = [...new Set(grey.map(({ why }) => why))].map((reason) => {
    const codes = grey.filter(({ why }) => why === reason).map(({ action }) => action);
    const keys = codes.length === 1 ? `${codes} is` : codes.length > MOST_NAMED ? 'The other keys are' : `${codes.join(', ')} are`;
    return `${keys} grey: ${reason}.`;
  });
  const notes = [has('.replaces') && `A dashed key replaces ${unit.toUpperCase()}.`, ...reasons].filter(Boolean);
  return el('p', { class: 'small faint legend' }, notes.join(' '));
}
