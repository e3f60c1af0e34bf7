// Reference cards and order slips, to be printed for the table.

import { card } from './bout/card.js';
import { api } from './client.js';
import { check, tick } from './controls.js';
import { el, faults, fill, masthead, rowHeading, table } from './dom.js';
import { bookPicker } from './fight/book-picker.js';
import { book } from './fight/book.js';

const [SLIPS, SETS_ON_A_SLIP, UNITS] = [2, 10, 6];

/** A monk's sheet for one turn. */
function slip() {
  const blank = (/** @type {string} */ label) => el('span', { class: 'blank' }, label);
  const count = (/** @type {number} */ length) => Array.from({ length }, (_, place) => place + 1);
  const columns = ['Set', ...count(UNITS).map((unit) => `Unit ${unit}`), 'DPT left'];
  return el(
    'section',
    { class: 'order-slip' },
    el('h3', {}, 'Order slip'),
    el('div', { class: 'blanks' }, ['Monk', 'Turn', 'Dex', 'DPT', 'DPG'].map(blank)),
    table(columns, count(SETS_ON_A_SLIP).map((set) => [rowHeading(set), ...columns.slice(1).map(() => '')])),
  );
}

/** @param {import('./types.js').CardPages} answer */
function page({ sheets }) {
  const contents = [
    ...sheets.map(({ title, cards }) => ({ title, parts: cards.map(card), isProse: cards.every(({ columns }) => columns.length === 2) })),
    { title: 'Order slips', parts: Array.from({ length: SLIPS }, slip), isProse: false },
  ];
  const pages = contents.map(({ title, parts, isProse }) =>
    el('article', { class: 'card sheet' }, el('h2', {}, title), el('div', { class: isProse ? 'parts prose' : 'parts' }, parts)),
  );
  const choices = contents.map(({ title }, place) => check(title, tick(true, { onchange: () => pages[place].toggleAttribute('hidden') })));
  return [
    el('div', { class: 'row chooser' }, choices, el('button', { class: 'primary', onclick: () => print() }, 'Print')),
    ...pages,
  ];
}

const main = el('main', { class: 'stack sheets' });
document.body.prepend(masthead('Cards and slips'), main);
const books = bookPicker(load);

async function load() {
  const asked = book;
  const parts = await api('POST', '/api/cards', { rules: book.rules }).then(page, faults);
  if (asked === book) fill(main, books.node, parts);
}
load();
