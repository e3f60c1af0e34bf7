// A player's record, and the habits that an opponent could read.

import { el, table } from '../dom.js';

/** @param {import('../types.js').RecordView} record */
export function record({ summary, sets, habits, bouts }) {
  const rows = bouts.map(({ against, book, sets, result }) => [against, book, sets, result]);
  return el(
    'div',
    { class: 'stack review' },
    el('p', {}, el('strong', {}, summary)),
    el('h3', {}, `What an opponent could read from ${sets} ${sets === 1 ? 'set' : 'sets'}`),
    habits.length > 0
      ? el('ul', {}, habits.map(({ text }) => el('li', {}, text)))
      : el('p', {}, 'No habit stands out from chance.'),
    habits.length > 0 && el('p', { class: 'small faint' }, 'The computer’s mirror will use these against him.'),
    el('details', {}, el('summary', {}, 'His bouts'), table(['Against', 'Book', 'Sets', 'Result'], rows, { class: 'small' })),
  );
}
