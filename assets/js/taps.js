// Keeps the second tap of a double tap off whatever is then under the finger.
//
// After a tap on a control, an invisible shield (`.shielded` in base.css) covers that spot for a moment. The rest of
// the page stays live, and so does the keyboard. Controls that are meant to be tapped in quick succession, such as a
// keypad's, opt out with `data-repeats` on themselves or on an ancestor.

import { tabStorage } from './storage.js';

/** @typedef {{left: number, top: number, width: number, height: number}} Area */

/** Milliseconds. The longest pause within a double click, by the usual system setting. */
const DOUBLE_TAP = 500;
/** Milliseconds in which a finger that is already falling cannot be stopped. */
const REACTION = 300;
/** Pixels that a second tap may stray from the first. */
const SLIP = 20;
const CONTROLS = 'button, a[href], summary, input[type=checkbox], input[type=radio]';

const root = document.documentElement;
/** @type {Area | undefined} Where the last tap was, unless the user has since done something else. */
let tapped;
let [until, timer] = [0, 0];

/** @param {Element} control */
export const repeats = (control) => control.closest('[data-repeats]') !== null;

/** A slow answer has just changed the page, perhaps under a finger that was trying again. */
export function shieldAgain() {
  raise(Math.max(REACTION, until - Date.now()));
}

/** @param {number} duration */
function raise(duration) {
  if (!tapped) return;
  for (const [name, pixels] of Object.entries(tapped)) root.style.setProperty(`--shield-${name}`, `${pixels}px`);
  root.classList.add('shielded');
  until = Date.now() + duration;
  clearTimeout(timer);
  timer = setTimeout(() => root.classList.remove('shielded'), duration);
}

function lower() {
  [tapped, until] = [undefined, 0];
  root.classList.remove('shielded');
}

/** @param {MouseEvent} event */
function onClick({ target, detail, clientX: x, clientY: y }) {
  const control = target instanceof Element && target.closest(CONTROLS);
  // A click that comes from the keyboard has no count.
  if (!control || detail === 0) return;
  if (repeats(control)) return lower();
  const box = control.getBoundingClientRect();
  const [left, top] = [Math.min(box.left, x - SLIP), Math.min(box.top, y - SLIP)];
  tapped = { left, top, width: Math.max(box.right, x + SLIP) - left, height: Math.max(box.bottom, y + SLIP) - top };
  raise(DOUBLE_TAP);
}

/** @param {MouseEvent} event */
function onMouseDown(event) {
  const onShield = event.target instanceof Element && event.target.matches('.shielded body, .shielded dialog');
  // The focus stays where the first tap put it.
  if (onShield) event.preventDefault();
}

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  lower();
  // Enter, held down, would press one control after another.
  if (event.repeat && event.key === 'Enter' && !(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
}

addEventListener('click', onClick, true);
addEventListener('mousedown', onMouseDown, true);
addEventListener('keydown', onKeyDown, true);
addEventListener('wheel', lower, { passive: true });

// The first tap may open another page, in time for the second.
addEventListener('pagehide', () => tabStorage.set('shield', { tapped, until }));
const carried = tabStorage.get('shield');
if (carried?.until > Date.now()) {
  tapped = carried.tapped;
  raise(carried.until - Date.now());
}
