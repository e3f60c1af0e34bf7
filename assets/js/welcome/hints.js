// Hints for an example game, one at a time. Each stands in the page just before its subject, and covers nothing.

import { el, fill } from '../dom.js';
import { hintReached, noteHintReached } from './progress.js';

/**
 * By the page's `data-hints`. A hint that asks for something gives way to the next when `until` is in the page.
 * @type {Record<string, {before: string, until?: string, text: string}[]>}
 */
const HINTS = {
  fight: [
    {
      before: '.chronicle',
      until: '.chronicle .round',
      text: 'You are the game master. Press “Roll the round”, and the log tells what changed. “Undo” takes anything back.',
    },
    {
      before: '.picture',
      text: 'The bridge has room for three abreast, and the ogre takes two places. The rest wait, or slip round a line that leaves a gap. Put Wren in front, and there is none.',
    },
    {
      before: '.field-of-battle > .stack',
      text: 'Each row says what someone will do, to whom, and the chance that it works. Its lists give orders: choose “hold” to have Brand grapple.',
    },
    {
      before: '.field-of-battle > .stack',
      text: 'Press a name to wound, heal or call for a save. Turn on “Own dice”, and the round waits for you to type that side’s rolls.',
    },
    {
      before: '.odds',
      text: 'The odds forecast the fight from here, and follow your orders. Only you see them: “Share” opens the players’ view, which keeps the monsters’ figures secret.',
    },
  ],
  bout: [
    {
      before: '.corner',
      until: '.story h3',
      text: 'You are the monk in red. You and the computer each write a set of six orders in secret. Press a key for each, then “Seal the set”. To begin, try HK, HK, JB, HK, HK, FK.',
    },
    {
      before: '.stage > *',
      text: 'The two sets are read against each other, an order at a time. DPT is the damage that a monk can still take. Step back with ‹ to see why a blow landed.',
    },
    {
      before: '.corner',
      text: 'Kicks reach from where you start. Strikes need a jump forward (JF) first. Every set after the first needs a rest (R).',
    },
    {
      before: '.corner',
      text: 'This opponent has habits: watch what he kicks with, and when he rests. “The table and the book” says what stops each attack. If you are stuck, ask the master’s advice.',
    },
  ],
};

/**
 * @param {(typeof HINTS)[string]} hints
 * @param {number} place
 */
function guide(hints, place) {
  const [count, words] = [el('p', { class: 'eyebrow' }), el('p', { 'aria-live': 'polite' })];
  const next = el('button', { onclick: () => (place + 1 < hints.length ? advance() : dismiss()) });
  const enough = el('button', { class: 'quiet', onclick: dismiss }, 'No more hints');
  const attributes = { class: 'hint', role: 'note', 'aria-label': 'Hint' };
  const note = el('div', attributes, words, el('div', { class: 'row' }, count, enough, next));
  // The page draws itself once its game has arrived.
  const waiting = new MutationObserver(() => {
    const { until } = hints[place];
    if (until && document.querySelector(until)) moveOn();
    else if (!note.isConnected) show();
  });

  function show() {
    const [{ before, text }, isLast] = [hints[place], place + 1 === hints.length];
    fill(count, `${place + 1} of ${hints.length}`);
    fill(words, text);
    fill(next, isLast ? 'Done' : 'Next hint');
    enough.hidden = isLast;
    document.querySelector(before)?.before(note);
  }

  function moveOn() {
    noteHintReached(++place);
    show();
  }

  function advance() {
    moveOn();
    next.focus({ preventScroll: true });
    note.scrollIntoView({ block: 'nearest' });
  }

  function dismiss() {
    noteHintReached(undefined);
    waiting.disconnect();
    note.remove();
  }

  waiting.observe(document.body, { childList: true, subtree: true });
  show();
}

const [hints, reached] = [HINTS[document.documentElement.dataset.hints ?? ''], hintReached()];
if (reached !== undefined && hints[reached]) guide(hints, reached);
