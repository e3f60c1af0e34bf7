// The dialogs that look back: a monk, a seat's holders, and a bout.

import { api } from '../client.js';
import { button, check, dialog, field } from '../controls.js';
import { el, line } from '../dom.js';
import { createReview } from '../review/review.js';

/** @typedef {import('./parts.js').Page} Page */
/** @import {HistoryEntry, RecordedBout} from '../types.js' */

/** Entries of a history that are drawn at a time. */
const PAGE = 100;
const CURES = { light: 'Light cure', serious: 'Serious cure', wish: 'Wish' };

/**
 * @param {HistoryEntry[]} entries
 * @param {{undo?: (entry: HistoryEntry) => void, isOldestFirst?: boolean}} [options]
 */
export function history(entries, { undo, isOldestFirst } = {}) {
  const row = (/** @type {HistoryEntry} */ it) =>
    el(
      'li',
      {},
      el('div', {}, el('p', { class: 'eyebrow' }, `Day ${it.day} · entry ${it.entry}`), el('p', {}, it.text)),
      it.is_bout && button('Replay', () => replay(it), { class: 'small', 'aria-label': `Replay entry ${it.entry}` }),
      undo && button('Undo', () => undo(it), { class: 'quiet danger small', 'aria-label': `Undo entry ${it.entry}` }),
    );
  const [list, waiting] = [el('ul', { class: 'entries history' }), isOldestFirst ? [...entries] : [...entries].reverse()];
  const more = button(isOldestFirst ? 'Later entries' : 'Earlier entries', showMore, { class: 'quiet' });
  function showMore() {
    list.append(...waiting.splice(0, PAGE).map(row));
    more.hidden = waiting.length === 0;
  }
  showMore();
  return el('div', {}, list, more);
}

/** @param {HistoryEntry} entry */
async function replay({ entry, day }) {
  /** @type {RecordedBout} */
  const { lines, file } = await api('GET', `/api/ladder/entries/${entry}`);
  const log = el('div', { class: 'log brief' }, lines.map(line));
  const working = el('input', { type: 'checkbox', onchange: () => log.classList.toggle('brief') });
  const href = `data:application/toml;charset=utf-8,${encodeURIComponent(file)}`;
  const save = el('a', { class: 'button', href, download: `bout-day-${day}.toml` }, 'Bout file');
  const review = () => void dialog(`The review of day ${day}`, createReview(() => api('GET', `/api/ladder/entries/${entry}/review`)));
  dialog(`The bout of day ${day}`, el('div', { class: 'row spread' }, check('Show the working', working), button('Review', review), save), log);
}

/** @param {import('../types.js').SeatView} seat */
export function showSeat({ title, holders }) {
  const rows = holders.map(({ name, from, until }) =>
    el('li', {}, el('strong', {}, name), until === null ? `since day ${from}` : `days ${from} to ${until}`),
  );
  dialog(title, rows.length > 0 ? el('ol', { class: 'entries' }, rows) : el('p', { class: 'faint' }, 'Nobody has held it yet.'));
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function showMonk({ ladder, enter }, name) {
  const monk = [...ladder.monks, ...ladder.departed].find((it) => it.name === name);
  if (!monk) throw new Error(`${name} had not yet joined on day ${ladder.day}.`);
  const isEngaged = [...ladder.open, ...ladder.at_terminal].some((it) => !it.reason && it.monks.includes(name));
  const { level, title, fate, bill } = monk;
  const rank = fate ? `He ${fate.type} on day ${fate.day}, at level ${level}.` : `${title ?? 'Without a seat'}, level ${level}.`;
  const scores = `Str ${monk.str}, Con ${monk.con}, Dex ${monk.dex}, Int ${monk.int}: DPT ${monk.dpt}, DPG ${monk.dpg}.`;
  const player = monk.style ? ` The computer plays him as ${monk.style}.` : '';
  const note = el('input', { name: 'note', placeholder: 'What it holds' });
  const canAct = !fate && ladder.day >= ladder.last_day;
  const act = (/** @type {object} */ entry) => enter({ monk: name, ...entry }).then(() => box.close());
  const cures = Object.entries(CURES).map(([cure, label]) => button(label, () => act({ type: 'cure', cure })));
  const actions = [
    el('h3', {}, `On day ${ladder.day}`),
    bill && el('div', { class: 'row' }, cures),
    field('A scroll', note),
    el(
      'div',
      { class: 'row' },
      button('Award the scroll', () => act({ type: 'scroll', note: note.value })),
      monk.may_rise && !isEngaged && button(`Promote to level ${level + 1}`, () => act({ type: 'promoted', of: ladder.history.length })),
      !isEngaged && button('Retire him', () => act({ type: 'retired' }), { class: 'quiet danger' }),
    ),
  ];
  const box = dialog(
    name,
    el('p', { class: 'lede' }, rank),
    el('p', {}, `${scores} Won ${monk.wins}, lost ${monk.losses}.${player}`),
    bill && el('p', { class: 'banner' }, `He may fight again on day ${monk.recovered_on}: ${bill}.`),
    isEngaged && el('p', { class: 'banner' }, 'He is in mid-challenge, so he can neither rise nor retire.'),
    canAct && actions,
    el('h3', {}, 'His history'),
    history(ladder.history.filter((it) => it.monks.includes(name))),
  );
}
