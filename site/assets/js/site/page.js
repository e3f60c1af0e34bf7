// What every page of the site adds: working offline, and a word before anything can be lost.

import { ROOT, pathOf } from '../client/addresses.js';
import { saveAs } from '../client/requests.js';
import { el, fill } from '../dom.js';
import { deviceStorage } from '../storage.js';
import { keeper } from './keeper.js';
import { askToKeep, isKept } from './room.js';

const WARNED = 'knows that games may be cleared';
/** What can wait is not said in the middle of a game. */
const isPlaying = pathOf().startsWith('/g/');

const board = el('aside', { class: 'notices', 'aria-label': 'This browser', 'aria-live': 'polite' });
/** @type {Map<string, HTMLElement>} */
const notices = new Map();

/**
 * @param {string} subject A new notice replaces the last on its subject.
 * @param {string} [words] Without them, it is taken down.
 * @param {HTMLElement[]} buttons
 */
function post(subject, words, ...buttons) {
  if (!words && !notices.has(subject)) return;
  if (words) notices.set(subject, el('div', { class: 'banner row' }, el('p', {}, words), buttons));
  else notices.delete(subject);
  fill(board, [...notices.values()]);
  raise();
}

/** A page puts itself at the top of the body when it is ready, which may be after a notice. */
function raise() {
  if (notices.size > 0 && document.body.firstElementChild !== board) document.body.prepend(board);
}

/**
 * @param {string} words
 * @param {() => unknown} onclick
 */
const button = (words, onclick) => el('button', { class: 'small', onclick }, words);

/** @param {string} cause */
function sayBlocked(cause) {
  post(
    'keeping',
    'This browser lets affray keep nothing, so no game can be started here. The calculators, the bestiary and the ' +
      'cards still work. Leave private browsing, allow this site to store data, free some space, or update the ' +
      `browser; the address must begin with https. (${cause})`,
  );
}

function sayDamaged() {
  const salvage = async () => saveAs('affray-damaged.sqlite', new Blob([await keeper.call('salvage', [])]));
  const erase = async () => {
    if (!confirm('Remove all that affray keeps in this browser?\n\nYou can then restore a backup.')) return;
    await keeper.call('erase', []);
    location.reload();
  };
  const words = 'What this browser kept is damaged. Save the file, in case it can be mended, and then start afresh.';
  post('keeping', words, button('Save the damaged file', salvage), button('Start afresh', erase));
}

/** No browser says that a window is private. One that is forgets this notice's button too, and so shows it each time. */
async function sayIfNotKept() {
  if (isPlaying || deviceStorage.get(WARNED) || (await isKept()) || notices.has('keeping')) return;
  const understand = () => {
    askToKeep();
    deviceStorage.set(WARNED, true);
    post('keeping');
  };
  const words =
    'Your games are kept only in this browser. A private window loses them when it closes, and any browser may clear ' +
    'them, so save a backup after you play.';
  post('keeping', words, button('I understand', understand));
}

async function workOffline() {
  const { serviceWorker } = navigator;
  let isInstalled = serviceWorker.controller !== null;
  serviceWorker.addEventListener('controllerchange', () => {
    if (isInstalled && !isPlaying) post('update', 'A new version is ready.', button('Reload', () => location.reload()));
    isInstalled = true;
  });
  await serviceWorker.register(`${ROOT}service-worker.js`);
}

new MutationObserver(raise).observe(document.body, { childList: true });
keeper.listen(({ blocked, isDamaged, isNearlyFull, isWaiting }) => {
  if (blocked) sayBlocked(blocked);
  if (isDamaged) sayDamaged();
  if (isNearlyFull) post('room', 'This browser has little room left. Save a backup, then free some space or remove old games.');
  if (isWaiting) post('waiting', 'Waiting for another affray tab. Look at it, or close it.');
  if (isWaiting === false) post('waiting');
});
sayIfNotKept();
// Where it is refused, the site still works online.
workOffline().catch(() => {});
