// What the site has to say of this browser, at the head of every page.

import { pathOf } from '../client/addresses.js';
import { el, fill } from '../dom.js';

/** What can wait is not said in the middle of a game. */
export const isPlaying = pathOf().startsWith('/g/');

const board = el('aside', { class: 'notices', 'aria-label': 'This browser', 'aria-live': 'polite' });
/** @type {Map<string, {words: string, notice: HTMLElement}>} */
const notices = new Map();

/**
 * @param {string} subject A new notice replaces the last on its subject.
 * @param {string | false} [words] Without them, it is taken down.
 * @param {HTMLElement[]} buttons
 */
export function post(subject, words, ...buttons) {
  if (notices.get(subject)?.words === (words || undefined)) return;
  if (words) notices.set(subject, { words, notice: el('div', { class: 'banner row' }, el('p', {}, words), buttons) });
  else notices.delete(subject);
  fill(board, [...notices.values()].map(({ notice }) => notice));
  raise();
}

/**
 * @param {string} words
 * @param {() => unknown} onclick
 */
export const button = (words, onclick) => el('button', { class: 'small', onclick }, words);

export const reloader = () => button('Reload', () => location.reload());

/** A page puts itself at the top of the body when it is ready, which may be after a notice. */
function raise() {
  if (notices.size > 0 && document.body.firstElementChild !== board) document.body.prepend(board);
}

new MutationObserver(raise).observe(document.body, { childList: true });
