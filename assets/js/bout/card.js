// A reference card, as the server's rules draw it up.

import { el } from '../dom.js';

/** @type {Record<string, string>} */
const CELLS = { x: 'stopped', '-': 'stopped', '*': 'grab', n: 'normal', 2: 'double', 3: 'triple', o: 'swept' };

/** @param {import('../types.js').Card} card */
export function card({ title, columns, rows, notes }) {
  const isArena = columns[0] === '';
  const isGrid = columns.length > 8;
  const row = (/** @type {string[]} */ cells) =>
    el(
      'tr',
      {},
      cells.map((cell, place) =>
        place === 0 && isGrid
          ? el('th', { scope: 'row' }, cell)
          : el('td', { class: isArena ? CELLS[cell] : null }, cell),
      ),
    );
  const table = el(
    'table',
    {},
    el(
      'thead',
      {},
      el(
        'tr',
        {},
        columns.map((column) => (column ? el('th', { scope: 'col' }, column) : el('td'))),
      ),
    ),
    el('tbody', {}, rows.map(row)),
  );
  return el(
    'section',
    { class: `reference${isGrid ? ' figures' : ''}${isArena ? ' cells' : ''}` },
    el('h3', {}, title),
    el('div', { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': title }, table),
    notes.length > 0 && el('p', { class: 'small faint' }, notes.join(' ').replaceAll('`', '')),
  );
}
