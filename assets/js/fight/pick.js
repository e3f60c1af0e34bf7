// Choosing some of a list of combatants, and how many of each.

import { button, input } from '../controls.js';
import { el } from '../dom.js';
import { isD20, shownAc, toPoints } from './book.js';
import { powersText } from './power-list.js';
import { incompleteMark } from './sheet.js';

/** @import { Add, Entry } from './sheet.js' */

/** A longer list gets a search box. */
const AT_A_GLANCE = 8;
const SHOWN = 50;

/**
 * What an entry lacks, or may lack.
 * @param {Entry} entry
 */
export const caveats = (entry) => [incompleteMark(entry), entry.note && el('div', { class: 'small faint' }, `Not simulated: ${entry.note}`)];

/**
 * An entry's figures in a line.
 * @param {Entry} entry
 */
export function figures(entry) {
  const { class: calling, level, hd, max_hp: most, ...rest } = entry;
  if (most > rest.hp) rest.hp = `${rest.hp} of ${most}`;
  const idle = isD20() ? [] : ['thac0', 'attack_bonus'];
  const details = Object.entries(rest).filter(
    ([key, value]) => !['name', 'count', 'side', 'modifiers', 'effects', 'note', 'incomplete', ...idle].includes(key) && value !== false,
  );
  const words = details.map(([key, value]) => {
    if (value === true) return key.replaceAll('_', ' ');
    if (key === 'armor' || key === 'weapon') return value;
    if (key === 'ac') return `ac ${shownAc(value)}`;
    if (key === 'defense' || key === 'cover') return `${key} ${toPoints(value)}`;
    if (key === 'rules') return `written for ${value}`;
    if (key.endsWith('powers')) return `powers: ${powersText(value)}`;
    const isTable = typeof value === 'object' && !Array.isArray(value);
    const parts = isTable ? Object.entries(value).map((pair) => pair.join(' ')) : [value].flat();
    return `${key.replace('_', ' ')} ${parts.join('/')}`;
  });
  return [`${calling ?? 'monster'} ${level ?? hd}`, ...words].join(', ');
}

/**
 * @param {Entry[]} entries
 * @param {Add} add
 * @param {(entry: Entry) => HTMLElement[]} [more] Further buttons for an entry's row.
 */
export function picker(entries, add, more = () => []) {
  const rows = el('div', { class: 'pickings' });
  const search = input({ type: 'search', placeholder: 'Find by name', 'aria-label': 'Find by name', oninput: show });
  function show() {
    const wanted = search.value.trim().toLowerCase();
    const found = entries.filter(({ name }) => String(name).toLowerCase().includes(wanted));
    rows.replaceChildren(...found.slice(0, SHOWN).map((entry) => row(entry, add, more(entry))));
    if (found.length > SHOWN) rows.append(el('p', { class: 'faint' }, `Search for the other ${found.length - SHOWN}.`));
    if (wanted && found.length === 0) rows.append(el('p', { class: 'faint' }, 'None has that name.'));
  }
  show();
  return el('div', { class: 'stack' }, entries.length > AT_A_GLANCE && search, rows);
}

/**
 * @param {Entry} entry
 * @param {Add} add
 * @param {HTMLElement[]} more
 */
function row(entry, add, more) {
  const usual = String(entry.count ?? 1);
  const count = input({ inputmode: 'numeric', value: usual, 'aria-label': `How many: ${entry.name}` });
  // A list of hit points fits only the group that it was written for.
  const hp = Array.isArray(entry.hp) ? undefined : entry.hp;
  const take = () => add([count.value.trim() === usual ? entry : { ...entry, hp, count: count.value }]);
  return el(
    'div',
    { class: 'listed' },
    el(
      'div',
      {},
      el('strong', {}, entry.name),
      el('div', { class: 'small faint' }, figures(entry)),
      caveats(entry),
    ),
    count,
    button('Add', take, { 'aria-label': `Add ${entry.name}` }),
    more,
  );
}
