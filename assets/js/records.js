// Every player's record, over the saved bouts.

import { api, onReconnect } from './client.js';
import { el, faults, fill, masthead } from './dom.js';
import { record } from './review/record.js';

const main = el('main', { class: 'narrow stack' });

async function refresh() {
  try {
    /** @type {import('./types.js').Records} */
    const { records } = await api('GET', '/api/records');
    const none = [el('h2', {}, 'No bouts yet'), el('p', {}, el('a', { href: '/new/bout' }, 'Fight one'), ', and it will show here.')];
    fill(
      main,
      el('p', { class: 'lede' }, 'A player goes by the name of his monk. Only orders that were read out count.'),
      records.map((it) => el('section', { class: 'card' }, el('h2', {}, it.name), record(it))),
      records.length === 0 && el('section', { class: 'card' }, none),
    );
  } catch (error) {
    fill(main, faults(error));
  }
}

document.body.prepend(masthead('Players’ records', el('a', { href: '/lessons' }, 'Lessons')), main);
addEventListener('pageshow', refresh);
onReconnect(refresh);
