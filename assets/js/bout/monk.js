// The form for one monk: ready-made, rolled, or typed in.

import { api } from '../client.js';
import { button, field } from '../controls.js';
import { el, fill } from '../dom.js';

/** @import {Monk, OfferedMonk} from '../types.js' */

const SCORES = { str: 'Str', con: 'Con', dex: 'Dex', int: 'Int', level: 'Level' };

/**
 * A control is named by its table and key, as in `challenger.str`, so that a fault finds it.
 * @param {{name: string}} control
 */
const keyOf = ({ name }) => name.slice(name.indexOf('.') + 1);

/** @param {(HTMLInputElement | HTMLSelectElement)[]} controls */
export const values = (controls) => Object.fromEntries(controls.map((it) => [keyOf(it), it.value]));

/**
 * @param {string} corner
 * @param {OfferedMonk[]} monks
 * @param {number} first the one to start with
 * @param {Monk | null} [own] stands in place of that one
 */
export function monkForm(corner, monks, first, own) {
  const name = el('input', { name: `${corner}.name`, required: true, autocomplete: 'off' });
  const scores = Object.keys(SCORES).map((key) => el('input', { name: `${corner}.${key}`, inputmode: 'numeric', required: true }));
  const about = el('p', { class: 'small faint about' });
  const pick = el(
    'select',
    { onchange: take },
    monks.map((monk, place) =>
      el('option', { selected: place === first }, `${monk.name}: DPT ${monk.dpt}, DPG ${monk.dpg}`),
    ),
    el('option', {}, 'A monk of your own'),
  );
  function take() {
    /** @type {Record<string, string | number> | undefined} */
    const monk = monks.at(pick.selectedIndex);
    for (const input of [name, ...scores]) input.value = String(monk?.[keyOf(input)] ?? '');
    fill(about, monk?.about);
  }
  /** @param {Record<string, string | number>} figures */
  function makeOwn(figures) {
    for (const input of [name, ...scores]) input.value = String(figures[keyOf(input)] ?? input.value);
    pick.selectedIndex = monks.length;
    fill(about);
  }
  for (const input of scores) input.addEventListener('input', () => makeOwn({}));
  take();
  if (own) makeOwn(own);
  const roll = async () => makeOwn(await api('POST', '/api/tools/monk'));
  const element = el(
    'section',
    { class: `card stack ${corner}`, role: 'group', 'aria-label': `The ${corner}` },
    el('h2', {}, `The ${corner}`),
    field('Ready-made', pick),
    field('Name', name),
    el(
      'div',
      { class: 'scores', 'data-failures': true },
      Object.values(SCORES).map((label, place) => field(label, scores[place])),
    ),
    about,
    el('div', {}, button('Roll his scores', roll, { 'data-repeats': true })),
  );
  return { element, read: () => values([name, ...scores]) };
}
