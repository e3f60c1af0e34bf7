// The day that the ladder's page shows. The day in the box counts, even before the rest of the page has caught up.

import { redraw } from '../bout/redraw.js';
import { addressOf } from '../client.js';
import { el } from '../dom.js';

/** Milliseconds without a key, after which a typed day is shown. */
const TYPING = 400;

/** @param {() => Promise<unknown>} onTurn */
export function createCalendar(onTurn) {
  const input = el('input', { id: 'day', type: 'number', min: 0, max: 1_000_000, required: true, oninput, onkeydown });
  const shortcuts = el('span', { class: 'row' });
  // The day lives in the address, so that it survives a reload and a visit to the arena.
  input.value = /^\?day=(\d+)$/.exec(location.search)?.[1] ?? '';
  /** With no day chosen, the page follows the last entry. */
  let isChosen = input.value !== '';
  let timer = 0;

  /** The day in the box, as the query of an address. It throws if the box holds no day. */
  function query() {
    if (isChosen && !input.validity.valid) throw new Error('Give the day as a whole number from 0 to 1,000,000.');
    return isChosen ? `?day=${input.valueAsNumber}` : '';
  }

  /** @param {number | null} day */
  function set(day) {
    clearTimeout(timer);
    isChosen = day !== null;
    if (isChosen && input.valueAsNumber !== day) input.value = String(day);
    history.replaceState(null, '', addressOf(`/ladder${query()}`));
  }

  /** @param {number | null} day */
  function turnTo(day) {
    set(day);
    onTurn();
  }

  function oninput() {
    clearTimeout(timer);
    isChosen = true;
    if (!input.validity.valid) return;
    set(input.valueAsNumber);
    timer = setTimeout(onTurn, TYPING);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown({ key }) {
    if (key === 'Enter' && input.reportValidity()) turnTo(input.valueAsNumber);
  }

  /** @param {number} days */
  function step(days) {
    const onclick = () => input.reportValidity() && turnTo(Math.min(input.valueAsNumber + days, Number(input.max)));
    return el('button', { id: `on-${days}`, 'aria-label': `${days} more ${days === 1 ? 'day' : 'days'}`, 'data-repeats': true, onclick }, `+${days}`);
  }

  return {
    element: el('div', { class: 'row calendar' }, el('label', { for: 'day' }, 'Day'), input, [1, 7, 30].map(step), shortcuts),
    query,
    followLastEntry: () => set(null),
    /** @param {import('../types.js').LadderView} ladder */
    show({ day, last_day, monks }) {
      if (!isChosen) input.value = String(day);
      const next = monks.map((it) => it.recovered_on ?? 0).reduce((soonest, it) => (it > day && it < soonest ? it : soonest), Infinity);
      /** @type {(text: string, to: number | null) => HTMLElement} */
      const shortcut = (text, to) => el('button', { class: 'quiet', onclick: () => turnTo(to) }, text);
      redraw(shortcuts, [next, day !== last_day && last_day], () => [
        Number.isFinite(next) && shortcut(`Next recovery: day ${next}`, next),
        day !== last_day && shortcut(`Last entry: day ${last_day}`, null),
      ]);
    },
  };
}
