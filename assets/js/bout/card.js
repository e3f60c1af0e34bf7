// A reference card, as the server's rules draw it up.

import { el, rowHeading, table } from '../dom.js';

/** @type {Record<string, string>} */
const CELLS = { x: 'stopped', '-': 'stopped', '*': 'grab', n: 'normal', 2: 'double', 3: 'triple', o: 'swept' };

/** @param {import('../types.js').Card} card */
export function card({ title, columns, rows, notes }) {
  const isArena = columns[0] === '';
  const isGrid = columns.length > 8;
  /** @type {(text: string, place: number) => HTMLElement} */
  const cell = (text, place) => (place === 0 && isGrid ? rowHeading(text) : el('td', { class: isArena ? CELLS[text] : null }, text));
  const figures = table(columns.map((column) => column || el('td')), rows.map((row) => row.map(cell)));
  return el(
    'section',
    { class: `reference${isGrid ? ' figures' : ''}${isArena ? ' cells' : ''}` },
    el('h3', {}, title),
    el('div', { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': title }, figures),
    notes.length > 0 && el('p', { class: 'small faint' }, notes.join(' ').replaceAll('`', '')),
  );
}
