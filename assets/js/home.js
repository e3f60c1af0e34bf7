// The home page's lists of saved games, and its welcome for someone who has none.

import { backupCard } from './backup.js';
import { leaveFor } from './bout/leave.js';
import { api, onReconnect, pathOf } from './client.js';
import { card, el, faults, fill, masthead, toast } from './dom.js';
import { bookPicker } from './fight/book-picker.js';
import { deviceStorage } from './storage.js';
import { startExampleFight, startNoviceBout } from './welcome/examples.js';
import { examplePath } from './welcome/progress.js';

/** @typedef {import('./types.js').ListedGame} Game */

const CHANGED = 'games changed';

const offers = /** @type {HTMLElement} */ (document.getElementById('offers'));
const lists = /** @type {HTMLElement} */ (document.getElementById('games'));
const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

offers.querySelector('.button')?.before(bookPicker(() => {}).node);

const welcome = el(
  'section',
  { class: 'card stack start welcome', 'aria-label': 'New here?' },
  el('h2', {}, 'New here?'),
  el('p', {}, 'These two are set up already, with a few hints. You need not know the rules.'),
  el(
    'div',
    { class: 'row' },
    el('button', { class: 'primary', onclick: () => startExampleFight().then(leaveFor) }, 'Try an example fight'),
    el('button', { class: 'primary', onclick: () => startNoviceBout().then(leaveFor) }, 'Try a novice bout'),
    el('a', { class: 'button', href: '/manual' }, 'Read the tutorial'),
  ),
);

/**
 * The welcome leads the page until there is a game that is not an example. Its place is remembered, so that the page
 * seldom shifts under a finger when the list arrives.
 * @param {boolean} hasOwnGames
 */
function placeWelcome(hasOwnGames) {
  deviceStorage.set('has own games', hasOwnGames);
  if (hasOwnGames && lists.nextSibling !== welcome) lists.after(welcome);
  if (!hasOwnGames && offers.previousSibling !== welcome) offers.before(welcome);
}

/** @returns {Promise<Game[]>} */
const savedGames = async () => (await api('GET', '/api/games')).games;

/** What the lists show. Drawing the same again would lose a tap that is under way. */
let shown = '';

async function refresh() {
  try {
    const games = await savedGames();
    if (shown === JSON.stringify(games)) return;
    shown = JSON.stringify(games);
    const [playing, finished] = [false, true].map((over) => games.filter((game) => game.over === over));
    fill(lists, list('In progress', playing), finished.length > 0 && list('Finished', finished));
    placeWelcome(games.some(({ links }) => !examplePath(links.gm)));
  } catch (error) {
    shown = '';
    fill(lists, faults(error));
  }
}

function refreshEveryTab() {
  deviceStorage.set(CHANGED, Date.now());
  return refresh();
}

/**
 * @param {string} heading
 * @param {Game[]} games
 */
function list(heading, games) {
  const body = games.length > 0 ? el('ul', { class: 'games' }, games.map(row)) : el('p', { class: 'faint' }, 'All is quiet.');
  return card(heading, body);
}

/** @param {Game} game */
function row(game) {
  const about = el('span', { class: 'small faint' }, `A ${game.kind}, last played ${when.format(game.updated * 1000)}`);
  const move = game.whose_move && el('span', { class: 'move' }, game.whose_move);
  const remover = { class: 'quiet danger small', 'aria-label': `Remove ${game.title}`, onclick: () => remove(game) };
  const href = examplePath(game.links.gm) ?? game.links.gm;
  return el('li', {}, el('a', { href }, el('strong', {}, game.title), move, about), el('button', remover, 'Remove'));
}

/** @param {Game} game */
async function remove({ kind, title, links }) {
  if (!confirm(`Remove “${title}” for good?\n\nThe ${kind} and its log will be gone, and its links will stop working.`)) return;
  // A backup may have been restored since the list was drawn, and only its link names a game in every store.
  const game = (await savedGames()).find((saved) => pathOf(saved.links.gm) === pathOf(links.gm));
  if (game) await api('DELETE', `/api/games/${game.id}`);
  toast(game ? `Removed ${title}.` : `${title} had already gone.`);
  await refreshEveryTab();
}

document.body.prepend(masthead('', el('a', { href: '/ladder' }, 'The ladder'), el('a', { href: '/bestiary' }, 'Bestiary'), el('a', { href: '/tools' }, 'Calculators'), el('a', { href: '/cards' }, 'Cards')));
lists.after(backupCard(refreshEveryTab));
placeWelcome(deviceStorage.get('has own games') ?? false);
onReconnect(refresh);
deviceStorage.watch(CHANGED, refresh);
document.addEventListener('visibilitychange', () => document.hidden || refresh());
// This also fires on coming back to the page, when the list may have changed.
addEventListener('pageshow', refresh);
