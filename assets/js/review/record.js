// A player's record, and the habits that an opponent could read.

import { el } from '../dom.js';

/** @param {import('../types.js').RecordView} record */
export function record({ summary, sets, habits, bouts }) {
  const columns = ['Against', 'Book', 'Sets', 'Result'].map((text) => el('th', { scope: 'col' }, text));
  const rows = bouts.map(({ against, book, sets, result }) =>
    el('tr', {}, [against, book, sets, result].map((cell) => el('td', {}, cell))),
  );
  return el(
    'div',
    { class: 'stack review' },
    el('p', {}, el('strong', {}, summary)),
    el('h3', {}, `What an opponent could read from ${sets} ${sets === 1 ? 'set' : 'sets'}`),
    habits.length > 0
      ? el('ul', {}, habits.map(({ text }) => el('li', {}, text)))
      : el('p', {}, 'No habit stands out from chance.'),
    habits.length > 0 && el('p', { class: 'small faint' }, 'The computer’s mirror will use these against him.'),
    el(
      'details',
      {},
      el('summary', {}, 'His bouts'),
      el('table', { class: 'small' }, el('thead', {}, el('tr', {}, columns)), el('tbody', {}, rows)),
    ),
  );
}
