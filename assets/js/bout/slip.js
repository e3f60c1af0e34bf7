// The order slip: a set is tapped or typed, and the server says what may go on it.
//
// The text in the box is the slip. The slots are drawn from it, a key rewrites it, and Seal sends it, so none of that
// waits on the server, whose word on it is shown when it comes.

import { onReconnect } from '../client.js';
import { field } from '../controls.js';
import { clearFailure, el, faults } from '../dom.js';
import { keypad, legend } from './keypad.js';
import { redraw } from './redraw.js';
import { UNITS, isWhole, order, textOfUnits, unitsOf, withRests } from './units.js';

/** @import {NamedAction, CheckedSlip} from '../types.js' */

/**
 * @param {object} slip
 * @param {NamedAction[]} slip.actions
 * @param {string[]} slip.choices all the orders that the book allows
 * @param {string} slip.text what was written on it before
 * @param {(text: string) => void} slip.onEdit
 * @param {(set: string) => Promise<CheckedSlip>} slip.check
 * @param {(set: string) => Promise<unknown>} slip.seal
 * @param {string} [slip.verb] what its button says
 * @param {(write: (set: string) => void) => Element | false} slip.adviser makes what may fill the slip in
 */
export function createSlip({ actions, choices: orders, text, onEdit, check, seal, verb = 'Seal the set', adviser }) {
  let chosen = firstGap(text);
  /** @type {{text: string, draft: CheckedSlip} | undefined} The server's last word, and the text that it was on. */
  let checked;
  /** @type {unknown} Why the text could not be checked. */
  let failure;

  const slots = el('ol', { class: 'slots', 'data-repeats': true });
  const pad = el('div', { class: 'pad', 'data-repeats': true });
  const notes = el('div', { class: 'notes', 'aria-live': 'polite' });
  const typed = el('input', {
    id: 'typed',
    class: 'orders',
    value: text,
    placeholder: 'FK SK JF RP R JB',
    autocomplete: 'off',
    autocapitalize: 'characters',
    autocorrect: 'off',
    spellcheck: 'false',
    maxlength: 300,
    oninput: () => write(typed.value),
  });
  const send = el('button', { id: 'seal', class: 'primary' }, verb);

  /** The server's verdict, if it is on the text that is now in the box. */
  const draft = () => (checked?.text === typed.value ? checked.draft : undefined);
  /** The units as the server spells them, if it could read them. */
  const units = () => unitsOf(typed.value).map((unit, place) => unit && (draft()?.units[place] ?? unit));

  /** @param {string} set */
  function write(set, place = firstGap(set)) {
    if (typed.value !== set) typed.value = set;
    chosen = place;
    onEdit(set);
    clearFailure();
    draw();
    recheck();
  }

  async function recheck() {
    const text = typed.value;
    try {
      const draft = await check(withRests(text));
      if (text === typed.value) [checked, failure] = [{ text, draft }, undefined];
    } catch (error) {
      if (text === typed.value) failure = error;
    }
    draw();
  }

  /**
   * @param {string} unit
   * @param {boolean} movesOn
   */
  function put(unit, movesOn) {
    const next = units();
    next[chosen] = unit;
    write(textOfUnits(next), movesOn && next.includes('') ? next.indexOf('') : chosen);
  }

  /** @param {number} place */
  const choose = (place) => () => {
    chosen = place;
    draw();
  };

  /**
   * @param {string} unit
   * @param {number} place
   * @param {boolean} isWarned
   */
  function slot(unit, place, isWarned) {
    const attributes = {
      type: 'button',
      id: `slot-${place + 1}`,
      class: isWarned ? 'warned' : null,
      'aria-current': place === chosen,
      'aria-label': `Unit ${place + 1}: ${unit || 'empty'}`,
      onclick: choose(place),
    };
    return el('li', {}, el('button', attributes, el('small', {}, place + 1), order(unit)));
  }

  function draw() {
    const [now, shown] = [draft(), units()];
    // While an answer is on its way the last one stays up, so that the slip does not jump at each key.
    const latest = now ?? (failure ? undefined : checked?.draft);
    const [found, warnings] = [latest?.faults ?? [], latest?.warnings ?? []];
    const warned = warnings.map(({ unit }) => unit - 1);
    const choices = latest?.choices[chosen] ?? orders;
    redraw(slots, [shown, chosen, warned], () => shown.map((unit, place) => slot(unit, place, warned.includes(place))));
    const barred = latest?.barred[chosen] ?? [];
    redraw(pad, [shown[chosen], chosen, choices, barred], () => {
      const keys = keypad(actions, shown[chosen], choices, put);
      const clear = el('button', { type: 'button', id: 'clear', class: 'quiet', onclick: () => put('', false) }, `Clear unit ${chosen + 1}`);
      const next = el('button', { type: 'button', id: 'next', onclick: choose((chosen + 1) % UNITS) }, 'Next unit ›');
      return [...keys, el('div', { class: 'row spread' }, clear, next), legend(keys, shown[chosen], barred)];
    });
    redraw(notes, [found, warnings, !latest && Boolean(failure)], () => [
      !latest && Boolean(failure) && faults(failure),
      found.length > 0 && faults({ faults: found }),
      ...warnings.map(({ unit, text }) => el('p', { class: 'banner small' }, `Unit ${unit}: ${text}`)),
    ]);
    send.disabled = Boolean(now?.faults.length) || !isWhole(shown);
  }

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    // The set on its way must stay the set on the screen.
    fields.disabled = true;
    await seal(withRests(typed.value)).finally(() => (fields.disabled = false));
  }

  /** @param {string} set */
  function copy(set) {
    write(set);
    send.focus();
  }

  const typing = field('Or type the six orders', typed);
  const fields = el('fieldset', { class: 'stack slip' }, slots, pad, typing, notes, send, adviser(copy));
  const stop = onReconnect(() => (fields.isConnected ? failure && recheck() : stop()));
  draw();
  recheck();
  return el('form', { onsubmit }, fields);
}

/** @param {string} text */
function firstGap(text) {
  const gap = unitsOf(text).indexOf('');
  return gap < 0 ? UNITS - 1 : gap;
}
