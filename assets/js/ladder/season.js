// A season: days in which the computer's monks challenge one another, and their chronicle.

import { api } from '../client.js';
import { button, dialog, field } from '../controls.js';
import { el } from '../dom.js';
import { ask } from './parts.js';
import { history } from './records.js';

/** @import {PlayedSeason} from '../types.js' */
/** @import {Page} from './parts.js' */

/** @param {Page} page */
export function playSeason({ ladder, offered, send }) {
  const days = el('input', { name: 'days', type: 'number', min: 1, max: 3650, value: 90, required: true });
  const books = offered.books.map(({ name }) => el('option', { selected: name === ladder.usual_book }, name));
  const book = el('select', {}, books);
  const progress = el('p', { class: 'thinking', role: 'status', hidden: true }, 'The monks are fighting. To stop them, close this.');
  const left = new AbortController();

  async function play() {
    progress.hidden = false;
    try {
      const asked = { day: ladder.day, days: days.valueAsNumber, book: book.value };
      /** @type {PlayedSeason} */
      const { chronicle, season } = await api('POST', '/api/ladder/season/play', asked, left.signal);
      await send('season', season);
      showChronicle(chronicle, send);
    } catch (error) {
      if (!left.signal.aborted) throw error;
    } finally {
      progress.hidden = true;
    }
  }

  const about = el('p', {}, 'The computer’s monks challenge one another, and take empty seats. Players’ monks are left alone.');
  const box = ask(`A season after day ${ladder.day}`, 'Let it pass', [about, field('Days', days), field('Rule book', book)], play, progress);
  box.addEventListener('close', () => left.abort());
}

/**
 * @param {PlayedSeason['chronicle']} chronicle It ends with the season's own entry.
 * @param {Page['send']} send
 */
function showChronicle(chronicle, send) {
  const { entry } = chronicle[chronicle.length - 1];
  const undo = () => send('undo', { entry, of: entry }).then(() => box.close());
  const box = dialog(
    'The chronicle',
    chronicle.length === 1 && el('p', {}, 'Nobody made a challenge. Those who are hurt must recover first.'),
    history(chronicle, { isOldestFirst: true }),
    el('div', {}, button('Undo the season', undo, { class: 'quiet danger' })),
  );
}
