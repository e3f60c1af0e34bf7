// The home page's lists of saved games.

import { backupCard } from './backup.js';
import { api, onReconnect } from './client.js';
import { el, faults, fill, masthead, toast } from './dom.js';

/** @typedef {import('./types.js').ListedGame} Game */

const lists = /** @type {HTMLElement} */ (document.getElementById('games'));
const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

async function refresh() {
  try {
    /** @type {import('./types.js').GameList} */
    const { games } = await api('GET', '/api/games');
    const [playing, finished] = [false, true].map((over) => games.filter((game) => game.over === over));
    fill(lists, list('In progress', playing), finished.length > 0 && list('Finished', finished));
  } catch (error) {
    fill(lists, faults(error));
  }
}

/**
 * @param {string} heading
 * @param {Game[]} games
 */
function list(heading, games) {
  const body = games.length > 0 ? el('ul', { class: 'games' }, games.map(row)) : el('p', { class: 'faint' }, 'All is quiet.');
  return el('section', { class: 'card', 'aria-label': heading }, el('h2', {}, heading), body);
}

/** @param {Game} game */
function row(game) {
  const about = el('span', { class: 'small faint' }, `A ${game.kind}, last played ${when.format(game.updated * 1000)}`);
  const remover = { class: 'quiet danger small', 'aria-label': `Remove ${game.title}`, onclick: () => remove(game) };
  return el('li', {}, el('a', { href: game.links.gm }, el('strong', {}, game.title), about), el('button', remover, 'Remove'));
}

/** @param {Game} game */
async function remove({ id, kind, title }) {
  if (!confirm(`Remove “${title}” for good?\n\nThe ${kind} and its log will be gone, and its links will stop working.`)) return;
  await api('DELETE', `/api/games/${id}`);
  toast(`Removed ${title}.`);
  await refresh();
}

document.body.prepend(masthead('', el('a', { href: '/ladder' }, 'The ladder'), el('a', { href: '/bestiary' }, 'Bestiary'), el('a', { href: '/tools' }, 'Calculators'), el('a', { href: '/cards' }, 'Cards')));
lists.after(backupCard(refresh));
onReconnect(refresh);
// This also fires on coming back to the page, when the list may have changed.
addEventListener('pageshow', refresh);
