// The control that chooses a rule book: a built-in one, or a club's file.

import { api } from '../client.js';
import { field, takeFile } from '../controls.js';
import { el, fill, requoted } from '../dom.js';
import { deviceStorage } from '../storage.js';
import { book, bookOf, remember, speak } from './book.js';

/** @import { Book } from './book.js' */

const BUILT_IN = { percentile: 'Percentile', d20: 'd20', 'd20-ascending': 'd20, ascending AC' };
/** In the list, these stand for the club's book that is known, and for another file. */
const [CLUB, FILE] = ['club', 'file'];

/**
 * A choice becomes the page's book, and is remembered.
 * @param {() => unknown} onchosen
 * @param {(chosen: Book) => Promise<unknown>} [prepare] Is first given the choice, and may refuse it.
 */
export function bookPicker(onchosen, prepare) {
  const list = el('select', { onchange: pick });
  const file = el('input', { type: 'file', onchange: upload });
  const more = el('div', { class: 'stack' });
  /** @returns {Book | undefined} */
  const club = () => (typeof book.rules === 'object' ? book : deviceStorage.get('club book'));

  function show() {
    const chosen = typeof book.rules === 'object' ? CLUB : book.like;
    const all = Object.entries({ ...BUILT_IN, [CLUB]: club() && `${club()?.name} (a club’s)`, [FILE]: 'A club’s file…' });
    fill(list, all.map(([value, label]) => label && el('option', { value, selected: value === chosen }, label)));
    fill(more);
  }

  /** @param {Book} chosen */
  async function choose(chosen) {
    await prepare?.(chosen);
    speak(chosen);
    remember(chosen);
    if (typeof chosen.rules === 'object') deviceStorage.set('club book', chosen);
    onchosen();
  }

  async function pick() {
    if (list.value === FILE) return fill(more, field('The club’s rule book', file));
    try {
      await choose((list.value === CLUB && club()) || (await bookOf(list.value)));
    } finally {
      show();
    }
  }

  async function upload() {
    const chosen = takeFile(file);
    if (!chosen) return;
    /** @type {import('../types.js').CheckedRules} */
    const checked = await api('POST', '/api/tools/rules/upload', chosen);
    await choose({ ...checked.book, rules: checked.rules });
    show();
    fill(more, checked.warnings.map((warning) => el('p', { class: 'banner small' }, requoted(warning))));
  }
  show();
  return { node: el('div', { class: 'rule-book' }, field('Rule book', list), more), show };
}
